"""Reads what a server, or a proxy in front of it, answers. Unknown fields are passed over."""

import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from gamenight_protocol.codec import Encoding
from gamenight_protocol.errors import ApiError, Error, RateLimited, TooLarge, Unreachable
from gamenight_protocol.messages import State

T = TypeVar("T")


def read_message(data: bytes, encoding: Encoding, shape: type[T]) -> T:
    try:
        if encoding is Encoding.MSGPACK:
            return msgspec.msgpack.decode(data, type=shape)
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise ApiError(f"the answer isn't a gamenight server's {shape.__name__}: {error}") from None


def encoding_of(headers: Mapping[str, str]) -> Encoding:
    return Encoding.MSGPACK if "msgpack" in headers.get("content-type", "") else Encoding.JSON


def read_refusal(status: int, headers: Mapping[str, str], body: bytes) -> ApiError:
    try:
        error = ApiError.from_message(read_message(body, encoding_of(headers), Error))
    except ApiError:
        by_status = {RateLimited.status: RateLimited, TooLarge.status: TooLarge}
        kind = Unreachable if status >= 500 or status == 408 else by_status.get(status, ApiError)
        advice = ": if it wants a password, write USER:PASSWORD@ before the host" * (status == 401)
        error = kind(
            f"something other than a gamenight server answered, with HTTP {status}{advice}"
        )
    if error.retry_after is None and "retry-after" in headers:
        error.retry_after = _seconds(headers["retry-after"])
    return error


def _seconds(retry_after: str) -> float | None:
    """The header may hold seconds or a date."""
    if retry_after.isdecimal():
        return int(retry_after)
    try:
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except ValueError:
        return None


def merged(earlier: State | None, later: State) -> State:
    """Two states in a row as one, which loses no event."""
    if earlier is None or later.reset:
        return later
    return replace(
        later,
        events=earlier.events + later.events,
        reset=earlier.reset,
        ack=later.ack or earlier.ack,
    )


def reached(state: State) -> int:
    """The last version whose events a state brings."""
    version: int = state.events[-1]["version"] if state.more else state.version
    return version
