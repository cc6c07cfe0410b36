"""A record's bytes and their encoding, from a file, a URL or standard input."""

import re
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import BinaryIO

import httpx2

from gamenight_cli.records.errors import Unreadable
from gamenight_protocol.client.answers import encoding_of, read_refusal
from gamenight_protocol.codec import Encoding

MOST_MIB = 64  # several times a pretty-printed record of the longest match
TIMEOUT_SECONDS = 30
MSGPACK_SUFFIXES = (".msgpack", ".mpk")
MATCH_PATH = re.compile(r".*/v1/matches/[^/]+")


def load(source: str, msgpack: bool) -> tuple[bytes, Encoding]:
    """It is JSON, unless `msgpack`, its suffix or its content type says otherwise."""
    named = msgpack or source.lower().endswith(MSGPACK_SUFFIXES)
    encoding = Encoding.MSGPACK if named else Encoding.JSON
    if source == "-":
        return _from_file(sys.stdin.buffer), encoding
    if re.match(r"https?://", source, re.IGNORECASE):
        return _download(source, encoding)
    try:
        with Path(source).open("rb") as file:
            return _from_file(file), encoding
    except OSError as error:
        advice = ", and a URL must start with http:// or https://" * ("/v1/matches/" in source)
        raise Unreadable(f"it can't be opened: {error.strerror}{advice}") from None


def _from_file(file: BinaryIO) -> bytes:
    return _gathered(iter(partial(file.read, 2**20), b""))


def _download(address: str, asked: Encoding) -> tuple[bytes, Encoding]:
    """A match's own URL will do for that of its record."""
    try:
        url = httpx2.URL(address.strip())
        if match := MATCH_PATH.fullmatch(url.path.rstrip("/")):
            url = url.copy_with(path=f"{match[0]}/record")
        with httpx2.stream(
            "GET",
            url,
            headers={"Accept": asked.value},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=True,
        ) as response:
            body = _gathered(response.iter_bytes())
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        raise Unreadable(f"it can't be fetched: {str(error) or type(error).__name__}") from None
    if not response.is_success:
        refusal = read_refusal(response.status_code, response.headers, body)
        raise Unreadable(f"it can't be fetched: {refusal}")
    return body, asked if asked is Encoding.MSGPACK else encoding_of(response.headers)


def _gathered(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MOST_MIB * 2**20:
            raise Unreadable(f"it has over {MOST_MIB} MiB, which no record has: split an export")
    return bytes(data)
