"""The least of an HTTP client, so that the driver leaves the CPU to the server."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

from msgspec import json

from loadtest.bench.driver import Broken

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Http:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    async def ask(self, path: str, token: str, body: object = None) -> Any:
        method, content = ("GET", b"") if body is None else ("POST", json.encode(body))
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: bench\r\nAccept: */*\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)
        told = await self._reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(told)
        answer = await self._reader.readexactly(int(length[1]) if length else 0)
        if not told.startswith(b"HTTP/1.1 2"):
            raise Broken(f"{path} was refused: {answer[:200]!r}")
        return json.decode(answer)


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Http]:
    place = urlsplit(url)
    reader, writer = await asyncio.open_connection(place.hostname, place.port)
    try:
        yield Http(reader, writer)
    finally:
        writer.close()
