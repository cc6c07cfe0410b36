"""The sending side of a socket."""

import asyncio
from contextlib import suppress

from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.errors import ApiError
from gamenight_server import metrics
from gamenight_server.api.connections import SocketConnection

TRY_AGAIN_LATER = 1013


class SocketOutbox:
    """The transport's own buffer, which counts as full from 64 KiB."""

    def __init__(self, connection: SocketConnection, stall_seconds: float) -> None:
        self.encoding = Encoding.JSON
        self._connection = connection
        self._stall_seconds = stall_seconds

    @property
    def is_full(self) -> bool:
        return not self._connection.writable.is_set()

    def send(self, frame: bytes) -> None:
        self._connection.write(frame, binary=self.encoding is Encoding.MSGPACK)

    def send_error(self, error: ApiError, decision: int | None = None) -> None:
        metrics.REFUSALS.labels(error.code).inc()
        self.send(encode(error.as_message(decision), self.encoding))

    def refuse(self, error: ApiError, decision: int | None = None) -> None:
        if self._connection.is_open:
            self.send_error(error, decision)
            self._connection.close(4000 + error.status, error.code)

    async def make_room(self) -> bool:
        """A reader may be as slow as it likes, as long as it doesn't stop."""
        connection = self._connection
        while self.is_full and connection.is_open:
            unsent = connection.transport.get_write_buffer_size()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._stall_seconds):
                    await connection.writable.wait()
            stalled = self.is_full and connection.transport.get_write_buffer_size() >= unsent
            if stalled and connection.is_open:
                metrics.SLOW_READERS.inc()
                connection.close(TRY_AGAIN_LATER, "slow reader")
        return connection.is_open
