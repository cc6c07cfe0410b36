"""Takes finished matches from Redis, and reads them back once Redis has dropped them.

The commit that finishes a match keeps it in Redis for good, and makes it due. Whichever node takes
that chore up files it, and a last commit lets it expire. Each step is safe to do twice.
"""

import asyncio
from functools import partial
from itertools import islice

from msgspec.structs import replace
from sqlalchemy import Connection

from gamenight_protocol.errors import RateLimited, Unavailable
from gamenight_protocol.messages import Record
from gamenight_server import metrics
from gamenight_server.database import archive, duties
from gamenight_server.database.database import Database
from gamenight_server.match import present, renaming
from gamenight_server.match.model import Change, Entry, Match
from gamenight_server.play.referee import Referee
from gamenight_server.players import filing, packing
from gamenight_server.store import keys
from gamenight_server.store.matches import Fetched
from gamenight_server.store.news import ARCHIVED, Saved
from gamenight_server.store.store import Store
from gamenight_server.turns import asker

AT_ONCE = 2
PAGES, PACKED_BYTES = 20, 32 * 1024  # after either of which a read of a log ends early
LONGEST_WAIT = 60  # seconds before another try, after a long outage


class Archive:
    def __init__(
        self, database: Database, store: Store, referee: Referee, retention: float
    ) -> None:
        self._database = database
        self._store = store
        self._referee = referee
        self.retention = retention
        self._places = asyncio.Semaphore(AT_ONCE)
        self._failing_since: float | None = None
        self._failed_at = 0.0

    @property
    def oldest_kept(self) -> float:
        """Matches that finished before this time are discarded."""
        return max(0, self._store.clock.now() - self.retention)

    async def settle(self, match: Match) -> None:
        """The chore of a match that awaits the archive."""
        asker.set("")  # its timer was set for the last mover, but this is the server's own work
        try:
            version = await self.take(match)
        except (Unavailable, RateLimited):
            await self.put_off(match)
            return
        self._failing_since = None
        await self._referee.change(match.id, partial(_let_expire, version=version))

    async def take(self, match: Match) -> int:
        """File what the archive lacks of a match, and say which version it then has."""
        async with self._places:
            filed = await self._database.read(archive.filed, match.id, match.created)
            if filed and filed.version >= match.version:
                return match.version
            if filed and not await self._goes_on_from(match, filed):
                return match.version
            log, named, finished = await self._read_log(match, filed)
            if finished < self.oldest_kept or await self._was_discarded(match, finished):
                return match.version
            cover, write = filing.cover_of(match, finished), self._database.write
            if filed:
                done = await write(archive.extend, filed, cover, log)
            elif done := await write(filing.file, match, cover, log, named):
                metrics.ARCHIVED.inc()
        return match.version if done else await self.take(match)

    async def _goes_on_from(self, match: Match, filed: archive.Filed) -> bool:
        """After Redis has been restored, a match may come to a second end. The first stands."""
        state = await self._database.read(archive.state_of, filed.number)
        mark = packing.unpack_state(state).mark if state else None
        return (await self._store.matches.load(match.id, mark))[1]

    async def _was_discarded(self, match: Match, finished: float) -> bool:
        """By a shorter retention than this node's. Filing it again would rate it twice."""
        is_new = match.archived == 0
        return not is_new and finished < await self._database.read(duties.due, duties.DISCARDED)

    async def _read_log(
        self, match: Match, filed: archive.Filed | None
    ) -> tuple[list[archive.Page], set[str], float]:
        """The pages to add, the players that they name, and when the match finished."""
        after, finished = (filed.version, filed.finished) if filed else (-1, match.asked_at)
        log, named, reached = [], renaming.players_in(match), None
        async with self._store.matches.turns.turn(""):
            async for page in self._store.matches.pages(match, after):
                entries = [entry for entry in page if entry.version <= match.version]
                log.append(packing.pack_page(entries))
                named |= renaming.players_named_by(entries)
                finished = next((entry.time for entry in entries if _finishes(entry)), finished)
                reached = entries[-1].mark
        if reached != match.mark:
            raise Unavailable("Redis has lost this match's end", retry_after=1)
        return log, named, finished

    async def put_off(self, match: Match, seconds: float | None = None) -> None:
        """In an outage, every finished match waits here, so each is tried less and less often."""
        if seconds is None:
            now = self._store.clock.now()
            if now - self._failed_at > 2 * LONGEST_WAIT:  # another node saw the last outage out
                self._failing_since = None
            self._failing_since, self._failed_at = self._failing_since or now, now
            seconds = min(1 + (now - self._failing_since) / 4, LONGEST_WAIT)
        if saved := self._store.matches.cache.get(match.id):
            await self._store.due.postpone(saved, seconds)

    async def fetch(
        self, match_id: str, after: int | None, marked: int | None, most: int
    ) -> Fetched:
        def read(connection: Connection) -> Fetched:
            found = archive.newest(connection, match_id)
            if found is None:
                raise keys.no_such_match()
            number, match = found[0], packing.unpack_state(found[1])

            entry = None if marked is None else _entries(connection, number, match, marked, 1)
            entries = [] if after is None else _entries(connection, number, match, after + 1, most)
            return Fetched(Saved(match, ARCHIVED), entry[0] if entry else None, entries)

        return await self._database.read(read)

    async def record(self, number: int) -> Record | None:
        def read(connection: Connection) -> Record | None:
            state = archive.state_of(connection, number)
            if state is None:
                return None
            match = packing.unpack_state(state)
            pages = archive.pages_between(connection, number, 0, match.version)
            entries = (entry for page in pages for entry in packing.unpack_page(page, match))
            return present.record(match, (move for entry in entries for move in entry.moves))

        return await self._database.read(read)


def _entries(
    connection: Connection, number: int, match: Match, first: int, most: int
) -> list[Entry]:
    """Each line of chat after the end may have a page of its own, so short ones are joined."""
    found: list[Entry] = []
    last, room = min(first + most - 1, match.version), PACKED_BYTES
    for page in islice(archive.pages_between(connection, number, first, last), PAGES):
        found += (
            each for each in packing.unpack_page(page, match) if first <= each.version <= last
        )
        if (room := room - len(page.entries)) <= 0:
            break
    return found


def _finishes(entry: Entry) -> bool:
    return any(event["type"] == "finished" for event in entry.events)


def _let_expire(match: Match, now: float, version: int) -> Change:
    is_news = match.archived is not None and match.archived < version <= match.version
    return Change(replace(match, archived=version) if is_news else match)
