"""JSON Schemas of structs, corrected for how the API reads and writes them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct, inspect

Schema = dict[str, Any]

HOME = "#/components/schemas/"
NULL = {"type": "null"}
TEXT = {"type": "string"}
NOTES = ("title", "description", "default", "examples")


def ref(name: str) -> Schema:
    return {"$ref": HOME + name}


def name_in(reference: Schema) -> str:
    name: str = reference["$ref"].removeprefix(HOME)
    return name


def rewritten(value: Any, change: Callable[[Schema], Schema]) -> Any:
    """A copy in which each schema has been changed, innermost first. Data is left alone."""
    if not isinstance(value, dict):
        return value
    schema = dict(value)
    for keyword in ("items", "additionalProperties"):
        if keyword in schema:
            schema[keyword] = rewritten(schema[keyword], change)
    for keyword in ("anyOf", "oneOf", "allOf", "prefixItems"):
        if keyword in schema:
            schema[keyword] = [rewritten(each, change) for each in schema[keyword]]
    if "properties" in schema:
        fields = schema["properties"].items()
        schema["properties"] = {name: rewritten(each, change) for name, each in fields}
    return change(schema)


def needed_by(document: object, schemas: dict[str, Schema]) -> dict[str, Schema]:
    """The schemas that a document refers to, directly or not."""
    found: set[str] = set()
    pending = list(_references(document))
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += _references(schemas[name])
    return {name: schema for name, schema in schemas.items() if name in found}


def _references(value: object) -> Iterator[str]:
    if isinstance(value, dict) and str(value.get("$ref")).startswith(HOME):
        yield name_in(value)
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _references(each)


def describe(
    received: Sequence[Any], sent: Sequence[Any], named: Callable[[str], str] = str
) -> dict[str, Schema]:
    """A schema for every struct within these types, under the name that `named` gives its own.

    One that goes both ways is described as it is received, which allows more.
    """
    incoming = structs_in(*received)
    structs = list(dict.fromkeys([*incoming, *structs_in(*sent)]))
    references, plain = msgspec.json.schema_components(structs, ref_template=HOME + "{name}")
    names = {
        name_in(each): named(struct.__name__)
        for struct, each in zip(structs, references, strict=True)
    }
    if len(set(names.values())) < len(names):
        raise TypeError(f"two structs share a name, among {', '.join(names)}")

    def rename(schema: Schema) -> Schema:
        schema.pop("discriminator", None)
        if "$ref" not in schema:
            return schema
        if (name := name_in(schema)) in names:
            return schema | ref(names[name])
        inner: Schema = rewritten(plain[name], rename)  # an enum, say, is spelled out in place
        return {key: value for key, value in (inner | schema).items() if key != "$ref"}

    schemas = {}
    for struct, (old_name, name) in zip(structs, names.items(), strict=True):
        schema = rewritten(plain[old_name], rename) | {"title": name}
        if not struct.__struct_config__.array_like:
            _correct(schema, struct, received=struct in incoming)
        schemas[name] = schema
    return schemas


def structs_in(*types: Any) -> list[type[Struct]]:
    found: dict[type[Struct], None] = {}

    def visit(node: object) -> None:
        if isinstance(node, inspect.StructType):
            if node.cls in found:
                return
            found[node.cls] = None
        if isinstance(node, inspect.Type | inspect.Field):
            visit(msgspec.structs.astuple(node))
        elif isinstance(node, tuple):
            for part in node:
                visit(part)

    visit(inspect.multi_type_info(types))
    return list(found)


def _correct(schema: Schema, struct: type[Struct], received: bool) -> None:
    """A request may give null for what it leaves out. An answer has every field, or omits nulls."""
    fields = schema["properties"]
    omits_defaults = struct.__struct_config__.omit_defaults
    for name, field in fields.items():
        if name in schema["required"]:
            fields[name] = _with_null(field, NULL in field.get("anyOf", ()))
        elif received:
            fields[name] = _with_null(field, True)
        else:
            omitted = omits_defaults and field.get("default", ...) is None
            fields[name] = _with_null(field, NULL in field.get("anyOf", ()) and not omitted)
            fields[name].pop("default", None)
    if not received and not omits_defaults:
        schema["required"] = list(fields)


def allow_text(schema: Schema, path: Sequence[str]) -> None:
    """Let the field at a path, and its items, be typed. A struct on the way is the view's too, and
    is left as it is."""
    for kind in schema.get("anyOf", [schema]):
        if path and path[0] in kind.get("properties", ()):
            allow_text(kind["properties"][path[0]], path[1:])
        elif "items" in kind and (not path or path[0] == "*"):
            allow_text(kind["items"], path[1:])
    if not path:
        kinds = schema.pop("anyOf", None) or [
            {key: schema.pop(key) for key in list(schema) if key not in NOTES}
        ]
        schema["anyOf"] = [*kinds, TEXT] if TEXT not in kinds else kinds


def without_null(field: Schema) -> Schema:
    return _with_null(field, False)


def _with_null(field: Schema, allowed: bool) -> Schema:
    """The field with or without null, and with its notes on the outside, where tools look."""
    kinds = [dict(kind) for kind in field.get("anyOf", [field]) if kind != NULL]
    notes = {}
    for keyword in NOTES:
        inner = [kind.pop(keyword) for kind in kinds if keyword in kind]
        if values := [field[keyword]] if keyword in field else inner:
            notes[keyword] = values[0]
    if notes.get("default", ...) is None:
        del notes["default"]
    if allowed:
        kinds.append(NULL)
    return notes | (kinds[0] if len(kinds) == 1 else {"anyOf": kinds})
