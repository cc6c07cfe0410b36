"""Counts what each address, seat and socket uses, and refuses what is past a limit."""

import math
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from gamenight_protocol.errors import RateLimited, Unavailable
from gamenight_server.settings import Settings
from gamenight_server.tester import TESTER

BURST_SECONDS = 10  # how much of a limit per second may be saved up
CROWD_RETRY_SECONDS = 5
GUESSES_PER_MINUTE = 10  # at the operator's key


class Rate:
    """Allows a burst of `count`, and pays it off over `seconds`."""

    def __init__(self, count: float, seconds: float, what: str) -> None:
        self._cost = seconds / count
        self._credit = max(seconds, self._cost)
        self._what = what
        self._paid_off_at: dict[Hashable, float] = {}

    def spend(self, who: Hashable, amount: float = 1) -> None:
        if not self._cost:
            return
        now = time.monotonic()
        debt = max(0, self._paid_off_at.get(who, now) - now) + amount * self._cost
        if debt > self._credit:
            if TESTER in (who if isinstance(who, tuple) else (who,)):
                return
            wait = math.ceil((debt - self._credit) * 1000) / 1000
            raise RateLimited(f"too many {self._what}: wait {wait:g} s", retry_after=wait)
        self._paid_off_at[who] = now + debt

    def delay(self, who: Hashable, amount: float) -> float:
        """Spend what can't be refused, and say how long to wait before any more."""
        if not self._cost or not amount or who == TESTER:
            return 0
        now = time.monotonic()
        self._paid_off_at[who] = max(self._paid_off_at.get(who, now), now) + amount * self._cost
        return max(0, self._paid_off_at[who] - now - self._credit)

    def forget_the_idle(self) -> None:
        now = time.monotonic()
        self._paid_off_at = {who: at for who, at in self._paid_off_at.items() if at > now}


class Limiter:
    def __init__(self, settings: Settings) -> None:
        limits = self._limits = settings.limits
        scale = 1 if settings.rate_limits else math.inf
        burst = scale * BURST_SECONDS
        here = "from your address"
        self.requests = Rate(burst * limits.requests_per_second, BURST_SECONDS, f"requests {here}")
        self.frames = Rate(burst * limits.frames_per_second, BURST_SECONDS, "frames on this socket")
        self.matches = Rate(scale * limits.matches_per_minute, 60, f"new matches {here}")
        self.advice = Rate(scale * limits.advice_per_minute, 60, f"requests for advice {here}")
        self.chats = Rate(scale * limits.chats_per_minute, 60, "lines of chat")
        self.joins = Rate(scale * limits.joins_per_minute, 60, f"joins of this match {here}")
        self.sign_ups = Rate(scale * limits.sign_ups_per_hour, 3600, f"new players and keys {here}")
        self.codes = Rate(scale * limits.codes_per_minute, 60, f"codes {here}")
        self.guesses = Rate(GUESSES_PER_MINUTE, 60, f"wrong keys {here}")  # never lifted
        self.noise = Rate(burst * limits.requests_per_second, BURST_SECONDS, "idle frames")
        self._most_unread = scale * limits.unread_mb_per_address * 2**20
        self._unread: Counter[str] = Counter()
        self._most_connections = scale * limits.connections_per_address
        self._connections: Counter[str] = Counter()
        self._per_address = scale * limits.watchers_per_address
        self._watchers: Counter[str] = Counter()
        self._total = 0

    def has_room_for(self, address: str) -> bool:
        return (
            self._watchers[address] < self._per_address or address == TESTER
        ) and self._total < self._limits.watchers_per_node

    @contextmanager
    def watching(self, address: str) -> Iterator[None]:
        """Hold a place for a socket or a long poll."""
        if self._watchers[address] >= self._per_address and address != TESTER:
            raise RateLimited(
                f"your address has {self._watchers[address]} sockets and polls open, "
                "which is the limit",
                retry_after=CROWD_RETRY_SECONDS,
            )
        if self._total >= self._limits.watchers_per_node:
            raise Unavailable(
                "this server has no room for more sockets or polls", retry_after=CROWD_RETRY_SECONDS
            )
        self._watchers[address] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._watchers[address] -= 1
            if not self._watchers[address]:
                del self._watchers[address]

    @contextmanager
    def unread(self, address: str, size: int, may_be_saved: bool) -> Iterator[None]:
        """Count a large answer for as long as it is held for its client."""
        if self._unread[address] > self._most_unread and address != TESTER:
            # Any other refusal of a move would say that the move, which is saved, was not.
            raise (Unavailable if may_be_saved else RateLimited)(
                "your address has yet to read the answers that it has asked for", retry_after=1
            )
        self._unread[address] += size
        try:
            yield
        finally:
            self._unread[address] -= size
            if not self._unread[address]:
                del self._unread[address]

    @contextmanager
    def connected(self, address: str) -> Iterator[None]:
        """Hold a place for an HTTP connection, however little it asks."""
        if address and self._connections[address] >= self._most_connections:
            raise RateLimited(
                f"your address has {self._connections[address]} connections, which is the limit",
                retry_after=CROWD_RETRY_SECONDS,
            )
        self._connections[address] += 1
        try:
            yield
        finally:
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def admit_spectator(self, audience: int) -> None:
        """Only spectators are turned away, so that a crowd can't lock the players out."""
        if audience >= self._limits.watchers_per_match:
            raise RateLimited(
                f"this match has {audience} watchers, which is the limit",
                retry_after=CROWD_RETRY_SECONDS,
            )

    async def forget_the_idle(self) -> None:
        for rate in vars(self).values():
            if isinstance(rate, Rate):
                rate.forget_the_idle()
