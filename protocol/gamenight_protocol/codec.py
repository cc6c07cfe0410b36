"""The two encodings: from bytes to plain values, and from messages to bytes."""

import json
from enum import Enum
from functools import cache, partial
from typing import Any

import msgpack
import msgspec

from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import InvalidRequest, Malformed


class Encoding(Enum):
    __hash__ = object.__hash__  # an Enum's own is slow

    JSON = "application/json"
    MSGPACK = "application/msgpack"


# msgspec writes typed messages as they are, with no copy into dicts. Reading is left to `json`
# and `msgpack`, which let NaN, lone surrogates and repeated keys through to be refused by name.
_write_json = msgspec.json.Encoder().encode
_write_msgpack = msgspec.msgpack.Encoder().encode
_MAP_HEADS = [msgpack.Packer().pack_map_header(count) for count in range(64)]


def encode(message: object, encoding: Encoding) -> bytes:
    return _write_msgpack(message) if encoding is Encoding.MSGPACK else _write_json(message)


class Splicer:
    """Encodes maps that all start with the same fields, and those fields only once."""

    def __init__(self, shared: dict[str, Any], encoding: Encoding) -> None:
        self._count = len(shared)
        self._binary = encoding is Encoding.MSGPACK
        if self._binary:
            self._start = _write_msgpack(shared)[len(_MAP_HEADS[self._count]) :]
        else:
            self._start = _write_json(shared)[:-1] + b","

    def with_fields(self, own: dict[str, Any]) -> bytes:
        """Neither set of fields may be empty, or repeat one of the other's."""
        if not self._binary:
            return self._start + _write_json(own)[1:]
        count = len(own)
        rest = _write_msgpack(own)[len(_MAP_HEADS[count]) :]
        return b"".join((_MAP_HEADS[self._count + count], self._start, rest))


def decode(data: bytes | str, encoding: Encoding) -> Any:
    """Plain values, not yet checked. JSON may be UTF-8, -16 or -32, with a byte-order mark."""
    try:
        if encoding is Encoding.MSGPACK and not isinstance(data, str):
            return msgpack.unpackb(
                data, object_pairs_hook=_map, strict_map_key=False, ext_hook=_extension
            )
        raw = data.encode() if isinstance(data, str) else data  # only bytes may have the mark
        return json.loads(raw, cls=_same_decoder)
    except (RecursionError, msgpack.StackError):
        raise InvalidRequest("the message is nested too deeply") from None
    except (ValueError, OverflowError) as error:
        name = "JSON" if encoding is Encoding.JSON else "msgpack"
        cause = str(error) or "unknown byte"
        if encoding is Encoding.MSGPACK and data[:1] == b"{":
            cause = "it looks like JSON, which goes in a text frame, or as application/json"
        raise Malformed(f"this is not valid {name}: {cause}") from None


def _map(pairs: Any) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        if not isinstance(name, str):
            raise InvalidRequest(f"the keys of a map must be strings, not {quote(name)}")
        if name in fields:
            raise InvalidRequest(f"the field {quote(name)} is given twice", field=quote(name)[1:-1])
        fields[name] = value
    return fields


def _extension(code: int, data: bytes) -> bytes | None:
    """JavaScript's `undefined` is null. Other extensions are refused later, by their field."""
    return None if code == 0 and data in (b"", b"\0") else data


def _whole_number(digits: str) -> int:
    # Python refuses very long numbers outright. Cut short, they are refused with their field.
    return int(digits[:40])


# Given hooks, `json.loads` would build a decoder for each message, which is slow.
_same_decoder: Any = cache(
    partial(json.JSONDecoder, object_pairs_hook=_map, parse_int=_whole_number)
)
