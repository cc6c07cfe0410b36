"""One socket's place in a match: it is sent every event once, and in order."""

import asyncio
import logging
from typing import Protocol

from gamenight_protocol.codec import Encoding
from gamenight_protocol.errors import (
    ApiError,
    BadToken,
    Forbidden,
    RateLimited,
    Unavailable,
    server_fault,
)
from gamenight_protocol.requests import Hello
from gamenight_server.live.delivery import Delivery
from gamenight_server.live.hub import Hub
from gamenight_server.live.tasks import Tasks
from gamenight_server.match import access, present
from gamenight_server.match.present import Scene
from gamenight_server.store.clock import Clock
from gamenight_server.turns import asker

RETRY_SECONDS = 0.25

log = logging.getLogger(__name__)


class Outbox(Protocol):
    """A socket's sending side. It holds little: what a slow reader lacks stays in the log."""

    is_full: bool

    def send(self, frame: bytes) -> None:
        """Queue a frame at once, or drop it if the socket is closed."""

    async def make_room(self) -> None:
        """Wait until it isn't full."""


class Client(Protocol):
    """Whoever is at the socket's other end."""

    address: str
    encoding: Encoding

    def answered(self) -> None:
        """The state that it was owed has been sent."""

    def refuse(self, error: ApiError) -> None:
        """Send an error, and close."""


class Stream:
    """Is sent each change as it happens, or else catches up from the log.

    Replies from Redis are handled in their order, so the last page of a catch-up is at least as
    new as anything that was offered, and ignored, meanwhile.
    """

    def __init__(
        self, match_id: str, client: Client, outbox: Outbox, hub: Hub, clock: Clock, tasks: Tasks
    ) -> None:
        self.match_id = match_id
        self.address = client.address
        self.token: bytes | None = None
        self.version: int | None = None
        self._mark: str | None = None
        self._answered = 0
        self._greeted = False
        self._stopped = False
        self._owed = True
        self._owed_ack: int | None = None
        self._catching_up: asyncio.Task[None] | None = None
        self._client = client
        self._outbox = outbox
        self._hub = hub
        self._clock = clock
        self._tasks = tasks

    def start(self, hello: Hello, token: bytes | None) -> None:
        """Send the first state, and all that the hello asked for."""
        self.token = token
        self.version, self._mark = hello.after, hello.mark
        self._hub.enter(self.match_id, self)
        self._start_catching_up()

    def stop(self) -> None:
        self._stopped = True
        self._hub.leave(self.match_id, self)
        if self._catching_up:
            self._catching_up.cancel()

    def owe(self, ack: int | None) -> None:
        """Have the next state answer a frame of this socket's, even if it has nothing new."""
        self._owed, self._owed_ack = True, ack

    def offer(self, delivery: Delivery) -> None:
        if self._catching_up:
            return
        scene = delivery.scene_since(self._mark)
        try:
            if scene is None or self._outbox.is_full or not self._send(scene):
                self._start_catching_up()
        except (BadToken, Forbidden) as error:
            self.dismiss(error)

    async def check(self) -> None:
        """Ask Redis whether this socket lacks anything, and send it."""
        news = await self._hub.read(self.match_id, self, self.version, self._mark)
        self.offer(Delivery(news, self._clock))
        if self._catching_up:
            await asyncio.wait([self._catching_up])

    def dismiss(self, error: ApiError) -> None:
        self._client.refuse(error)

    def _start_catching_up(self) -> None:
        if not self._stopped:
            self._catching_up = self._tasks.start(self._read_until_current())

    async def _read_until_current(self) -> None:
        asker.set(self.address)
        try:
            while not await self._send_page():
                pass
        except ApiError as error:
            self.dismiss(error)
        except Exception:
            log.exception("a socket could not catch up", extra={"match": self.match_id})
            self.dismiss(server_fault())
        finally:
            self._catching_up = None

    async def _send_page(self) -> bool:
        """Returns whether it was the last."""
        await self._outbox.make_room()
        try:
            news = await self._hub.read(self.match_id, self, self.version, self._mark)
        except (Unavailable, RateLimited):
            if not self._greeted:
                raise
            await asyncio.sleep(RETRY_SECONDS)
            return False
        scene = Scene(news.match, news.entries, self._clock.now())
        return self._send(scene, news.reset, news.more) and not news.more

    def _send(self, scene: Scene, reset: bool = False, more: bool = False) -> bool:
        """Send a state if this socket has anything to learn. False means: start from nothing."""
        match, encoding = scene.match, self._client.encoding
        seat = access.viewer(match, self.token)
        answered = 0 if seat is None else match.answered[seat]
        if answered < self._answered and not reset:
            # Redis has lost a private answer, which no mark covers. A foreign mark forces a reset.
            self._mark = "lost"
            return False
        if self._owed or reset or more:
            ack = None if more else self._owed_ack
            extras = present.extras(match, ack, more, reset, with_setup=not self._greeted)
            self._outbox.send(scene.frame(seat, encoding, extras))
            self._greeted = True
        elif scene.entries or answered != self._answered:
            self._outbox.send(scene.frame(seat, encoding))
        reached = scene.entries[-1] if more else match
        self.version, self._mark, self._answered = reached.version, reached.mark, answered
        if self._owed and not more:
            self._owed, self._owed_ack = False, None
            self._client.answered()
        return True
