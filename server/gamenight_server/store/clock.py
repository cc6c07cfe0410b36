"""Redis's clock, so that all nodes agree on the time whatever their own clocks say."""

import time

from gamenight_server.store.redis.shards import Shards


class Clock:
    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def now(self) -> float:
        return self.at(time.monotonic())

    def at(self, monotonic: float) -> float:
        return (monotonic + self._offset) * 1e6 // 1 / 1e6  # to the microsecond; `round` is slow

    async def adjust(self, shards: Shards) -> None:
        """Move only as far as the round trip proves necessary, so that time doesn't jitter."""
        asked = time.monotonic()
        seconds, microseconds = await shards.call(0, "TIME", shown=False)
        told = int(seconds) + int(microseconds) / 1e6
        self._offset = min(max(self._offset, told - time.monotonic()), told - asked)
