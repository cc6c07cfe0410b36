"""The way to one Redis server, which all of a process's commands share.

Commands from one turn of the event loop go out as one pipeline, and so share one fsync and one wait
for the replicas. Replies are handed on in order, so a later answer is never older than an earlier
one; delivery relies on that.
"""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from redis.exceptions import ConnectionError, RedisError

from gamenight_protocol.errors import Unavailable
from gamenight_server.settings import Risks
from gamenight_server.store import keys, scripts
from gamenight_server.store.formats import Unreadable
from gamenight_server.store.redis import checkup
from gamenight_server.store.redis.address import FAILURES, Server, name_of
from gamenight_server.store.redis.channel import Channel, Command
from gamenight_server.store.redis.replicas import Replicas
from gamenight_server.store.redis.survey import Survey
from gamenight_server.store.redis.troubles import Troubles

Receiver = Callable[[Any], None] | asyncio.Future[Any]
Call = tuple[Command, Receiver]

RECONNECT_SECONDS = 0.2
LOOK_SECONDS = 1
# While commands come together, pipelines leave this far apart, so that more share each fsync and
# each waking of this process. A command that comes alone never waits.
GATHER_SECONDS = 0.003

DENIED = re.compile("^NOPERM|ACL failure in script|user executing the script can't")
NO_COPY = RedisError(
    "a replica didn't confirm a write, so play waits: bring a replica back or, to play on with "
    "none, pass --allow-lone-primary"
)

log = logging.getLogger(__name__)


class Link:
    """A receiver gets a value or `Unavailable`. A command that may have run is never sent again."""

    def __init__(self, survey: Survey, server: Server, risks: Risks, troubles: Troubles) -> None:
        self.replicas = Replicas(survey, server, risks)
        self.failed_at = time.monotonic()  # what came before the start is unknown
        self.tells_memory = True
        self._address = survey.address
        self._server = server
        self._risks = risks
        self._troubles = troubles
        self._loop = asyncio.get_running_loop()
        self._channel: Channel | None = None
        self._down = False  # if so, commands fail at once instead of queueing
        self._waiting: list[Call] = []
        self._to_confirm = False
        self._sent: list[Call] = []
        self._leaving = False  # a pipeline is about to leave, or hasn't been answered
        self._next_at = 0.0
        self._task = asyncio.create_task(self._stay_connected())

    def send(self, command: Command, receiver: Receiver, shown: bool = True) -> None:
        """A reply that may be `shown` to a client waits until the replicas have all behind it."""
        if self._down:
            self._loop.call_soon(self._fail, [(command, receiver)], ConnectionError())
            return
        self._waiting.append((command, receiver))
        self._to_confirm |= shown
        if not self._leaving:
            self._plan_pipeline()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._go_down()

    def _plan_pipeline(self) -> None:
        self._leaving = True
        # At the soonest in the next turn of the loop, and so after all that the last one woke.
        self._loop.call_later(max(0, self._next_at - time.monotonic()), self._send_pipeline)

    def _send_pipeline(self) -> None:
        if self._sent:
            return
        if self._channel is None or self._channel.lost.done() or not self._waiting:
            self._leaving = False
            return
        ending = self.replicas.confirmation() if self._to_confirm and self.replicas.needed else []
        self._sent, self._waiting, self._to_confirm = self._waiting, [], False
        self._next_at = time.monotonic() + GATHER_SECONDS if len(self._sent) > 1 else 0
        commands = [command for command, _ in self._sent]
        self._channel.exchange(commands + ending, partial(self._replied, ending))

    def _replied(self, ending: list[Command], replies: list[Any]) -> None:
        calls, self._sent, self._leaving = self._sent, [], False
        if ending and not self.replicas.confirm(ending, replies[len(calls) :]):
            calls, self._waiting = calls + self._waiting, []
            self._fail(calls, NO_COPY)
            return
        answers: list[tuple[Receiver, Any]] = []
        for (command, receiver), reply in zip(calls, replies, strict=False):
            if not isinstance(reply, RedisError):
                answers.append((receiver, reply))
            elif str(reply).startswith("NOSCRIPT"):  # so it has not run
                self.send(("EVAL", scripts.SOURCES[command[1]], *command[2:]), receiver)
            else:
                answers.append((receiver, self._refusal(reply)))
        self._hand_on(answers)
        if self._waiting and not self._leaving:
            self._plan_pipeline()

    def _hand_on(self, answers: list[tuple[Receiver, Any]]) -> None:
        """A task wakes a turn after its future is set, and no callback may overtake it."""
        woken = False
        for receiver, reply in answers:
            if isinstance(receiver, asyncio.Future):
                if not receiver.cancelled():
                    receiver.set_result(reply)
                    woken = True
            elif woken:
                self._loop.call_soon(receiver, reply)
            else:
                try:
                    receiver(reply)
                except Exception:
                    log.exception("a reply from Redis could not be acted on")

    def _fail(self, calls: list[Call], error: RedisError) -> None:
        self._hand_on([(receiver, self._refusal(error)) for _, receiver in calls])

    def _refusal(self, error: RedisError) -> Unavailable:
        if "WRONGTYPE" in str(error):
            return Unreadable("one of its keys holds something else")
        self.failed_at = time.monotonic()
        self._troubles.wake.set()
        if not isinstance(error, ConnectionError):
            self._troubles.note("Redis refused a command", error)
        if str(error).startswith("READONLY") and self._channel:
            self._channel.close("it has become a replica")  # its name may lead to the new primary
        elif DENIED.search(str(error)) and self._channel:
            self._channel.close("its ACL has changed")  # the checkup will name the right
        trouble = "is full" if str(error).startswith("OOM") else "is not available"
        return Unavailable(f"the match store {trouble}: send this again shortly", retry_after=1)

    def _go_down(self) -> None:
        calls, self._sent, self._waiting = self._sent + self._waiting, [], []
        self._down, self._leaving, self.failed_at = True, False, time.monotonic()
        self._troubles.wake.set()
        self._fail(calls, ConnectionError())

    async def _stay_connected(self) -> None:
        about, last_cause = {"server": name_of(self._server)}, ""
        while True:
            try:
                await self._connect_and_watch()
            except Exception as error:
                cause, a_bug = str(error) or "no answer in time", not isinstance(error, FAILURES)
                lasting = a_bug or isinstance(error, checkup.Unfit)
                if not self._down or (lasting and cause != last_cause):
                    log.warning("lost Redis", extra=about | {"cause": cause}, exc_info=a_bug)
                last_cause = cause
                self._go_down()
                await asyncio.sleep(RECONNECT_SECONDS)

    async def _connect_and_watch(self) -> None:
        """Returns if Redis hangs up with nothing under way, which needn't cost a request."""
        details = self._address.connection(self._server)
        # Counting replicas can block a connection, so the watch has one of its own.
        with closing(await Channel.open(details)) as watch:
            remarks = await checkup.examine(watch, self._address.kind, self.replicas, self._risks)
            self.tells_memory = checkup.HIDDEN_MEMORY not in remarks
            with closing(await Channel.open(details)) as channel:
                self._come_up(channel)
                looking = asyncio.create_task(self._keep_looking(watch, channel))
                try:
                    cause = await asyncio.shield(channel.lost)
                finally:
                    looking.cancel()
                if self._sent or watch.lost.done():
                    raise ConnectionError(cause)

    def _come_up(self, channel: Channel) -> None:
        if self._down:
            log.info("Redis is back", extra={"server": name_of(self._server)})
            self.failed_at = time.monotonic()
        if self._down or self._channel:
            self._troubles.reconnect()
        self._channel, self._down = channel, False
        self._plan_pipeline()

    async def _keep_looking(self, watch: Channel, channel: Channel) -> None:
        """An idle node must know of an outage too, or it would let a clock run through one."""
        writable = ("EVAL", scripts.WRITABLE.source, 1, keys.due(self.replicas.partitions[0]))
        try:
            while True:
                await asyncio.sleep(LOOK_SECONDS)
                await self.replicas.count(watch)
                (reply,) = await watch.ask_all(writable)
                if isinstance(reply, RedisError):
                    self._refusal(reply)
                elif self.replicas.are_short:
                    self._refusal(NO_COPY)
        except Exception as error:
            channel.close(str(error))
