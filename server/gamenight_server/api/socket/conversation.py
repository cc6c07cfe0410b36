"""A match's WebSocket: a hello, and then one answer for every frame."""

import asyncio
from functools import partial
from typing import Any

from starlette.websockets import WebSocket

from gamenight_protocol.codec import Encoding, decode, encode
from gamenight_protocol.errors import (
    ApiError,
    BadToken,
    InvalidRequest,
    Malformed,
    NotFound,
    RateLimited,
)
from gamenight_protocol.messages import Pong
from gamenight_protocol.reading import MAX_NUMBER, read
from gamenight_protocol.requests import ChatFrame, Frame, Hello, Ping, PlayFrame, Resume
from gamenight_server import metrics
from gamenight_server.api.call import address_of
from gamenight_server.api.connections import EXTENSION, SocketConnection
from gamenight_server.api.limits import Limiter
from gamenight_server.api.socket.outbox import SocketOutbox
from gamenight_server.live.stream import Stream
from gamenight_server.match import access, playing, seating
from gamenight_server.node import Node
from gamenight_server.store import keys

PATH = "/v1/matches/{match}/ws"
LONGEST_PAUSE = 0.1  # seconds for which a socket past its limit isn't read


class HungUp(Exception):
    pass


async def serve_socket(websocket: WebSocket) -> None:
    node: Node = websocket.app.state.node
    limiter: Limiter = websocket.app.state.limiter
    connection: SocketConnection = websocket.scope["extensions"][EXTENSION]
    outbox = SocketOutbox(connection, node.settings.limits.stall_seconds)
    try:
        await websocket.accept()
        limiter.requests.spend(address_of(websocket))
        with limiter.watching(address_of(websocket)), metrics.SOCKETS.track_inprogress():
            conversation = Conversation(node, limiter, connection, outbox)
            # In a task of its own, or each frame would wake the whole stack of middleware.
            await asyncio.create_task(conversation.hold(websocket.path_params["match"]))
    except ApiError as error:
        outbox.refuse(error)
    except (HungUp, OSError):
        pass
    finally:
        connection.close(1011)  # does something only after a fault of the server's


class Conversation:
    def __init__(
        self, node: Node, limiter: Limiter, connection: SocketConnection, outbox: SocketOutbox
    ) -> None:
        self._node = node
        self._limiter = limiter
        self._connection = connection
        self._outbox = outbox
        self._limits = node.settings.limits

    async def hold(self, match: str) -> None:
        node, hello = self._node, await self._hello()
        match_id = keys.read_id(match)
        if hello.token is None:
            self._limiter.admit_spectator(node.hub.audience(match_id))
        stream = Stream(match_id, hello, self._outbox, node.hub, node.clock, node.tasks)
        with node.hub.watch(match_id, stream):
            try:
                await stream.greet()
                while await self._outbox.make_room():
                    await self._answer(stream, await self._receive())
            finally:
                stream.stop()

    async def _receive(self) -> bytes | str:
        message: Any = await self._connection.receive()
        if message["type"] != "websocket.receive":
            raise HungUp
        frame: bytes | str = message["text"] if "text" in message else message["bytes"]
        return frame

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                frame = await self._receive()
        except TimeoutError:
            seconds = self._limits.hello_seconds
            raise InvalidRequest(f"a hello must come first, within {seconds:g} s") from None
        self._outbox.encoding = _encoding_of(frame)
        value = decode(frame, self._outbox.encoding)
        # msgspec lets a lone type go without its tag.
        if isinstance(value, dict) and value.get("type") != "hello":
            raise InvalidRequest('type must be "hello" in the first frame', field="type")
        return read(value, Hello, max_depth=self._limits.nesting)

    async def _answer(self, stream: Stream, frame: bytes | str) -> None:
        value = None
        try:
            try:
                value = decode(frame, _encoding_of(frame))
            finally:
                self._limiter.frames.spend(id(self))
            await self._act(stream, read(value, Frame, max_depth=self._limits.nesting))
        except ApiError as error:
            if isinstance(error, NotFound) or (isinstance(error, BadToken) and stream.token):
                self._outbox.refuse(error, _decision_in(value))
                return
            self._outbox.send_error(self._token_first(error, stream, value), _decision_in(value))
            # Refusing takes no wait for Redis, so a flood must be made to let others in.
            pause = error.retry_after if isinstance(error, RateLimited) else 0
            await asyncio.sleep(min(pause or 0, LONGEST_PAUSE))

    def _token_first(self, error: ApiError, stream: Stream, value: object) -> ApiError:
        """A spectator's move lacks a token, whatever else is wrong with it."""
        misshapen = isinstance(error, InvalidRequest | Malformed)
        is_move = isinstance(value, dict) and value.get("type") == "move"
        return access.missing_token() if misshapen and is_move and not stream.token else error

    async def _act(self, stream: Stream, frame: Frame) -> None:
        referee, match_id, token = self._node.referee, stream.match_id, stream.token
        match frame:
            case PlayFrame():
                news = await referee.move(match_id, token, frame, stream)
                await stream.answer(news, ack=frame.decision)
            case ChatFrame():
                if token:
                    self._limiter.chats.spend(token)
                command = partial(playing.chat, token=token, text=frame.text)
                await stream.answer(await referee.change(match_id, command, stream))
            case Resume():
                command = partial(seating.resume, token=token)
                await stream.answer(await referee.change(match_id, command, stream))
            case Ping():
                await stream.check()
                pong = Pong(stream.version or 0, self._node.clock.now())
                self._outbox.send(encode(pong, self._outbox.encoding))


def _encoding_of(frame: bytes | str) -> Encoding:
    return Encoding.JSON if isinstance(frame, str) else Encoding.MSGPACK


def _decision_in(value: object) -> int | None:
    """The decision that a frame names, however wrong the rest of it is."""
    decision: Any = value.get("decision") if isinstance(value, dict) else None
    usable = type(decision) in (int, float) and abs(decision) <= MAX_NUMBER and decision % 1 == 0
    return int(decision) if usable else None
