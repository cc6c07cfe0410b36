"""A WebSocket of msgpack messages.

It drives `websockets`' protocol from its user's own greenlet. That library's client would add a
thread and a queue to every socket, and the generator's CPU is what limits a test.
"""

import logging
import socket
import time
from collections import deque
from contextlib import suppress
from typing import Any

import msgpack
from websockets.client import ClientProtocol
from websockets.exceptions import WebSocketException
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.protocol import CONNECTING, OPEN
from websockets.uri import parse_uri

from gamenight_loadtest.crowd.failures import Failure
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.target import Target, tls_context
from gamenight_loadtest.judging import names

READ_BYTES = 64 * 1024
LEAST_WAIT = 0.001  # seconds; none at all would mean another kind of socket

_quiet = logging.getLogger(__name__)
_quiet.setLevel(logging.WARNING)  # or else it would log the handshake, with the operator's key


class Wire:
    def __init__(self, target: Target, path: str, seconds: float) -> None:
        uri = parse_uri(f"ws{target.url.removeprefix('http')}/v1{path}")
        self._protocol = protocol = ClientProtocol(uri, max_size=None, logger=_quiet)
        self._messages: deque[bytes] = deque()
        self._fragments = b""
        self._seconds = seconds
        request = protocol.connect()
        request.headers.update(target.headers)
        try:
            self._socket = socket.create_connection((uri.host, uri.port), seconds)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            if uri.secure:
                self._socket = tls_context().wrap_socket(self._socket, server_hostname=uri.host)
            protocol.send_request(request)
            self._flush()
            while protocol.state is CONNECTING and not protocol.handshake_exc:
                self._read()
            if protocol.handshake_exc:
                raise protocol.handshake_exc
        except (OSError, EOFError, WebSocketException) as error:
            raise Failure(names.NO_ANSWER, f"connect: {type(error).__name__}") from None

    def send(self, **frame: Any) -> None:
        """If it is closed, the next read says why."""
        if self._protocol.state is OPEN:
            self._protocol.send_binary(msgpack.packb(frame))
            self._flush()

    def receive(self, until: float) -> Message | None:
        """None if nothing has come by then."""
        while not self._messages:
            if self._protocol.state is not OPEN:
                closed = self._protocol.close_rcvd
                raise Failure(names.CLOSED, f"code {closed and closed.code}")
            self._socket.settimeout(max(until - time.monotonic(), LEAST_WAIT))
            try:
                self._read()
            except TimeoutError:
                return None
            except OSError:
                self._protocol.receive_eof()
        message: Message = msgpack.unpackb(self._messages.popleft())
        return message

    def close(self) -> None:
        if self._protocol.state is OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
        self.cut()

    def cut(self) -> None:
        """Lose the connection with no goodbye."""
        self._socket.close()

    def _read(self) -> None:
        if data := self._socket.recv(READ_BYTES):
            self._protocol.receive_data(data)
        else:
            self._protocol.receive_eof()
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._fragments += event.data
                if event.fin:
                    self._messages.append(self._fragments)
                    self._fragments = b""
        self._flush()  # the answer to a ping

    def _flush(self) -> None:
        for data in filter(None, self._protocol.data_to_send()):
            with suppress(OSError):
                self._socket.settimeout(self._seconds)
                self._socket.sendall(data)
