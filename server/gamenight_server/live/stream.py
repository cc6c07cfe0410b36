"""One socket's place in a match: it is sent every event once, and in order."""

import asyncio
from typing import Protocol

from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.errors import ApiError, BadToken, Unavailable
from gamenight_protocol.requests import Hello
from gamenight_server.live.delivery import Delivery
from gamenight_server.live.hub import Hub
from gamenight_server.live.tasks import Tasks
from gamenight_server.match import access
from gamenight_server.match.present import Scene
from gamenight_server.store.clock import Clock
from gamenight_server.store.news import News

RETRY_SECONDS = 0.25


class Outbox(Protocol):
    """A socket's sending side. It holds little: what a slow reader lacks stays in the log."""

    encoding: Encoding

    @property
    def is_full(self) -> bool: ...

    def send(self, frame: bytes) -> None:
        """Queue a frame at once, or drop it if the socket is closed."""

    async def make_room(self) -> bool:
        """Wait until it isn't full. A reader that has stalled is closed, and this is False."""

    def refuse(self, error: ApiError) -> None:
        """Send an error, and close."""


class Stream:
    """Is sent each change as it happens, or else catches up from the log.

    Replies from Redis are handled in their order, so the last page of a catch-up is at least as
    new as anything that was offered, and ignored, meanwhile.
    """

    def __init__(
        self, match_id: str, hello: Hello, outbox: Outbox, hub: Hub, clock: Clock, tasks: Tasks
    ) -> None:
        self.match_id = match_id
        self.token = None if hello.token is None else access.digest(hello.token)
        self.version = hello.after
        self._mark = hello.mark
        self._answered = 0
        self._greeted = False
        self._owed_answer = True
        self._owed_ack: int | None = None
        self._catching_up: asyncio.Task[None] | None = None
        self._outbox = outbox
        self._hub = hub
        self._clock = clock
        self._tasks = tasks

    def offer(self, delivery: Delivery) -> None:
        if self._catching_up:
            return
        scene = delivery.scene_since(self._mark, self._clock)
        if scene is None or self._outbox.is_full:
            self._start_catching_up()
            return
        try:
            if not self._send(scene):
                self._start_catching_up()
        except BadToken as error:
            self.dismiss(error)

    async def answer(self, news: News, ack: int | None = None) -> None:
        """Send the state that answers one of this socket's frames."""
        self._owed_answer, self._owed_ack = True, ack
        self.offer(self._hub.delivery_of(news))
        await self._caught_up()

    async def greet(self) -> None:
        """Send the first state, and all that the hello asked for."""
        self._start_catching_up()
        await self._caught_up()

    async def check(self) -> None:
        """Ask Redis whether this socket lacks anything, and send it."""
        self.offer(Delivery(await self._hub.read(self.match_id, self, self.version, self._mark)))
        await self._caught_up()

    def dismiss(self, error: ApiError) -> None:
        self._outbox.refuse(error)

    def stop(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    def _start_catching_up(self) -> None:
        self._catching_up = self._tasks.start(self._read_until_current())

    async def _caught_up(self) -> None:
        if self._catching_up:
            await asyncio.wait([self._catching_up])

    async def _read_until_current(self) -> None:
        try:
            while await self._outbox.make_room():
                try:
                    news = await self._hub.read(self.match_id, self, self.version, self._mark)
                except Unavailable:
                    if not self._greeted:
                        raise
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
                scene = Scene(news.match, news.entries, self._clock.now())
                if self._send(scene, news.reset, news.more) and not news.more:
                    return
        except ApiError as error:
            self.dismiss(error)
        finally:
            self._catching_up = None

    def _send(self, scene: Scene, reset: bool = False, more: bool = False) -> bool:
        """Send a state if this socket has anything to learn. False means: start from nothing."""
        match, entries, outbox = scene.match, scene.entries, self._outbox
        seat = access.viewer(match, self.token)
        answered = 0 if seat is None else match.seats[seat].answered
        if answered < self._answered and not reset:
            # Redis has lost a private answer, which no mark covers. A foreign mark forces a reset.
            self._mark = "lost"
            return False
        if self._owed_answer or reset or more:
            ack = None if more else self._owed_ack
            state = scene.state(seat, ack, more, reset, with_setup=not self._greeted)
            outbox.send(encode(state, outbox.encoding))
        elif seat is None and entries:
            outbox.send(scene.for_spectators(outbox.encoding))
        elif entries or answered != self._answered:
            outbox.send(encode(scene.state(seat), outbox.encoding))
        reached = entries[-1] if more else match
        self.version, self._mark, self._answered = reached.version, reached.mark, answered
        self._greeted = True
        if not more:
            self._owed_answer, self._owed_ack = False, None
        return True
