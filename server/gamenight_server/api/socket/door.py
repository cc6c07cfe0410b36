"""Where a request becomes a WebSocket."""

import asyncio
from contextlib import AbstractContextManager
from urllib.parse import unquote

from starlette.routing import compile_path
from websockets.datastructures import Headers
from websockets.frames import CloseCode
from websockets.http11 import Request
from websockets.server import ServerProtocol

from gamenight_protocol.errors import ApiError
from gamenight_server import metrics
from gamenight_server.api.gate import Gate
from gamenight_server.api.limits import Limiter
from gamenight_server.api.socket import conversation, follower
from gamenight_server.api.socket.batch import Batch
from gamenight_server.api.socket.talk import Talk
from gamenight_server.api.socket.wire import Wire
from gamenight_server.node import Node

HANDSHAKE = (b"connection", b"upgrade", b"sec-websocket-key", b"sec-websocket-version")
SOCKET_PATHS = conversation.PATH, follower.PATH

_OF_A_MATCH = compile_path(conversation.PATH)[0]


class Door:
    def __init__(self, node: Node, limiter: Limiter, gate: Gate) -> None:
        self._node = node
        self._limiter = limiter
        self._gate = gate
        self._batch = Batch()
        self._wires: dict[Wire, Talk] = {}
        node.store.orders.on_change = self._close_the_blocked

    def place_for(self, peer: str) -> AbstractContextManager[None]:
        """For a connection that isn't a WebSocket, or not yet."""
        return self._limiter.connected(self._gate.direct_address(peer))

    def take(
        self, transport: asyncio.Transport, target: bytes, headers: list[tuple[bytes, bytes]]
    ) -> asyncio.Protocol | None:
        """Answer a request to upgrade, and give the connection's new protocol.

        None leaves it to be refused as any other request would be.
        """
        path = unquote(target.partition(b"?")[0].decode("latin-1")).rstrip("/")
        found = _OF_A_MATCH.match(path)
        peer = transport.get_extra_info("peername")
        if not (found or path == follower.PATH) or not peer:
            return None
        try:
            address = self._gate.admit(dict(headers), peer[0])
        except ApiError:
            return None
        if not _shake_hands(transport, path, headers):
            transport.close()
            return asyncio.Protocol()
        return self._open(transport, found["match"] if found else None, address)

    def _open(self, transport: asyncio.Transport, match: str | None, address: str) -> Wire:
        """Limits are checked once it is open, where a browser can be told why it is closed."""
        node = self._node
        wire = Wire(transport, node.settings.limits, self._batch)
        parts = node, self._limiter, wire, address
        talk = conversation.Conversation(*parts, match) if match else follower.Follower(*parts)
        wire.listener = self._wires[wire] = talk
        held = talk.held
        held.callback(self._wires.pop, wire)
        try:
            self._limiter.requests.spend(address)
            held.enter_context(self._limiter.watching(address))
            held.enter_context(metrics.SOCKETS.track_inprogress())
        except ApiError as error:
            talk.refuse(error)
        if node.stopping.is_set():
            wire.close(CloseCode.SERVICE_RESTART)
        return wire

    def _close_the_blocked(self) -> None:
        for talk in list(self._wires.values()):
            try:
                self._gate.check_block(talk.address)
            except ApiError as error:
                talk.refuse(error)

    async def close_all(self) -> None:
        for wire in list(self._wires):
            wire.close(CloseCode.SERVICE_RESTART)
        while self._wires:  # noqa: ASYNC110 - each is cut off within a second
            await asyncio.sleep(0.02)


def _shake_hands(
    transport: asyncio.Transport, path: str, headers: list[tuple[bytes, bytes]]
) -> bool:
    """No extension is taken up: compression costs more CPU and memory than frames are worth."""
    offer = Headers(
        (name.decode(), value.decode("latin-1")) for name, value in headers if name in HANDSHAKE
    )
    response = ServerProtocol().accept(Request(path, offer))
    if response.status_code != 101:
        response.headers["Sec-WebSocket-Version"] = "13"
    transport.write(response.serialize())
    return response.status_code == 101
