"""A match's WebSocket: a hello, and then one answer for every frame."""

import asyncio
import itertools
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from gamenight_protocol.codec import Encoding, decode, encode
from gamenight_protocol.errors import (
    ApiError,
    BadToken,
    InvalidRequest,
    Malformed,
    NotFound,
    RateLimited,
    server_fault,
)
from gamenight_protocol.messages import Pong
from gamenight_protocol.reading import MAX_NUMBER, read
from gamenight_protocol.requests import ChatFrame, Frame, Hello, Ping, PlayFrame, Resume
from gamenight_server import metrics
from gamenight_server.api.limits import Limiter
from gamenight_server.api.socket.frames import Message
from gamenight_server.api.socket.wire import Wire
from gamenight_server.live.stream import Stream
from gamenight_server.match import access, playing, seating
from gamenight_server.node import Node
from gamenight_server.play.errands import Command, Errand, MoveErrand
from gamenight_server.store import keys
from gamenight_server.store.news import News
from gamenight_server.tester import TESTER

PATH = "/v1/matches/{match}/ws"
LONGEST_PAUSE = 0.1  # seconds for which a socket past its limit isn't read

log = logging.getLogger(__name__)
_numbers = itertools.count()


class Conversation:
    """Takes one frame at a time, and has the wire go on when that one has been answered."""

    def __init__(
        self,
        node: Node,
        limiter: Limiter,
        wire: Wire,
        match: str,
        address: str,
        on_end: Callable[[], None],
    ) -> None:
        self.address = address
        self.encoding = Encoding.JSON
        self.answered = wire.go_on
        self._node = node
        self._limiter = limiter
        self._limits = node.settings.limits
        self._wire = wire
        self._match = match
        self._on_end = on_end
        self._number = TESTER if address == TESTER else next(_numbers)  # for its limit on frames
        self._stream: Stream | None = None
        self._value: Any = None  # the frame that is being answered
        seconds = self._limits.hello_seconds
        self._hello_timer = asyncio.get_running_loop().call_later(
            seconds, self.refuse, InvalidRequest(f"a hello must come first, within {seconds:g} s")
        )

    def received(self, message: Message) -> None:
        encoding = Encoding.JSON if isinstance(message, str) else Encoding.MSGPACK
        self._value = None
        try:
            if self._stream is None:
                self._greet(message, encoding)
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

    def _greet(self, message: Message, encoding: Encoding) -> None:
        self._hello_timer.cancel()
        self.encoding, self._wire.binary = encoding, encoding is Encoding.MSGPACK
        value = decode(message, encoding)
        # msgspec lets a lone type go without its tag.
        if isinstance(value, dict) and value.get("type") != "hello":
            raise InvalidRequest('type must be "hello" in the first frame', field="type")
        hello = read(value, Hello, max_depth=self._limits.nesting)
        node, match_id = self._node, keys.read_id(self._match)
        if hello.token is None:
            self._limiter.admit_spectator(node.hub.audience(match_id))
        self._stream = Stream(match_id, self, self._wire, node.hub, node.clock, node.tasks)
        self._stream.start(hello)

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
                        self._limiter.chats.spend(token)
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
        if not isinstance(error, ApiError):
            log.error("a frame could not be answered", exc_info=error)
            self.refuse(server_fault())
        elif not stream or isinstance(error, (NotFound, BadToken) if stream.token else NotFound):
            self.refuse(error)
        else:
            self._send_error(error if stream.token else _token_first(error, self._value))
            # A refusal may take no wait for Redis, so a flood of them must be made to wait.
            pause = error.retry_after if isinstance(error, RateLimited) else 0
            self._wire.go_on(max(min(pause or 0, LONGEST_PAUSE), self.seconds_for(1)))

    def seconds_for(self, frames: int) -> float:
        return self._limiter.noise.delay(self.address, frames)

    def refuse(self, error: ApiError) -> None:
        if self._wire.is_open:
            self._send_error(error)
            self._wire.close(4000 + error.status, error.code)

    def _send_error(self, error: ApiError) -> None:
        metrics.REFUSALS.labels(error.code).inc()
        self._wire.send(encode(error.as_message(_decision_in(self._value)), self.encoding))
        self._value = None

    def ended(self) -> None:
        self._hello_timer.cancel()
        if self._stream:
            self._stream.stop()
        self._on_end()


def _token_first(error: ApiError, value: object) -> ApiError:
    """A spectator's move lacks a token, whatever else is wrong with it."""
    misshapen = isinstance(error, InvalidRequest | Malformed)
    is_move = isinstance(value, dict) and value.get("type") == "move"
    return access.missing_token() if misshapen and is_move else error


def _decision_in(value: object) -> int | None:
    """The decision that a frame names, however wrong the rest of it is."""
    decision: Any = value.get("decision") if isinstance(value, dict) else None
    usable = type(decision) in (int, float) and abs(decision) <= MAX_NUMBER and decision % 1 == 0
    return int(decision) if usable else None
