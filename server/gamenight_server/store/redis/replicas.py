"""How many replicas must have a write before anyone is told of it."""

import logging
import time
from collections.abc import Sequence
from typing import Any

from redis.exceptions import RedisError

from gamenight_server.store import keys, scripts
from gamenight_server.store.redis.channel import Channel, Command

CONFIRM_MS = 1000
COUNT_MS = 500
# A replica that falls silent may just have been promoted, and then what it lacks is lost. So it is
# still waited for until the news of a failover would have come.
GRACE_SECONDS = 5

log = logging.getLogger(__name__)


class Replicas:
    """Those of one primary. All that answer are waited for, since any of them may succeed it."""

    def __init__(self, expected: bool, may_be_alone: bool) -> None:
        self.expected = expected  # whether the primary has had one, and so may be failed over
        self.needed = 0
        self.partitions: Sequence[int] = ()  # of the primary's; two, where one may be migrating
        self._may_be_alone = may_be_alone
        self._answering = 0
        self._doubted = False
        self._counted_at: dict[int, float] = {}

    @property
    def are_short(self) -> bool:
        return self._answering < self.needed

    def confirmation(self) -> list[Command]:
        """The end of a pipeline, whose replies `confirm` all that the pipeline wrote and read."""
        return [*self._writes(), ("WAIT", self.needed, CONFIRM_MS)]

    def confirm(self, asked: list[Command], replies: list[Any]) -> bool:
        needed = asked[-1][1]
        assert isinstance(needed, int)
        confirmed = _copies(replies) >= needed
        self._doubted |= not confirmed
        return confirmed

    async def recall(self, channel: Channel) -> None:
        """Learn whether any node has ever seen a replica here, or on a primary before this one."""
        notes = await channel.ask_all(*(("GET", keys.replicated(each)) for each in self.partitions))
        self.expected |= any(isinstance(note, bytes) for note in notes)
        self._doubted = self.expected

    async def count(self, channel: Channel) -> None:
        """`WAIT 0` is free, but counts a backup or a silent replica too. A write finds them out."""
        attached = await channel.ask("WAIT", 0, 0)
        if attached != self._answering or self._doubted:
            self._doubted = False
            wait = ("WAIT", max(attached, self.needed, int(self.expected)), COUNT_MS)
            await self._note(channel, _copies(await channel.ask_all(*self._writes(), wait)))
        now = self._counted_at[self._answering] = time.monotonic()
        lately = max(count for count, at in self._counted_at.items() if now - at < GRACE_SECONDS)
        self.needed = max(lately, int(self.expected and not self._may_be_alone))

    async def _note(self, channel: Channel, answering: int) -> None:
        if answering != self._answering:
            log.info("Redis's replicas have changed", extra={"answering": answering})
        self._answering = answering
        if answering:
            self.expected = True
            await channel.ask_all(*(("SET", keys.replicated(each), 1) for each in self.partitions))

    def _writes(self) -> list[Command]:
        """`WAIT` covers only what came before its own connection's last write."""
        return [("EVAL", scripts.BEAT.source, 1, keys.beat(each)) for each in self.partitions]


def _copies(replies: list[Any]) -> int:
    *writes, copies = replies
    failed = isinstance(copies, RedisError) or all(isinstance(each, RedisError) for each in writes)
    return 0 if failed else int(copies)
