"""uvicorn's HTTP protocol, extended with what ASGI has no words for.

ASGI can't limit the time or the size of a request's headers, decline an upgrade, or hand a
connection over. This is the only file that reaches into uvicorn, whose version is pinned for it.
"""

import asyncio
from contextlib import ExitStack
from typing import ClassVar

import httptools
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.errors import RateLimited
from gamenight_server.api.socket.door import Door
from gamenight_server.tester import TESTER

HEADER_BYTES = 32 * 1024
PIPELINED = 32  # requests that may wait on one connection for the answer to an earlier one
TOO_MANY = (
    b"HTTP/1.1 429 Too Many Requests\r\nretry-after: %d\r\nconnection: close\r\n"
    b"content-type: application/json\r\ncontent-length: %d\r\n\r\n%s"
)
SPARE_SECONDS = 1  # in which the app can say what was wrong with a slow body


class PairedWrites:
    """A transport that sends a response's headers with its body, in one system call."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self.is_closing = transport.is_closing
        self._transport = transport
        self._loop = loop
        self._held = b""

    def write(self, data: bytes) -> None:
        if self._held or not data.startswith(b"HTTP/1.1 200"):
            data, self._held = self._held + data, b""
            if data and not self.is_closing():
                self._transport.write(data)
        else:
            self._held = data
            self._loop.call_soon(self.write, b"")  # in case there is no body, or it is late

    def close(self) -> None:
        self.write(b"")
        self._transport.close()


class HttpConnection(HttpToolsProtocol):
    """Is closed if a request takes too long to arrive, or its headers are too large."""

    door: ClassVar[Door]
    request_seconds: ClassVar[float]
    _deadline: asyncio.TimerHandle | None = None
    _arriving = True
    _header_bytes: int | None = 0  # None once the headers are complete

    @classmethod
    def leading_to(cls, door: Door, request_seconds: float) -> type["HttpConnection"]:
        return type(cls.__name__, (cls,), {"door": door, "request_seconds": request_seconds})

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._writes = PairedWrites(transport, self.loop)
        self._place = ExitStack()
        self.app = self._serve_first
        self._start_deadline()
        try:
            self._place.enter_context(self.door.place_for(self.client[0] if self.client else ""))
        except RateLimited as error:
            body = encode(error.as_message(), Encoding.JSON)
            transport.write(TOO_MANY % (error.retry_after, len(body), body))
            transport.close()

    async def _serve_first(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A connection counts against its address, unless it turns out to be a load test's."""
        self.app = self.config.loaded_app
        await self.app(scope, receive, send)
        if scope.get("address") == TESTER:
            self._give_up_place()

    def _give_up_place(self) -> None:
        self.app = self.config.loaded_app  # a method of our own there would be a cycle
        self._place.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._give_up_place()
        self._end_deadline()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._arriving = True
        if self._header_bytes is not None:
            self._header_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._upgrade(data[upgrade.args[0] :])
            return
        except httptools.HttpParserError:
            self.send_400_response("This is not valid HTTP, or too many requests came at once.")
            return
        if (self._header_bytes or 0) > HEADER_BYTES:
            self.send_400_response(f"A request's headers may have {HEADER_BYTES} bytes.")
        elif self._arriving:
            self._start_deadline()

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= PIPELINED:
            raise httptools.HttpParserError  # uvicorn would queue all that one read holds
        self._arriving = True  # it may have come in one packet with the end of the last
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_bytes = None
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            self.cycle.transport = self._writes  # type: ignore[assignment]

    def on_message_complete(self) -> None:
        self._end_deadline()
        self._arriving, self._header_bytes = False, 0
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def _upgrade(self, rest: bytes) -> None:
        method, idle = self.parser.get_method(), not self.cycle or self.cycle.response_complete
        if method == b"CONNECT" or not idle:
            self.send_400_response("This connection can't be upgraded now.")
            return
        offer = dict(self.headers).get(b"upgrade", b"").lower()
        if (method, offer) == (b"GET", b"websocket") and (
            protocol := self.door.take(self.transport, self.url, self.headers)
        ):
            self.connections.discard(self)
            self._give_up_place()
            self.transport.set_protocol(protocol)
            if rest:
                protocol.data_received(rest)
            return
        # The parser takes whatever follows an offer, such as Java's of HTTP/2, for the new
        # protocol. So the request is read again without the offer, and then has its body.
        lines = [b"%s %s HTTP/1.1" % (method, self.url)]
        lines += (b"%s: %s" % header for header in self.headers if header[0] != b"upgrade")
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(b"\r\n".join([*lines, b"", rest]))

    def _start_deadline(self) -> None:
        if self._deadline is None:
            seconds = self.request_seconds + SPARE_SECONDS
            self._deadline = self.loop.call_later(seconds, self.transport.abort)

    def _end_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
