"""Which players are online. Each node keeps saying so of those who follow `/v1/me` through it."""

from collections.abc import Iterable, Sequence

from gamenight_server.match.persons import Person
from gamenight_server.store import keys, scripts
from gamenight_server.store.clock import Clock
from gamenight_server.store.redis.shards import Shards

BEAT_SECONDS = 2
LASTING_SECONDS = 5


class Presence:
    def __init__(self, shards: Shards, clock: Clock) -> None:
        self._shards = shards
        self._clock = clock

    async def note(self, people: Sequence[Person]) -> None:
        for bot, key in keys.ONLINE.items():
            if ids := [person.id for person in people if person.bot == bot]:
                now = self._clock.now()
                times = now, now + LASTING_SECONDS
                await self._shards.run(0, scripts.STAMP, [key], *times, *ids, shown=False)

    async def among(self, people: Sequence[Person]) -> set[str]:
        online: set[str] = set()
        for bot, key in keys.ONLINE.items():
            if ids := [person.id for person in people if person.bot == bot]:
                times = await self._shards.call(0, "ZMSCORE", key, *ids, shown=False)
                pairs = zip(ids, times, strict=True)
                online.update(
                    each for each, until in pairs if float(until or 0) > self._clock.now()
                )
        return online

    async def everybody(self, kinds: Iterable[bool]) -> list[str]:
        """The ids of bots, of people or of both, in order."""
        found: list[bytes] = []
        for bot in kinds:
            command = "ZRANGE", keys.ONLINE[bot], self._clock.now(), "+inf", "BYSCORE"
            found += await self._shards.call(0, *command, shown=False)
        return sorted(each.decode() for each in found)
