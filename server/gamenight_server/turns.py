"""Shares something scarce between addresses."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gamenight_protocol.errors import RateLimited

RETRY_SECONDS = 2


class Turns:
    """A few places, which go to those who wait in rotation, however much each has queued.

    One address holds at most `each` of them, and is refused once `most_waiting` of its own wait.
    """

    def __init__(self, places: int, each: int, most_waiting: float, what: str) -> None:
        self._free = places
        self._each = each
        self._most_waiting = most_waiting
        self._what = what
        self._held: Counter[str] = Counter()
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}  # in the order of their turns

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        if len(self._waiting.get(address, ())) >= self._most_waiting:
            raise RateLimited(
                f"your address has {self._most_waiting:g} {self._what} waiting, which is the limit",
                retry_after=RETRY_SECONDS,
            )
        given: asyncio.Future[None] = asyncio.Future()
        self._waiting.setdefault(address, deque()).append(given)
        self._give_places()
        try:
            await given
            yield
        finally:
            if not given.cancelled():
                self._give_back(address)

    def _give_back(self, address: str) -> None:
        self._free += 1
        self._held[address] -= 1
        if not self._held[address]:
            del self._held[address]
        if address in self._waiting:
            self._waiting[address] = self._waiting.pop(address)
        self._give_places()

    def _give_places(self) -> None:
        while self._free:
            address = next((each for each in self._waiting if self._held[each] < self._each), None)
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
