"""Shares something scarce between addresses."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

from gamenight_protocol.errors import RateLimited
from gamenight_server.tester import TESTER

RETRY_SECONDS = 2
HALF_LIFE = 2  # seconds in which half of what an address has used is forgotten
TRIFLE = 0.001  # seconds of use that aren't worth remembering
LONGEST_REST = 1  # seconds, since a turn may be long only because Redis is slow

# The address for which work is being done, for what is too far from a request to be told.
asker = ContextVar("asker", default="")


class Turns:
    """A few places. The next goes to the address that has used them least of late, however much
    each has queued, so a light user waits for no round of the heavy ones.

    One address holds at most `each` of them, and is refused once `most_waiting` of its own wait.
    After a turn it waits `rest` times as long as that took, while others may have the place.
    A load test stands for many addresses, so it may hold all but one address's share.
    """

    def __init__(
        self, places: int, each: int, most_waiting: float, what: str, rest: float = 0
    ) -> None:
        self._rest = rest
        self._free = places
        self._each = each
        self._for_a_test = max(each, places - each)
        self._most_waiting = most_waiting
        self._what = what
        self._held: Counter[str] = Counter()
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}  # among equals, the first goes
        self._used: dict[str, float] = {}  # seconds
        self._faded_at = time.monotonic()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        if len(self._waiting.get(address, ())) >= self._most_waiting and address != TESTER:
            raise RateLimited(
                f"your address has {self._most_waiting:g} {self._what} waiting, which is the limit",
                retry_after=RETRY_SECONDS,
            )
        given: asyncio.Future[None] = asyncio.Future()
        self._waiting.setdefault(address, deque()).append(given)
        self._give_places()
        began = None
        try:
            await given
            began = time.monotonic()
            yield
        finally:
            if given.cancelled():
                self._leave_line(address, given)
            else:
                self._give_back(address, time.monotonic() - began if began else 0)

    def _leave_line(self, address: str, given: asyncio.Future[None]) -> None:
        line = self._waiting.get(address)
        if line and given in line:
            line.remove(given)
            if not line:
                del self._waiting[address]

    def _give_back(self, address: str, seconds: float) -> None:
        self._free += 1
        self._fade()
        self._used[address] = self._used.get(address, 0) + seconds
        if self._rest and address not in ("", TESTER):
            rest = min(self._rest * seconds, LONGEST_REST)
            asyncio.get_running_loop().call_later(rest, self._release, address)
            self._give_places()
        else:
            self._release(address)

    def _release(self, address: str) -> None:
        self._held[address] -= 1
        if not self._held[address]:
            del self._held[address]
        self._give_places()

    def _fade(self) -> None:
        now = time.monotonic()
        if now - self._faded_at > HALF_LIFE:
            kept, self._faded_at = 0.5 ** ((now - self._faded_at) / HALF_LIFE), now
            self._used = {each: kept * used for each, used in self._used.items() if used > TRIFLE}

    def _give_places(self) -> None:
        while self._free:
            able = (each for each in self._waiting if self._has_room(each))
            address = min(able, key=self._claim, default=None)
            if address is None:
                return
            line = self._waiting.pop(address)
            given = line.popleft()
            if line:
                self._waiting[address] = line
            if not given.cancelled():
                self._free -= 1
                self._held[address] += 1
                given.set_result(None)

    def _has_room(self, address: str) -> bool:
        return self._held[address] < (self._for_a_test if address == TESTER else self._each)

    def _claim(self, address: str) -> tuple[int, float]:
        return self._held[address], self._used.get(address, 0)
