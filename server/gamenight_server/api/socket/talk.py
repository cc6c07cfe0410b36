"""What every kind of socket does: it expects a hello, and closes on an error that it can't pass."""

import asyncio
import itertools
import logging
from abc import ABC, abstractmethod
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from gamenight_protocol.codec import Encoding, decode, encode
from gamenight_protocol.errors import ApiError, InvalidRequest, RateLimited, server_fault
from gamenight_protocol.reading import MAX_NUMBER, read
from gamenight_protocol.requests import Hello
from gamenight_server import metrics
from gamenight_server.api.limits import Limiter
from gamenight_server.api.socket.frames import Message
from gamenight_server.api.socket.wire import Wire
from gamenight_server.node import Node
from gamenight_server.tester import TESTER
from gamenight_server.turns import asker

if TYPE_CHECKING:
    from gamenight_server.players.keyring import Badge

LONGEST_PAUSE = 0.1  # seconds for which a socket past its limit isn't read

log = logging.getLogger(__name__)
_numbers = itertools.count()


class Talk(ABC):
    """Takes one frame at a time, and has the wire go on when that one has been answered."""

    def __init__(self, node: Node, limiter: Limiter, wire: Wire, address: str) -> None:
        self.address = address
        self.encoding = Encoding.JSON
        self.held = ExitStack()  # until the socket ends
        self._node = node
        self._limiter = limiter
        self._limits = node.settings.limits
        self._wire = wire
        self._number = TESTER if address == TESTER else next(_numbers)  # for its limit on frames
        self._value: Any = None  # the frame that is being answered
        seconds = self._limits.hello_seconds
        self._hello_timer = asyncio.get_running_loop().call_later(
            seconds, self.refuse, InvalidRequest(f"a hello must come first, within {seconds:g} s")
        )

    @abstractmethod
    def received(self, message: Message) -> None: ...

    def _read_hello(self, message: Message, encoding: Encoding) -> Hello:
        self._hello_timer.cancel()
        self.encoding, self._wire.binary = encoding, encoding is Encoding.MSGPACK
        value = decode(message, encoding)
        # msgspec lets a lone type go without its tag.
        if isinstance(value, dict) and value.get("type") != "hello":
            raise InvalidRequest('type must be "hello" in the first frame', field="type")
        return read(value, Hello, max_depth=self._limits.nesting)

    async def _sign_in(self, secret: str, match_id: str | None) -> "Badge":
        """For a task that ends with the socket. Revoking the key closes that."""
        asker.set(self.address)
        badge = await self._node.club.keyring.check(secret, match_id)

        def check_again() -> None:
            if refusal := badge.refusal():
                self.refuse(refusal)

        self.held.enter_context(badge.watched(check_again))
        return badge

    def seconds_for(self, frames: int) -> float:
        return self._limiter.noise.delay(self.address, frames)

    def refuse(self, error: Exception) -> None:
        if not isinstance(error, ApiError):
            log.error("a frame could not be answered", exc_info=error)
            error = server_fault()
        if self._wire.is_open:
            self._send_error(error)
            self._wire.close(4000 + error.status, error.code)

    def _go_on_after(self, error: ApiError) -> None:
        self._send_error(error)
        # A refusal may take no wait for Redis, so a flood of them must be made to wait.
        pause = error.retry_after if isinstance(error, RateLimited) else 0
        self._wire.go_on(max(min(pause or 0, LONGEST_PAUSE), self.seconds_for(1)))

    def _send_error(self, error: ApiError) -> None:
        metrics.REFUSALS.labels(error.code).inc()
        self._wire.send(encode(error.as_message(_decision_in(self._value)), self.encoding))
        self._value = None

    def ended(self) -> None:
        self._hello_timer.cancel()
        self.held.close()


def _decision_in(value: object) -> int | None:
    """The decision that a frame names, however wrong the rest of it is."""
    decision: Any = value.get("decision") if isinstance(value, dict) else None
    usable = type(decision) in (int, float) and abs(decision) <= MAX_NUMBER and decision % 1 == 0
    return int(decision) if usable else None
