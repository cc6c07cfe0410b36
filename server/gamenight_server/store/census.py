"""Counts the matches in play, at no cost to a move.

A process counts those whose latest revision is its own. So each match is counted by one process,
however many serve it, and the counts of all workers and nodes can be summed.
"""

import asyncio
from collections import Counter, defaultdict
from typing import NamedTuple

from gamenight_server.store import keys
from gamenight_server.store.matches import Matches

CENSUS_SECONDS = 5  # less than the cache keeps a match for
LIVE_SECONDS = 300  # without a move, after which a match no longer counts


class Sighting(NamedTuple):
    game: str
    moved_at: float


class Census:
    def __init__(self, matches: Matches, signature: bytes) -> None:
        self._matches = matches
        self._signature = signature
        self._seen: dict[str, Sighting] = {}

    async def take(self, now: float) -> Counter[str]:
        """By game."""
        self._look_through_cache(now)
        by_partition: defaultdict[int, list[str]] = defaultdict(list)
        for match_id in self._seen:
            by_partition[keys.partition_of(match_id)].append(match_id)
        await asyncio.gather(*map(self._keep_our_own, by_partition, by_partition.values()))
        return Counter(each.game for each in self._seen.values())

    def _look_through_cache(self, now: float) -> None:
        seen = self._seen
        for saved in self._matches.cache:
            match = saved.match
            if match.status == "playing" and saved.revision.startswith(self._signature):
                seen[match.id] = Sighting(match.game.id, match.asked_at)
            else:
                seen.pop(match.id, None)
        self._seen = {key: each for key, each in seen.items() if now - each.moved_at < LIVE_SECONDS}

    async def _keep_our_own(self, partition: int, match_ids: list[str]) -> None:
        revisions = await self._matches.revisions(partition, match_ids)
        for match_id, revision in zip(match_ids, revisions, strict=True):
            if not revision.startswith(self._signature):
                self._seen.pop(match_id, None)
