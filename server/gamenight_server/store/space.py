"""Keeps Redis's memory for the moves of running matches, and shares the rest between addresses.

Each address has an account in Redis of the bytes that it has stored and that have yet to expire.
A node adds to it in arrears, so that no move waits for it.
"""

import asyncio
import math
import time
from collections import Counter
from typing import NamedTuple

from gamenight_protocol.errors import RateLimited, Unavailable
from gamenight_server.settings import Settings
from gamenight_server.store import keys, scripts
from gamenight_server.store.clock import Clock
from gamenight_server.store.redis import checkup
from gamenight_server.store.redis.shards import Shards
from gamenight_server.tester import TESTER

CROWDED = 0.8  # of `maxmemory`; the rest is room for running matches to finish
ASSUMED_BYTES = 1 << 30  # for a Redis with no `maxmemory`, or one that hides it
OVERDRAFT = 2  # shares that an address may reach by playing on in matches that it has begun
PERIODS = 8  # into which an account divides the time for which matches are kept
SETTLE_SECONDS = 1
SMALL_BYTES, SMALL_SECONDS = 32 * 1024, 30  # a small sum may wait longer to be added


class Memory(NamedTuple):
    crowded: bool
    asked_at: float


class Space:
    def __init__(self, shards: Shards, clock: Clock, settings: Settings) -> None:
        self._shards = shards
        self._clock = clock
        self._period = settings.keep_seconds / PERIODS
        self._percent = settings.limits.store_percent_per_address
        self._shared = settings.rate_limits
        self._share = ASSUMED_BYTES * self._percent / 100
        self._memory: dict[int, Memory] = {}  # by partition
        self._unsettled: Counter[str] = Counter()
        self._overdrawn: set[str] = set()
        self._all_settled_at = time.monotonic()

    def charge(self, address: str, size: int) -> None:
        if self._shared and address:
            self._unsettled[address] += size

    def require_for_play(self, address: str) -> None:
        """A move is refused only to an address that has gone on far past its share."""
        if address in self._overdrawn:
            raise self._used_up()

    async def require(self, partition: int, address: str) -> None:
        """Room for what can wait: a new match, a seat or a line of chat."""
        if await self._is_crowded(partition):
            raise Unavailable(
                "the match store is nearly full, so new matches, seats and chat must wait; "
                "running matches go on",
                retry_after=30,
            )
        if self._shared and await self._settle(address) > self._share:
            raise self._used_up()

    async def has_to_spare(self, partition: int, address: str) -> bool:
        """Whether there is room for a match that nobody is playing in to go on."""
        memory = self._memory.get(partition)
        if memory is None or time.monotonic() - memory.asked_at > SETTLE_SECONDS:
            return not await self._is_crowded(partition) and address not in self._overdrawn
        return not memory.crowded and address not in self._overdrawn

    async def settle(self) -> None:
        """Add to the accounts what is worth a command, and now and then all the rest."""
        due = {address for address, size in self._unsettled.items() if size > SMALL_BYTES}
        if time.monotonic() - self._all_settled_at > SMALL_SECONDS:
            self._all_settled_at = time.monotonic()
            due = self._unsettled.keys() | self._overdrawn
        if due and not self._memory:
            await self._is_crowded(0)
        await asyncio.gather(*map(self._settle, due))

    async def _settle(self, address: str) -> int:
        if address == TESTER:
            self._unsettled.pop(address, 0)
            return 0
        partition, key = keys.share(address)
        period = int(self._clock.now() // self._period)
        lasting = math.ceil((PERIODS + 1) * self._period * 1000)
        arguments = self._unsettled.pop(address, 0), period, period - PERIODS, lasting
        stored: int = await self._shards.run(
            partition, scripts.SHARE, [key], *arguments, shown=False
        )
        if stored > OVERDRAFT * self._share:
            self._overdrawn.add(address)
        else:
            self._overdrawn.discard(address)
        return stored

    async def _is_crowded(self, partition: int) -> bool:
        info = {}
        if self._shards.tells_memory(partition):
            info = checkup.fields(await self._shards.call(partition, "INFO", "memory", shown=False))
        most = int(info.get("maxmemory", 0))
        used = int(info.get("used_memory", 0)) - int(info.get("mem_not_counted_for_evict", 0))
        servers = len(set(self._shards.servers)) or 1
        self._share = (most or ASSUMED_BYTES) * servers * self._percent / 100
        self._memory[partition] = Memory(0 < CROWDED * most < used, time.monotonic())
        return self._memory[partition].crowded

    def _used_up(self) -> RateLimited:
        return RateLimited(
            f"your address has stored its share of this server's matches, "
            f"{self._share / 2**20:.3g} MiB: there is room again as they expire",
            retry_after=math.ceil(min(self._period, 3600)),
        )
