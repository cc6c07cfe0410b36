"""Gathers all sockets' writes until the end of a turn of the event loop."""

import asyncio
from contextlib import suppress


class Batch:
    """System calls push the interpreter out of the CPU's caches, so they cost less in a row."""

    def __init__(self) -> None:
        self._writes: list[tuple[asyncio.Transport, bytes]] = []

    def add(self, transport: asyncio.Transport, data: bytes) -> None:
        """Empty data ends the stream, as in `websockets`."""
        if not self._writes:
            asyncio.get_running_loop().call_soon(self._write)
        self._writes.append((transport, data))

    def _write(self) -> None:
        writes, self._writes = self._writes, []
        for transport, data in writes:
            if transport.is_closing():
                continue
            if data:
                transport.write(data)
            else:
                with suppress(OSError):  # the client may have gone already
                    transport.write_eof()
