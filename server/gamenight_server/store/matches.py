"""Reads and commits matches."""

import itertools
import secrets
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from gamenight_protocol.errors import NotFound
from gamenight_server.match.marks import version_of
from gamenight_server.match.model import Change, Entry, Match
from gamenight_server.store import formats, keys, lobby, scripts
from gamenight_server.store.cache import Cache
from gamenight_server.store.clock import Clock
from gamenight_server.store.news import News, Saved
from gamenight_server.store.redis.shards import Shards

PAGE = 500  # versions in one read


class Swap(Struct, frozen=True):
    """A key in the match's partition that is set with a commit, if it still holds `expected`."""

    key: str
    expected: str  # empty if there was no such key
    value: str
    seconds: int


class SwapLost(Exception):
    """Somebody else set a swap's key first, so nothing was saved."""


class Matches:
    def __init__(self, shards: Shards, clock: Clock, keep_seconds: float) -> None:
        self.cache = Cache()
        self.signature = secrets.token_urlsafe(9).encode()  # starts this process's revisions
        self._writes = itertools.count()
        self._shards = shards
        self._clock = clock
        self._keep_seconds = keep_seconds

    async def read(self, match_id: str, after: int | None = None, mark: str | None = None) -> News:
        """The match as it is now, with a page of the entries `after` a version.

        If `after` or `mark` isn't in the match's history, the page is from the start instead.
        """
        marked = None if mark is None else version_of(mark)
        saved, marked_entry, entries = await self._fetch(match_id, after, marked)
        foreign = mark is not None and (marked_entry is None or marked_entry.mark != mark)
        if foreign or (after or 0) > saved.match.version:
            saved, _, entries = await self._fetch(match_id, after=0)
            return News(saved.match, saved.revision, entries, reset=True)
        base = mark if after is not None and marked == after else None
        return News(saved.match, saved.revision, entries, base)

    async def remembers(self, match: Match, mark: str) -> bool:
        """Whether a mark is part of this match's history."""
        if mark == match.mark:
            return True
        marked = version_of(mark)
        if marked is None or marked >= match.version:
            return False
        _, entry, _ = await self._fetch(match.id, marked=marked)
        return entry is not None and entry.mark == mark

    async def log(self, match: Match) -> list[Entry]:
        """Every entry from version 1, a page at a time so that nothing else is held up."""
        entries: list[Entry] = []
        for after in range(0, match.version, PAGE):
            entries += (await self._fetch(match.id, after))[2]
        return entries

    async def _fetch(
        self, match_id: str, after: int | None = None, marked: int | None = None
    ) -> tuple[Saved, Entry | None, list[Entry]]:
        cached = self.cache.get(match_id)
        reply = await self._shards.run(
            keys.partition_of(match_id),
            scripts.READ,
            keys.of_match(match_id),
            cached.revision if cached else "",
            "" if marked is None else marked,
            *(("", "") if after is None else (after + 1, after + PAGE)),
        )
        if reply is None:
            self.cache.drop(match_id)
            raise keys.no_such_match()
        revision, state, marked_entry, entries = reply
        saved = cached if cached and not state else Saved(formats.read_match(state), revision)
        self.cache.put(saved)
        entry = formats.read_entry(marked_entry, saved.match) if marked_entry else None
        return saved, entry, [formats.read_entry(each, saved.match) for each in entries]

    async def commit(
        self,
        old: Saved | None,
        change: Change,
        swaps: Sequence[Swap],
        due: float | None,
        listening: bool,
    ) -> News | None:
        """Save a change to `old`, or a new match. Returns None if another write came first.

        `due` is when its next chore is. `listening` says whether this process is among the
        match's subscribers.
        """
        match = change.match
        partition = keys.partition_of(match.id)
        revision = b"%s%x" % (self.signature, next(self._writes))
        extra_keys, extras = _extras(old.match if old else None, match, swaps)
        outcome = await self._shards.run(
            partition,
            scripts.COMMIT,
            (*keys.of_match(match.id), keys.due(partition), *extra_keys),
            match.id,
            old.revision if old else "",
            revision,
            formats.write(match),
            int(self._keep_seconds * 1000),
            self._look_at(match, due),
            int(listening),
            extras,
            *map(formats.write, change.entries),
        )
        if outcome == b"taken":
            raise SwapLost
        if outcome == b"conflict":
            return None
        self.cache.put(Saved(match, revision))
        return News(match, revision, change.entries, old.match.mark if old else None)

    def _look_at(self, match: Match, due: float | None) -> float | str:
        """When the sweep must look at a match: for a chore, or to take it out of the indexes."""
        if due is None and not match.settings.public:
            return ""
        expiry = self._clock.now() + self._keep_seconds
        return expiry if due is None else min(due, expiry)

    async def swapped(self, partition: int, key: str) -> str:
        """What a `Swap` has set a key to, or the empty string."""
        value: bytes | None = await self._shards.call(partition, "GET", key)
        return (value or b"").decode()

    async def revisions(self, partition: int, match_ids: Sequence[str]) -> list[bytes | None]:
        revisions: list[bytes | None] = await self._shards.call(
            partition, "MGET", *map(keys.revision, match_ids)
        )
        return revisions

    async def take_overdue(self, partition: int, by: float, lease: float, most: int) -> list[str]:
        """Matches that are overdue `by` so many seconds, which others then leave for a `lease`."""
        now = self._clock.now()
        ids = await self._shards.run(
            partition, scripts.TAKE_OVERDUE, [keys.due(partition)], now - by, now + lease, most
        )
        return [match_id.decode() for match_id in ids]

    async def read_or_forget(self, match_id: str) -> Match | None:
        """A match that an index names, unless it is unreadable here, or expired and so dropped."""
        try:
            return (await self.read(match_id)).match
        except formats.Unreadable:
            return None
        except NotFound:
            partition = keys.partition_of(match_id)
            indexes = [keys.due(partition), *lobby.every_index(partition)]
            state_key = keys.of_match(match_id)[1]
            await self._shards.run(partition, scripts.FORGET, [state_key, *indexes], match_id)
            return None


def _extras(old: Match | None, new: Match, swaps: Sequence[Swap]) -> tuple[list[str], bytes]:
    relisted = new.settings.public and (old is None or old.status != new.status)
    if not swaps and not relisted:
        return [], b""
    leave = lobby.indexes_of(old) if old and relisted else []
    enter = lobby.indexes_of(new) if relisted else []
    extras = {"swaps": swaps, "leave": len(leave), "created": str(lobby.score(new))}
    return [*(swap.key for swap in swaps), *leave, *enter], msgspec.json.encode(extras)
