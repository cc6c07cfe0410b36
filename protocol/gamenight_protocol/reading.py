"""Turns plain values into typed ones, or says which field is wrong."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar, overload

import msgspec
from msgspec import inspect

from gamenight_protocol.complaints import Path, alternatives, explain, quote, refusal

T = TypeVar("T")
StructT = TypeVar("StructT", bound=msgspec.Struct)

MAX_DEPTH = 16
MAX_NUMBER = 2**53  # beyond this, JavaScript's numbers are no longer exact
TRUTHS = {"true": True, "1": True, "false": False, "0": False}  # in a query


@overload
def read(value: object, shape: type[T], at: str = "", max_depth: int = MAX_DEPTH) -> T: ...
@overload
def read(value: object, shape: Any, at: str = "", max_depth: int = MAX_DEPTH) -> Any: ...
def read(value: object, shape: Any, at: str = "", max_depth: int = MAX_DEPTH) -> Any:
    """`value` as a `shape`. `at` names the field that it came in, for the refusal."""
    value = _tidy(value, (at,) if at else (), max_depth)
    if type(value) is dict and "" in value.values():
        absent = _absent_if_empty(shape)
        value = {name: item for name, item in value.items() if item != "" or name not in absent}
    return fit(value, shape, at)


@cache
def _absent_if_empty(shape: Any) -> frozenset[str]:
    """Optional text, which Go and others send as "" when it isn't set.

    Text with a least length, such as a name, is still refused: there "" is a box left blank.
    """
    return frozenset(
        field.encode_name
        for struct in alternatives(inspect.type_info(shape))
        if isinstance(struct, inspect.StructType)
        for field in struct.fields
        for kind in alternatives(field.type)
        if not field.required and isinstance(kind, inspect.StrType) and not kind.min_length
    )


def fit(value: object, shape: Any, at: str = "") -> Any:
    """As `read`, for a part of something that has been read already."""
    try:
        return msgspec.convert((value,), _boxed(shape), str_keys=True).value
    except msgspec.ValidationError:
        pass  # try again without the box, which would be in the error's path
    try:
        return msgspec.convert(value, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise explain(value, shape, (at,) if at else (), error) from None


@cache
def _boxed(shape: Any) -> Any:
    """msgspec works a union out at every call, but a struct's fields only once."""
    return msgspec.defstruct("Box", [("value", shape)], array_like=True)


def read_query(pairs: Iterable[tuple[str, str]], shape: type[StructT]) -> StructT:
    """A query string as a `shape`. Empty and unknown parameters, such as a cache buster, pass."""
    readers = _readers(shape)
    given = {name: readers[name](text) for name, text in pairs if name in readers and text}
    return read(given, shape)


@cache
def _readers(shape: type[msgspec.Struct]) -> dict[str, Callable[[str], object]]:
    struct = inspect.type_info(shape)
    assert isinstance(struct, inspect.StructType)
    known: dict[type, Callable[[str], object]] = {
        inspect.IntType: _as_number,
        inspect.FloatType: _as_number,
        inspect.BoolType: lambda text: TRUTHS.get(text.lower(), text),
    }
    return {
        field.name: known.get(type(alternatives(field.type)[0]), str) for field in struct.fields
    }


def _as_number(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def _tidy(value: object, path: Path, depth_left: int) -> object:
    """Drop nulls, which mean absent, and refuse what could not be stored or sent on."""
    if isinstance(value, str):
        return value if value.isascii() else _text(value, path)
    if isinstance(value, dict) and depth_left:
        fields = {}
        for name, item in value.items():
            kind = type(item)
            is_plain = item.isascii() if kind is str else kind is int and abs(item) <= MAX_NUMBER
            if is_plain and name.isascii():  # nearly every field of a move, so it is spared a call
                fields[name] = item
            elif item is not None:
                place = (*path, name)
                tidy_name = name if name.isascii() else _text(name, place)
                fields[tidy_name] = _tidy(item, place, depth_left - 1)
        return fields
    if isinstance(value, (int, float)):
        return _number(value, path)
    if value is None:
        return None
    if not isinstance(value, dict | list | tuple):
        raise refusal(path, f"can't be {quote(value)}: JSON has no such value")
    if not depth_left:
        raise refusal(path, "is nested too deeply")
    return [_tidy(item, (*path, index), depth_left - 1) for index, item in enumerate(value)]


def _text(text: str, path: Path) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise refusal(path, "holds half of a surrogate pair, which is no character") from None
    return text


def _number(number: float, path: Path) -> float:
    if isinstance(number, float) and not math.isfinite(number):
        raise refusal(path, f"must be a finite number, not {quote(number)}")
    if abs(number) > MAX_NUMBER:
        raise refusal(path, "is too large a number")
    # Many languages write 60 as 60.0, and JSON Schema counts that as whole.
    return int(number) if isinstance(number, float) and number.is_integer() else number
