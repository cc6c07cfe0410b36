"""A match's WebSocket: a hello, and then one answer for every frame."""

from functools import partial

from gamenight_protocol.accounts import PLAYERS_PREFIXES
from gamenight_protocol.codec import Encoding, decode, encode
from gamenight_protocol.errors import (
    ApiError,
    BadToken,
    InvalidRequest,
    Malformed,
    NotFound,
)
from gamenight_protocol.messages import Pong
from gamenight_protocol.reading import read
from gamenight_protocol.requests import ChatFrame, Frame, Hello, Ping, PlayFrame, Resume
from gamenight_server.api.limits import Limiter
from gamenight_server.api.socket.frames import Message
from gamenight_server.api.socket.talk import Talk
from gamenight_server.api.socket.wire import Wire
from gamenight_server.live.stream import Stream
from gamenight_server.match import access, playing, seating
from gamenight_server.match.model import Digest
from gamenight_server.node import Node
from gamenight_server.play.errands import Command, Errand, MoveErrand
from gamenight_server.store import keys
from gamenight_server.store.news import News

PATH = "/v1/matches/{match}/ws"


class Conversation(Talk):
    def __init__(self, node: Node, limiter: Limiter, wire: Wire, address: str, match: str) -> None:
        super().__init__(node, limiter, wire, address)
        self.answered = wire.go_on
        self._match = match
        self._stream: Stream | None = None

    def received(self, message: Message) -> None:
        encoding = Encoding.JSON if isinstance(message, str) else Encoding.MSGPACK
        self._value = None
        try:
            if self._stream is None:
                self._greet(self._read_hello(message, encoding))
                return
            try:
                self._value = decode(message, encoding)
            finally:
                self._limiter.frames.spend(self._number)
            frame = read(self._value, Frame, max_depth=self._limits.nesting)
            if isinstance(frame, PlayFrame):
                self._move(self._stream, frame)
            else:
                self._limiter.requests.spend(self.address)
                self._node.tasks.start(self._act(self._stream, frame))
        except Exception as error:
            self._failed(error)

    def _greet(self, hello: Hello) -> None:
        match_id, token = keys.read_id(self._match), hello.token
        if token and token.startswith(PLAYERS_PREFIXES):
            greeting = self._greet_player(hello, match_id, token)
            self.held.callback(self._node.tasks.start(greeting).cancel)
            return
        if token is None:
            self._limiter.admit_spectator(self._node.hub.audience(match_id))
        self._follow(hello, match_id, None if token is None else access.digest(token))

    async def _greet_player(self, hello: Hello, match_id: str, secret: str) -> None:
        node = self._node
        try:
            token = (await self._sign_in(secret, match_id)).digest
            if (audience := node.hub.audience(match_id)) >= self._limits.watchers_per_match:
                match = (await node.matches.read(match_id)).match
                if access.seat_of(match, token) is None:
                    self._limiter.admit_spectator(audience)
            self._follow(hello, match_id, token)
        except Exception as error:
            self.refuse(error)

    def _follow(self, hello: Hello, match_id: str, token: Digest | None) -> None:
        node = self._node
        self._stream = Stream(match_id, self, self._wire, node.hub, node.clock, node.tasks)
        self._stream.start(hello, token)
        self.held.callback(self._stream.stop)

    def _move(self, stream: Stream, play: PlayFrame) -> None:
        self._node.store.space.require_for_play(self.address)
        then = partial(self._carried_out, stream, play.decision)
        errand = MoveErrand(stream.match_id, stream.token, play, None, self.address, then)
        self._node.referee.submit(errand)

    async def _act(self, stream: Stream, frame: ChatFrame | Resume | Ping) -> None:
        node, token = self._node, stream.token
        try:
            match frame:
                case ChatFrame():
                    if token:
                        self._limiter.chats.spend((stream.match_id, token))
                    await node.store.space.require(keys.partition_of(stream.match_id), self.address)
                    self._submit(stream, partial(playing.chat, token=token, text=frame.text))
                case Resume():
                    self._submit(stream, partial(seating.resume, token=token))
                case Ping():
                    await stream.check()
                    pong = Pong(stream.version or 0, node.clock.now())
                    self._wire.send(encode(pong, self.encoding))
                    self._wire.go_on()
        except Exception as error:
            self._failed(error)

    def _submit(self, stream: Stream, command: Command) -> None:
        then = partial(self._carried_out, stream, None)
        self._node.referee.submit(Errand(stream.match_id, command, self.address, then))

    def _carried_out(self, stream: Stream, ack: int | None, outcome: News | Exception) -> None:
        if isinstance(outcome, News):
            self._value = None
            stream.owe(ack)  # the delivery that follows, to all alike, pays it
        else:
            self._failed(outcome)

    def _failed(self, error: Exception) -> None:
        stream = self._stream
        ends_it = (NotFound, BadToken) if stream and stream.token else NotFound
        if not stream or not isinstance(error, ApiError) or isinstance(error, ends_it):
            self.refuse(error)
        else:
            self._go_on_after(error if stream.token else _token_first(error, self._value))


def _token_first(error: ApiError, value: object) -> ApiError:
    """A spectator's move lacks a token, whatever else is wrong with it."""
    misshapen = isinstance(error, InvalidRequest | Malformed)
    is_move = isinstance(value, dict) and value.get("type") == "move"
    return access.missing_token() if misshapen and is_move else error
