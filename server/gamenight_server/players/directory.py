"""What can be looked up: players, their histories and ratings, and leaderboards."""

import base64
import bisect
import math
from collections.abc import AsyncIterator, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from gamenight_protocol import players as wire
from gamenight_protocol.errors import InvalidRequest
from gamenight_protocol.messages import Record
from gamenight_server.database import standings
from gamenight_server.database.archive import Audience
from gamenight_server.database.database import Database
from gamenight_server.match.games import game_named
from gamenight_server.match.persons import Person
from gamenight_server.match.rated import SEATS
from gamenight_server.players import packing, ratings
from gamenight_server.players.archive import Archive
from gamenight_server.store import keys
from gamenight_server.store.presence import Presence

T = TypeVar("T")

POINTS = 500
EXPORTS = 100  # matches that an export looks up at a time


class Directory:
    def __init__(self, database: Database, archive: Archive, presence: Presence) -> None:
        self._database = database
        self._archive = archive
        self._presence = presence

    async def profiles(self, people: Sequence[Person]) -> list[wire.Profile]:
        rated: dict[str, list[wire.PlayerRating]] = {person.id: [] for person in people}
        for player, *rating in await self._database.read(standings.ratings_of, list(rated)):
            rated[player].append(wire.PlayerRating(*rating))  # type: ignore[arg-type]
        online = await self._presence.among(people)
        return [
            wire.Profile(it.id, it.name, it.bot, it.id in online, rated[it.id]) for it in people
        ]

    async def players(self, query: wire.FindPlayers) -> wire.Profiles:
        """Those online are paged by id, since Redis has no names; the others by name."""
        (after,), read = read_cursor(query.cursor, tuple[str]) or ("",), self._database.read
        if query.online:
            ids = await self._presence.everybody(
                [False, True] if query.bot is None else [query.bot]
            )
            places = ids[bisect.bisect_right(ids, after) :][: query.limit + 1]
            people = await read(standings.by_id, places[: query.limit])
        else:
            found = await read(standings.by_name, query.bot, after, query.limit + 1)
            places, people = [each for each, _ in found], [each for _, each in found[: query.limit]]
        page = [each for each in await self.profiles(people) if query.online in (None, each.online)]
        more = len(places) > query.limit
        return wire.Profiles(page, write_cursor(places[-2]) if more else None)

    async def history(self, player: str, is_own: bool, query: wire.LookBack) -> wire.PastMatches:
        (before,) = read_cursor(query.cursor, tuple[int]) or (None,)
        only = None if query.match is None else keys.read_id(query.match)
        found = await self._past(player, is_own, query.game, before, query.limit + 1, only)
        page = [
            replace(packing.unpack_summary(it.summary), rating_change=it.change, rating=it.rating)
            for it in found[: query.limit]
        ]
        more = len(found) > query.limit
        return wire.PastMatches(page, write_cursor(found[-2].number) if more else None)

    async def records(self, player: str, is_own: bool, game: str | None) -> AsyncIterator[Record]:
        """Newest first, with one in memory at a time."""
        before = None
        while page := await self._past(player, is_own, game, before, EXPORTS):
            for each in page:
                if record := await self._archive.record(each.number):
                    yield record
            before = page[-1].number

    async def _past(
        self,
        player: str,
        is_own: bool,
        game: str | None,
        before: int | None,
        most: int,
        match_id: str | None = None,
    ) -> list[standings.Past]:
        least = Audience.THEMSELF if is_own else Audience.ANYBODY
        game_id = game_named(game).id if game else None
        read = self._database.read
        return await read(standings.history, player, least, game_id, before, most, match_id)

    async def course(self, player: str, game: str, query: wire.Chart) -> wire.RatingCourse:
        table = _table(game, query)
        points = await self._database.read(standings.course, player, *table, POINTS)
        return wire.RatingCourse([wire.RatingPoint(*each) for each in points])

    async def leaderboard(self, game: str, query: wire.Rank) -> wire.Leaderboard:
        table, below = _table(game, query), read_cursor(query.cursor, tuple[float, str])
        most = query.limit + 1
        leaders = await self._database.read(standings.leaders, *table, query.bot, below, most)
        lines = [
            wire.Ranked(person.id, person.name, person.bot, it.rating, it.deviation, it.matches)
            for person, it in leaders
        ]
        if query.bot is not False:
            fixed = ratings.anchors(*table).items()
            bots = (
                wire.Ranked(None, level, True, it.rating, it.deviation, 0) for level, it in fixed
            )
            lines += [each for each in bots if _place(each) < (below or (math.inf, ""))]
        lines.sort(key=_place, reverse=True)
        page, more = lines[: query.limit], len(lines) > query.limit
        return wire.Leaderboard(page, write_cursor(*_place(page[-1])) if more else None)


def _place(line: wire.Ranked) -> tuple[float, str]:
    return line.rating, line.player or line.name


def _table(game: str, query: wire.Chart) -> tuple[str, int]:
    kind = game_named(game)
    sizes = [size for size in SEATS if kind.min_seats <= size <= kind.max_seats]
    seats = query.seats or max(kind.min_seats, SEATS[0])
    if seats not in sizes:
        offered = " or ".join(map(str, sizes)) or "no"
        raise InvalidRequest(f"{kind.name} is rated with {offered} seats", field="seats")
    return kind.id, seats


def write_cursor(*place: Any) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(place)).decode().rstrip("=")


def read_cursor(cursor: str | None, shape: type[T]) -> T | None:
    if cursor is None:
        return None
    try:
        place: Any = msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=shape)
        if all("\0" not in each if isinstance(each, str) else abs(each) < 2**53 for each in place):
            found: T = place
            return found
    except (ValueError, msgspec.DecodeError):
        pass
    raise InvalidRequest("cursor must be the `cursor` of an earlier page", field="cursor")
