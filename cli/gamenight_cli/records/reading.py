"""Reads a record however it was saved, or says what it is instead."""

import codecs
import json
import re
from typing import Any

import msgspec

from gamenight_cli.records.errors import Unreadable
from gamenight_protocol.codec import Encoding, decode
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import ApiError
from gamenight_protocol.messages import Record
from gamenight_protocol.reading import read
from gamenight_server.match.present import RECORD_FORMAT

# The head of a map, and then of its first key if the data goes that far. A PNG starts as a map too.
MSGPACK_START = re.compile(rb"([\x81-\x8f]|\xde..|\xdf....)([\xa1-\xbf\xd9]|\Z)", re.DOTALL)
PADDING = " \t\r\n\ufeff\0\x1a"  # with the marks that editors and DOS leave at either end
WHERE = "a record comes from /v1/matches/ID/record"


def read_record(data: bytes) -> Record:
    try:
        fields = _decoded(data)
        _check_kind(fields)
        return read(fields, Record)
    except ApiError as error:
        raise Unreadable(f"it is damaged: {error}") from None


def _decoded(data: bytes) -> Any:
    if MSGPACK_START.match(data):
        _check_whole(data, msgspec.msgpack.Decoder())
        return decode(data, Encoding.MSGPACK)
    text = _as_text(data).strip(PADDING)
    if not text:
        raise Unreadable("it is empty")
    if not text.startswith("{"):
        raise Unreadable(f"it isn't a record, in JSON or msgpack: it starts with {quote(text)}")
    without_half_a_number = text.rstrip("+-.eE")
    _check_whole(without_half_a_number.encode(errors="replace"), msgspec.json.Decoder())
    return decode(text, Encoding.JSON)


def _as_text(data: bytes) -> str:
    """Half a character at the end is dropped, so that the text is seen to be cut short."""
    try:
        return codecs.getincrementaldecoder(json.detect_encoding(data))().decode(data)
    except UnicodeError:
        return data.decode("cp1252", errors="replace")  # what Windows calls ANSI


def _check_whole(
    data: bytes, decoder: msgspec.json.Decoder[Any] | msgspec.msgpack.Decoder[Any]
) -> None:
    """msgspec tells an early end from other damage."""
    try:
        decoder.decode(data)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        if "truncated" in str(error):
            raise Unreadable("it is cut short: save the whole record again") from None


def _check_kind(fields: dict[str, Any]) -> None:
    if fields.get("type") == "error":
        raise Unreadable(f"it is a refusal, not a record: the server said: {fields.get('message')}")
    if fields.get("type") == "state":
        raise Unreadable(f"it is a match's state, not its record: {WHERE}")
    if not fields.keys() & {"seed", "seed_hash"}:
        raise Unreadable(f"it isn't a record, since it has no seed: {WHERE}")
    number = fields.get("format")
    if isinstance(number, int | float) and number != RECORD_FORMAT:
        raise Unreadable(
            f"its format is {quote(number)}, and this version of gamenight reads {RECORD_FORMAT}"
        )
