"""Finds a key that none of several types has, where each of them would just ignore it."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from msgspec import inspect

from gamenight_protocol.complaints import (
    QUOTED,
    Path,
    alternatives,
    item_type,
    refusal,
    type_info,
)


def refuse_strangers(value: object, shapes: Iterable[Any], at: str) -> None:
    """Refuses the first such key, at any depth. Any other fault is left for `read` to name."""
    _check(value, [type_info(shape) for shape in shapes], (at,))


def _check(value: object, types: list[inspect.Type], path: Path) -> None:
    kinds = [kind for each in types for kind in alternatives(each)]
    if isinstance(value, list):
        lists = [
            kind
            for kind in kinds
            if isinstance(kind, inspect.CollectionType)
            or (isinstance(kind, inspect.TupleType) and len(kind.item_types) == len(value))
        ]
        for index, item in enumerate(value):
            if isinstance(item, dict | list):
                _check(item, [item_type(kind, index) for kind in lists], (*path, index))
    elif isinstance(value, dict):
        fields = _fields(value, kinds)
        for name, item in value.items():
            if fields and name not in fields:
                (nearest,) = get_close_matches(name[:QUOTED].lower(), fields, n=1, cutoff=0)
                raise refusal((*path, name), f"is not a known field: the nearest is {nearest}")
            _check(item, fields.get(name, []), (*path, name))


def _fields(value: dict[str, object], kinds: list[inspect.Type]) -> dict[str, list[inspect.Type]]:
    """The keys that an object may have, and the types under each."""
    fields: dict[str, list[inspect.Type]] = defaultdict(list)
    for kind in kinds:
        if isinstance(kind, inspect.DictType):
            for name in value:
                fields[name].append(kind.value_type)
        elif isinstance(kind, inspect.StructType):
            if kind.tag_field:
                if value.get(kind.tag_field, kind.tag) != kind.tag:
                    continue
                fields[kind.tag_field] = []
            for field in kind.fields:
                fields[field.encode_name].append(field.type)
    return fields
