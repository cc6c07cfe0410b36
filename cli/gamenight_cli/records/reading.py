"""Reads a record, or says what it is instead."""

import json
from typing import Any, get_args

from gamenight_cli.records.errors import Unreadable
from gamenight_protocol.codec import Encoding, decode
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import ApiError, Malformed
from gamenight_protocol.messages import Reason, Record, SeatKind
from gamenight_protocol.reading import read
from gamenight_server.match.present import RECORD_FORMAT

WHERE = "a record comes from /v1/matches/ID/record"
FORMS = "save the whole record as JSON in UTF-8 or UTF-16, or give --msgpack if it is msgpack"


def lines_of_export(data: bytes, encoding: Encoding) -> dict[int, bytes]:
    """By line number. Empty unless it has several records, one to a line."""
    if encoding is not Encoding.JSON:
        return {}
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:  # which `read_record` explains
        return {}
    lines = {
        n: line.strip() for n, line in enumerate(text.encode().split(b"\n"), 1) if line.strip()
    }
    first, second, *_ = *lines.values(), b"", b""
    is_export = first.startswith(b"{") and first.endswith(b"}") and second.startswith(b"{")
    return lines if is_export else {}


def read_record(data: bytes, encoding: Encoding) -> Record:
    if not data:
        raise Unreadable("it is empty")
    try:
        fields = decode(data, encoding)
        _check_kind(fields)
        record = read(fields, Record)
    except Malformed as error:
        raise Unreadable(f"{error}; {FORMS}") from None
    except ApiError as error:
        raise Unreadable(f"it is damaged: {error}") from None
    _check_known("result.reason", record.result.reason, Reason)
    for number, seat in enumerate(record.seats):
        _check_known(f"seats.{number}.kind", seat.kind, SeatKind)
    return record


def _check_kind(fields: Any) -> None:
    if not isinstance(fields, dict):
        raise Unreadable(f"it isn't a record, but {quote(fields)}: {WHERE}")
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


def _check_known(field: str, value: str, known: Any) -> None:
    """A client may pass over a newer value, but a verdict can't rest on one."""
    if value not in get_args(known):
        raise Unreadable(f"this version of gamenight doesn't know its {field}, {quote(value)}")
