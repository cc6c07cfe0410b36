"""Reads matches and their logs: from Redis or, once that has dropped one, from the archive."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVar

from gamenight_protocol.errors import NotFound
from gamenight_server.match.marks import version_of
from gamenight_server.match.model import Entry, Match, Played
from gamenight_server.settings import Settings
from gamenight_server.store import formats, keys, lobby, scripts
from gamenight_server.store.cache import Cache
from gamenight_server.store.news import News, Saved
from gamenight_server.store.redis.shards import Shards
from gamenight_server.turns import Turns

T = TypeVar("T")

PAGE = 500  # versions in one read
PAGE_BYTES = 256 * 1024  # after which a page of large entries ends early
SLICE = 100  # versions in one read of a whole log, so that moves get in between
SHORT_PAGE = 25  # versions that are read without waiting for a turn
LONG_READS = 2  # under way at once, so that a commit never queues behind many
REST = 4  # times its length, for which an address waits after each


class Fetched(NamedTuple):
    saved: Saved
    marked: Entry | None
    entries: list[Entry]


# Given a match's id, the version `after` which to read, one that is marked, and the most to read.
Fetch = Callable[[str, int | None, int | None, int], Awaitable[Fetched]]


class Matches:
    def __init__(self, shards: Shards, settings: Settings) -> None:
        self.cache = Cache()
        self.from_archive: Fetch | None = None
        most = settings.limits.reads_per_address if settings.rate_limits else math.inf
        self.turns = Turns(LONG_READS, 1, most, "long reads", REST * settings.rate_limits)
        self._shards = shards

    async def read(
        self, match_id: str, after: int | None = None, mark: str | None = None, reader: str = ""
    ) -> News:
        """The match as it is now, with a page of the entries `after` a version.

        If `after` or `mark` isn't in the match's history, the page is from the start instead.
        A long page waits for the turn of the `reader`'s address.
        """
        cached = self.cache.get(match_id)
        if after is None or cached is None or cached.match.version - after <= SHORT_PAGE:
            news = await self._page(match_id, after, mark, SHORT_PAGE)
            if not news.more:
                return news
        async with self.turns.turn(reader):
            return await self._page(match_id, after, mark, PAGE)

    async def _page(self, match_id: str, after: int | None, mark: str | None, most: int) -> News:
        marked = None if mark is None else version_of(mark)
        saved, marked_entry, entries = await self._fetch(match_id, after, marked, most)
        foreign = mark is not None and (marked_entry is None or marked_entry.mark != mark)
        if foreign or (after or 0) > saved.match.version:
            saved, _, entries = await self._fetch(match_id, 0, None, most)
            return News(saved.match, saved.revision, entries, reset=True)
        base = mark if after is not None and marked == after else None
        return News(saved.match, saved.revision, entries, base)

    async def load(self, match_id: str, mark: str | None) -> tuple[Saved, bool]:
        """The match as it is now, and whether a mark is part of its history."""
        saved, entry, _ = await self._fetch(match_id, marked=version_of(mark) if mark else None)
        return saved, entry is not None and entry.mark == mark

    async def pages(
        self, match: Match, after: int = 0, most: int = PAGE
    ) -> AsyncIterator[list[Entry]]:
        """The log from the version `after` one, for a caller that holds one of the `turns`."""
        while after < match.version:
            page = (await self._fetch(match.id, after, most=most)).entries
            if not page:
                return
            yield page
            after = page[-1].version

    async def moves(self, match: Match, reader: str) -> list[Played]:
        return await self.moves_as(lambda move: move, match, reader)

    async def moves_as(self, kept: Callable[[Played], T], match: Match, reader: str) -> list[T]:
        most = SLICE if self.cache.get(match.id) else PAGE  # the archive unpacks whole pages
        async with self.turns.turn(reader):
            entries = (entry async for page in self.pages(match, 0, most) for entry in page)
            return [kept(move) async for entry in entries for move in entry.moves]

    async def read_live(self, match_id: str) -> Match:
        """From Redis alone, so that it never waits for the database."""
        return (await self._fetch_live(match_id, None, None, PAGE)).saved.match

    async def _fetch(
        self, match_id: str, after: int | None = None, marked: int | None = None, most: int = PAGE
    ) -> Fetched:
        try:
            return await self._fetch_live(match_id, after, marked, most)
        except NotFound:
            if self.from_archive is None:
                raise
        return await self.from_archive(match_id, after, marked, most)

    async def _fetch_live(
        self, match_id: str, after: int | None, marked: int | None, most: int
    ) -> Fetched:
        cached = self.cache.get(match_id)
        reply = await self._shards.run(
            keys.partition_of(match_id),
            scripts.READ,
            keys.of_match(match_id),
            cached.revision if cached else "",
            "" if marked is None else marked,
            *(("", "") if after is None else (after + 1, after + most)),
            PAGE_BYTES,
        )
        if reply is None:
            self.cache.drop(match_id)
            raise keys.no_such_match()
        head, table, expiry, length, marked_entry, page = reply
        saved = cached if cached and not head else formats.read_match(head, table, expiry)
        match = saved.match
        if length != match.version + 1:
            self.cache.drop(match_id)
            raise formats.Unreadable(f"its log has {length} of its {match.version + 1} entries")
        self.cache.put(saved)
        entry = formats.read_entry(marked_entry, match) if marked_entry else None
        return Fetched(saved, entry, [formats.read_entry(each, match) for each in page])

    async def swapped(self, partition: int, key: str) -> str:
        """What a commit's `Swap` has set a key to, or the empty string."""
        value: bytes | None = await self._shards.call(partition, "GET", key)
        return (value or b"").decode()

    async def revisions(self, partition: int, match_ids: Sequence[str]) -> list[bytes]:
        heads = list(map(keys.head, match_ids))
        revisions: list[bytes] = await self._shards.run(
            partition, scripts.REVISIONS, heads, shown=False
        )
        return revisions

    async def read_or_forget(self, match_id: str) -> Match | None:
        """A match that an index names, unless it is unreadable here, or expired and so dropped."""
        try:
            return await self.read_live(match_id)
        except formats.Unreadable:
            return None
        except NotFound:
            partition = keys.partition_of(match_id)
            indexes = [keys.due(partition), *lobby.every_index(partition)]
            head, table, _ = keys.of_match(match_id)
            await self._shards.run(partition, scripts.FORGET, [head, table, *indexes], match_id)
            return None
