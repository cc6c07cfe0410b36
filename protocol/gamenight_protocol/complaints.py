"""Puts into words why a value doesn't fit its type.

msgspec decides whether it fits. Its own messages don't say what would be right, so after a
refusal the value is walked beside its type to find the first fault.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from msgspec import ValidationError, inspect

from gamenight_protocol.errors import InvalidRequest

Path = tuple[str | int, ...]

QUOTED = 40  # the most characters of a sender's text that a refusal repeats


def quote(value: object) -> str:
    """A short, printable form of a value that a sender got wrong."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, str):
        return f'"{_printable(value)}"'
    if value is None or isinstance(value, int | float):
        return json.dumps(value)
    return "binary data"


def refusal(path: Path, complaint: str) -> InvalidRequest:
    field = ".".join(_printable(str(step)) for step in path)
    return InvalidRequest(f"{field or 'the message'} {complaint}", field=field or None)


def explain(value: object, shape: Any, path: Path, error: ValidationError) -> InvalidRequest:
    if fault := next(_faults(value, type_info(shape), path), None):
        return fault
    # The shape is right, so a type's own check refused it, and that speaks for itself.
    message, _, place = str(error).rpartition(" - at `$")
    steps = re.findall(r"\w+", place) if message else []
    return refusal((*path, *steps), f"is not valid: {message or error}")


def alternatives(kind: inspect.Type) -> list[inspect.Type]:
    """The plain types that a value may have."""
    if isinstance(kind, inspect.Metadata):
        return alternatives(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [each for member in kind.types for each in alternatives(member)]
    return [kind]


type_info = cache(inspect.type_info)


def _printable(text: str) -> str:
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text[:QUOTED])
    return shown + "…" * (len(text) > QUOTED)


def _faults(value: object, kind: inspect.Type, path: Path) -> Iterator[InvalidRequest]:
    kinds = alternatives(kind)
    fitting = [each for each in kinds if _fits(value, each)]
    if not fitting:
        wanted = (_describe(each) for each in kinds if not isinstance(each, inspect.NoneType))
        yield refusal(path, f"must be {_in_words(kind) or _either(wanted)}, not {quote(value)}")
    elif isinstance(value, dict) and (structs := _structs(fitting)):
        yield from _struct_faults(value, structs, path)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _faults(item, item_type(fitting[0], index), (*path, index))


def _in_words(kind: inspect.Type) -> str | None:
    """A pattern that is anchored spells a notation, whose description says it better."""
    if isinstance(kind, inspect.Metadata) and str(getattr(kind.type, "pattern", "")).startswith(
        "^"
    ):
        return (kind.extra_json_schema or {}).get("description", "").removesuffix(".") or None
    return None


def _structs(kinds: list[inspect.Type]) -> list[inspect.StructType]:
    return [kind for kind in kinds if isinstance(kind, inspect.StructType)]


def item_type(kind: inspect.Type, index: int) -> inspect.Type:
    if isinstance(kind, inspect.TupleType):
        return kind.item_types[index]
    return kind.item_type if isinstance(kind, inspect.CollectionType) else inspect.AnyType()


def _struct_faults(
    value: dict[str, object], structs: list[inspect.StructType], path: Path
) -> Iterator[InvalidRequest]:
    struct, tag_field = structs[0], structs[0].tag_field
    if tag_field:
        tagged = [each for each in structs if each.tag == value.get(tag_field)]
        if not tagged:
            tags = _either(quote(each.tag) for each in structs)
            given = f", not {quote(value[tag_field])}" if tag_field in value else ""
            yield refusal((*path, tag_field), f"must be {tags}{given}")
            return
        struct = tagged[0]
    fields = {field.encode_name: field for field in struct.fields}
    for name, item in value.items():
        if name in fields:
            yield from _faults(item, fields[name].type, (*path, name))
        elif struct.forbid_unknown_fields and name != tag_field:
            known = f"the fields are {', '.join(fields)}" if fields else "there are none here"
            yield refusal((*path, name), f"is not a known field: {known}")
    for name, field in fields.items():
        if field.required and name not in value:
            wanted = _describe(alternatives(field.type)[0])
            yield refusal((*path, name), f"is missing: it must be {wanted}")


def _fits(value: Any, kind: inspect.Type) -> bool:
    """Whether a value is right on the outside, whatever it holds."""
    match kind:
        case inspect.NoneType():
            return value is None
        case inspect.BoolType():
            return isinstance(value, bool)
        case inspect.IntType() | inspect.FloatType():
            types = (int,) if isinstance(kind, inspect.IntType) else (int, float)
            return (
                type(value) in types
                and _within(value, kind.ge, kind.le)
                and not (kind.multiple_of and value % kind.multiple_of)
            )
        case inspect.StrType():
            return (
                isinstance(value, str)
                and _within(len(value), kind.min_length, kind.max_length)
                and bool(re.search(kind.pattern or "", value))
            )
        case inspect.LiteralType():
            return not isinstance(value, bool) and value in kind.values
        case inspect.CollectionType():
            return isinstance(value, list) and _within(len(value), kind.min_length, kind.max_length)
        case inspect.TupleType():
            return isinstance(value, list) and len(value) == len(kind.item_types)
        case inspect.StructType() | inspect.DictType():
            return isinstance(value, dict)
    return True


def _within(number: float, least: float | None, most: float | None) -> bool:
    return (least is None or number >= least) and (most is None or number <= most)


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType() | inspect.FloatType():
            noun = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            noun = f"a multiple of {kind.multiple_of}" if kind.multiple_of else noun
            return noun + _span(kind.ge, kind.le, " ({})")
        case inspect.StrType():
            length = _span(kind.min_length, kind.max_length, " of {} characters")
            if kind.pattern == r"\S":
                return f"text{length} that isn't blank"
            return f"text{length}" + (f" that matches {kind.pattern}" if kind.pattern else "")
        case inspect.LiteralType():
            return _either(map(quote, kind.values))
        case inspect.CollectionType():
            return "a list" + _span(kind.min_length, kind.max_length, " of {} items")
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)}"
    return "an object"


def _span(least: float | None, most: float | None, template: str) -> str:
    if least is None:
        return "" if most is None else template.format(f"at most {most}")
    if most is None:
        return template.format(f"{least} or more")
    return template.format(least if least == most else f"{least} to {most}")


def _either(words: Iterable[str]) -> str:
    *others, last = dict.fromkeys(words)
    return f"{', '.join(others)} or {last}" if others else last
