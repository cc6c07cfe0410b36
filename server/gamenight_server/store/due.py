"""Finds the matches whose due time has passed, without asking a quiet partition again and again.

A node remembers each partition's earliest due time. A commit may set an earlier one, so the
committing node first stirs the partition, which has every node sweep it for the next few seconds.
"""

import asyncio
import itertools
import math
import random
from contextlib import suppress

from gamenight_protocol.errors import Unavailable
from gamenight_server.store import keys, scripts
from gamenight_server.store.clock import Clock
from gamenight_server.store.news import Saved
from gamenight_server.store.redis.shards import Shards

HEAD_START = 0.25  # seconds that a timer has before the sweep steps in
LEASE = 2  # seconds, at least, for which other nodes leave a swept match alone
MOST = 50  # matches from one partition at a time
STIR_SECONDS = 2  # between a node's stirs of one partition; each lasts twice as long
ROUND_SWEEPS = 20  # between looks at one more partition, in case a stir was lost


class DueTimes:
    def __init__(self, shards: Shards, clock: Clock) -> None:
        self.stirred: set[int] = set()  # the partitions, at the last sweep
        self._shards = shards
        self._clock = clock
        self._earliest = [0.0] * keys.PARTITIONS
        self._stirred_at = [0.0] * keys.PARTITIONS
        self._swept_at = 0.0
        self._sweeps = itertools.count()

    def stir(self, partition: int, now: float) -> None:
        if now - self._stirred_at[partition] > STIR_SECONDS:
            self._stirred_at[partition] = now
            lasting = now + 2 * STIR_SECONDS, 2000 * STIR_SECONDS
            command = ("EVALSHA", scripts.STIR.sha, 1, keys.STIRRED, partition, *lasting)
            self._shards.send(0, command, lambda _: None, shown=False)

    def forget(self) -> None:
        """Sweep every partition next, as after an outage, when stirs may have been missed."""
        self._earliest = [0.0] * keys.PARTITIONS

    async def take_overdue(self) -> list[str]:
        """The ids of overdue matches, which other nodes then leave alone for a while."""
        stirred = self.stirred = await self._stirred()
        rounds, step = divmod(next(self._sweeps), ROUND_SWEEPS)
        if not step:
            stirred.add(rounds % keys.PARTITIONS)
        now = self._clock.now()
        partitions = [
            partition
            for partition, earliest in enumerate(self._earliest)
            if partition in stirred or earliest < now - HEAD_START
        ]
        taken = await asyncio.gather(*(self._take(partition, now) for partition in partitions))
        return list(itertools.chain(*taken))

    async def postpone(self, saved: Saved, seconds: float) -> None:
        """Unless the match has changed since."""
        match_id, due = saved.match.id, self._clock.now() + seconds
        partition = keys.partition_of(match_id)
        touched = [keys.head(match_id), keys.due(partition)]
        await self._shards.run(partition, scripts.POSTPONE, touched, match_id, saved.revision, due)

    async def _stirred(self) -> set[int]:
        now = self._clock.now()
        with suppress(Unavailable):
            command = ("ZRANGE", keys.STIRRED, now, "+inf", "BYSCORE")
            stirred = await self._shards.call(0, *command, shown=False)
            unbroken = self._clock.now() - self._swept_at < STIR_SECONDS
            self._swept_at = now
            if unbroken:
                return set(map(int, stirred))
        return set(range(keys.PARTITIONS))

    async def _take(self, partition: int, now: float) -> list[str]:
        self._earliest[partition] = 0  # until Redis has answered
        # Leases vary, or a node that can't read a match might be the first to it every time.
        arguments = now - HEAD_START, now + LEASE + random.random(), MOST
        try:
            ids, earliest = await self._shards.run(
                partition, scripts.TAKE_OVERDUE, [keys.due(partition)], *arguments, shown=False
            )
        except Unavailable:
            return []
        self._earliest[partition] = float(earliest or math.inf)
        return [match_id.decode() for match_id in ids]
