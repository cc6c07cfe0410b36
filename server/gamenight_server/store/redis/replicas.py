"""How many replicas must have a write before anyone is told of it."""

import logging
import time
from collections.abc import Sequence
from typing import Any

from redis.exceptions import RedisError

from gamenight_server.settings import Risks
from gamenight_server.store import keys, scripts
from gamenight_server.store.redis.address import Server
from gamenight_server.store.redis.channel import Channel, Command
from gamenight_server.store.redis.survey import Survey

CONFIRM_MS = 1000
COUNT_MS = 500
# A replica that falls silent may just have been promoted, and then what it lacks is lost. So it is
# still waited for until the news of a failover would have come.
GRACE_SECONDS = 5

log = logging.getLogger(__name__)


class Replicas:
    """Those of one primary. All that answer are waited for, since any of them may succeed it."""

    def __init__(self, survey: Survey, primary: Server, risks: Risks) -> None:
        self.expected = survey.address.kind == "sentinel"  # or the primary has had a replica
        self.needed = 0
        self.partitions: Sequence[int] = ()  # of the primary's; two, where one may be migrating
        self._survey = survey
        self._primary = primary
        self._may_be_alone = risks.lone_primary or risks.data_loss
        self._answering = 0
        self._doubted = False
        self._noted = 0  # the number that Redis holds, for a node that starts later
        self._missed_at = 0.0  # when a replica was last found missing
        self._grace_ends_at = 0.0
        self._backed_at: float | None = None  # when the majority was first seen to hear it again
        self._new_until = 0.0

    @property
    def are_short(self) -> bool:
        return self._answering < self.needed

    def note_promotion(self) -> None:
        """The news of a failover has just named this primary, so there is none to wait for."""
        self._new_until = time.monotonic() + GRACE_SECONDS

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
        """Learn how many replicas nodes have waited for here, or on a primary before this one."""
        notes = await channel.ask_all(*(("GET", keys.replicated(each)) for each in self.partitions))
        self._noted = max(int(note) if isinstance(note, bytes) else 0 for note in notes)
        self.needed = max(self.needed, self._noted)
        self.expected |= self._noted > 0
        self._doubted = self.expected
        self._missed_at, self._backed_at = time.monotonic(), None

    async def count(self, channel: Channel) -> None:
        """`WAIT 0` is free, but counts a backup or a silent replica too. A write finds them out."""
        attached = await channel.ask("WAIT", 0, 0)
        if attached != self._answering or self._doubted:
            self._doubted = False
            wait = ("WAIT", max(attached, self.needed, int(self.expected)), COUNT_MS)
            self._found(_copies(await channel.ask_all(*self._writes(), wait)))
        enough = max(self._answering, int(self.expected and not self._may_be_alone))
        if enough >= self.needed or await self._may_do_with_fewer(channel):
            self.needed = enough
        if self._answering and self.needed != self._noted:
            self._noted = self.needed
            notes = (("SET", keys.replicated(each), self.needed) for each in self.partitions)
            await channel.ask_all(*notes)

    def _found(self, answering: int) -> None:
        if answering != self._answering:
            log.info("Redis's replicas have changed", extra={"answering": answering})
        if answering < self._answering:
            self._missed_at, self._backed_at = time.monotonic(), None
            self._grace_ends_at = self._missed_at + GRACE_SECONDS
        self._answering = answering
        self.expected |= answering > 0

    async def _may_do_with_fewer(self, channel: Channel) -> bool:
        """Not if it is the primary that is cut off: then the missing replica will succeed it."""
        is_alone = self._may_be_alone and not self._answering
        is_safe = is_alone or await self._is_still_primary(channel)
        return is_safe and time.monotonic() >= self._grace_ends_at

    async def _is_still_primary(self, channel: Channel) -> bool:
        """When a cut mends, voters can hear the old primary before they hear of its successor."""
        if not await self._survey.backs(self._primary, channel, since=self._missed_at):
            self._backed_at = None
            return False
        self._backed_at = self._backed_at or time.monotonic()
        if not self._survey.has_voters or self._backed_at < self._new_until:
            return True
        return time.monotonic() >= self._backed_at + GRACE_SECONDS

    def _writes(self) -> list[Command]:
        """`WAIT` covers only what came before its own connection's last write."""
        return [("EVAL", scripts.BEAT.source, 1, keys.beat(each)) for each in self.partitions]


def _copies(replies: list[Any]) -> int:
    *writes, copies = replies
    failed = isinstance(copies, RedisError) or all(isinstance(each, RedisError) for each in writes)
    return 0 if failed else int(copies)
