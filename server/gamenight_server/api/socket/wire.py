"""A WebSocket's connection, from the end of its handshake until it is lost."""

import asyncio
from collections import deque
from typing import Protocol

from websockets.frames import CloseCode
from websockets.protocol import OPEN

from gamenight_server import metrics
from gamenight_server.api.socket.batch import Batch
from gamenight_server.api.socket.frames import Frames, Message, header
from gamenight_server.settings import Limits

PING_SECONDS = 50  # under a proxy's usual idle timeout; more often is costly with many sockets
CLOSE_SECONDS = 1
SLICE_BYTES = 2048  # parsed at a time, so that a flood of tiny frames holds nobody else up


class Listener(Protocol):
    def received(self, message: Message) -> None:
        """No other message comes until the wire is told to `go_on`."""

    def seconds_for(self, frames: int) -> float:
        """How long to leave the socket unread, after so many frames that ended no message."""

    def ended(self) -> None: ...


class Wire(asyncio.Protocol):
    """Has no task, and no queue of its own for what it sends: the transport's is the outbox."""

    listener: Listener

    def __init__(self, transport: asyncio.Transport, limits: Limits, batch: Batch) -> None:
        self.is_open = True
        self.is_full = False  # from 64 KiB unsent
        self.binary = False
        self._transport = transport
        self._batch = batch
        self._stall_seconds = limits.stall_seconds
        self._frames = Frames(limits.body_bytes)
        self._loop = asyncio.get_running_loop()
        self._unparsed = b""
        self._messages: deque[Message] | None = None
        self._listener_is_ready = True
        self._heard = True  # since the last ping
        self._room: asyncio.Event | None = None
        self._reading: asyncio.Handle | None = None
        self._stall: asyncio.TimerHandle | None = None
        self._timer = self._loop.call_later(PING_SECONDS, self._ping)

    def data_received(self, data: bytes) -> None:
        self._heard = True
        if self._listener_is_ready and not (self._unparsed or self._messages or self.is_full):
            message = self._frames.whole(data)
            if message is not None:
                self._listener_is_ready = False
                self.listener.received(message)
                return
        self._unparsed += data
        if not self._reading:
            self._read()
        elif self.is_open:
            self._transport.pause_reading()

    def go_on(self, after: float = 0) -> None:
        """Let the next message come, but never from within this call."""
        if after:
            self._loop.call_later(after, self.go_on)
            return
        self._listener_is_ready = True
        if self._unparsed or self._messages:
            self._read_later()

    def _read_later(self, seconds: float = 0) -> None:
        self._reading = self._reading or self._loop.call_later(seconds, self._read)

    def _read(self) -> None:
        """Parse a little, or hand one message on. While anything is left, the client must wait."""
        self._reading = None
        if self._transport.is_closing():
            return
        if not self.is_open:  # only the client's goodbye is still of interest
            self._parse(len(self._unparsed))
            self._transport.resume_reading()
            return
        if self._unparsed and not self._messages and not self.is_full:
            self._parse(SLICE_BYTES)
        if self._messages and self._listener_is_ready and not self.is_full:
            self._listener_is_ready = False
            self.listener.received(self._messages.popleft())
        if self._transport.is_closing():
            return
        if self._unparsed and self.is_open:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()

    def _parse(self, most: int) -> None:
        data, self._unparsed = self._unparsed[:most], self._unparsed[most:]
        before = self._frames.parsed
        messages = self._frames.parse(data)
        self._messages = deque(messages) if messages and self.is_open else None
        self._flush()
        rest = self.listener.seconds_for(self._frames.parsed - before - len(messages))
        if self._unparsed or rest:
            self._read_later(rest)

    def send(self, frame: bytes) -> None:
        if self.is_open:
            self._batch.add(self._transport, header(len(frame), self.binary) + frame)

    async def make_room(self) -> None:
        while self.is_full:
            self._room = self._room or asyncio.Event()
            await self._room.wait()

    def pause_writing(self) -> None:
        self.is_full = True
        self._watch_for_stall(None)

    def resume_writing(self) -> None:
        self.is_full = False
        if self._stall:
            self._stall.cancel()
        if self._room:
            self._room.set()
            self._room = None
        self._read_later()

    def _watch_for_stall(self, unsent_before: int | None) -> None:
        """A reader may be as slow as it likes, as long as it doesn't stop."""
        unsent = self._transport.get_write_buffer_size()
        if unsent_before is None or unsent < unsent_before:
            self._stall = self._loop.call_later(self._stall_seconds, self._watch_for_stall, unsent)
        elif self.is_open:
            metrics.SLOW_READERS.inc()
            self.close(CloseCode.TRY_AGAIN_LATER, "slow reader")

    def _ping(self) -> None:
        if not self._heard and self._transport.is_reading():
            self.close(CloseCode.INTERNAL_ERROR, "no answer to a ping")
            return
        self._heard = False
        self._timer = self._loop.call_later(PING_SECONDS, self._ping)
        self._frames.protocol.send_ping(b"")
        self._flush()

    def close(self, code: int, reason: str = "") -> None:
        if self.is_open:
            self._frames.protocol.send_close(code, reason)
            self._flush()

    def _flush(self) -> None:
        """Send what the protocol has to say. If that is goodbye, hang up within a second."""
        protocol, transport = self._frames.protocol, self._transport
        for data in protocol.data_to_send():
            self._batch.add(transport, data)
        if self.is_open and protocol.state is not OPEN:
            self.is_open = False
            self._timer.cancel()
            self._timer = self._loop.call_later(CLOSE_SECONDS, transport.abort)
            # Closing with input unread sends a reset, which can overtake the close frame.
            self._read_later()

    def connection_lost(self, error: Exception | None) -> None:
        self.is_open = False
        for handle in (self._timer, self._stall, self._reading):
            if handle:
                handle.cancel()
        self.listener.ended()
