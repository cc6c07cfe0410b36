"""Carries tournaments on: it seats rounds, keeps their tables in line, and takes up results.

The database says how things should be, and tending makes Redis so, by steps safe to repeat.
A change makes its tournament due, so that any node tends it if the one that made it dies. A result
comes the other way, as part of the chore that archives its match.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec.structs import replace

from gamenight_protocol.errors import ApiError, NotFound, RateLimited, Unavailable, WrongStatus
from gamenight_server.database import tournaments
from gamenight_server.match import fixtures
from gamenight_server.match.model import Change, Match
from gamenight_server.play.referee import Referee
from gamenight_server.players.club import Club
from gamenight_server.store import keys
from gamenight_server.store.store import Store
from gamenight_server.thinking.pool import JobFailed, Pool
from gamenight_server.tournaments import running, tables
from gamenight_server.tournaments.model import Tournament
from gamenight_server.tournaments.pairing import pair
from gamenight_server.tournaments.register import GRACE_SECONDS, Register
from gamenight_server.tournaments.tables import Seated
from gamenight_server.turns import asker

SWEEP_SECONDS = 1
LEASE_SECONDS = 5  # for which other nodes leave a tournament to the one that has taken it
WATCH_SECONDS = 30  # between looks at an open round, for a table that Redis has lost
AT_ONCE = 25  # tables


class Steward:
    def __init__(
        self, register: Register, club: Club, store: Store, referee: Referee, pool: Pool
    ) -> None:
        self._register = register
        self._database = club.database
        self._archive = club.archive
        self._store = store
        self._referee = referee
        self._pool = pool

    async def sweep(self) -> None:
        now = self._store.clock.now()
        for each in await self._database.read(tournaments.due, now, AT_ONCE):
            if await self._database.write(tournaments.take, each, now, now + LEASE_SECONDS):
                with suppress(ApiError):  # it falls due again
                    await self.tend(await self._register.read(each))

    async def discard_the_old(self) -> None:
        if self._archive.oldest_kept:
            await self._database.write(tournaments.discard, self._archive.oldest_kept)

    async def tend(self, tournament: Tournament) -> Tournament:
        """It goes on until it has acted on the latest, so that a slow node undoes nothing."""
        while True:
            await for_each(tables.current(tournament), partial(self.tend_table, tournament))
            latest = await self._register.read(tournament.id)
            if latest.revision != tournament.revision and _wishes(latest) != _wishes(tournament):
                tournament = latest
            elif running.follows_by_itself(latest):
                tournament = await self._pair(latest)
            else:
                break
        due = self._store.clock.now() + WATCH_SECONDS if latest.has_open_round else None
        await self._database.write(tournaments.tended, latest.id, latest.revision, due)
        return latest

    async def next_round(self, tournament: Tournament) -> Tournament:
        """Of two requests at once, both are given the one round that is made."""
        seated = len(tournament.rounds)
        while len(tournament.rounds) == seated:
            tournament = await self._pair(tournament)
        return await self.tend(tournament)

    async def _pair(self, tournament: Tournament) -> Tournament:
        present, address = running.to_be_paired(tournament), tournament.address
        await self._store.space.require(keys.partition_of(tournament.id), address)
        job = running.format_of(tournament), present, tournament.rounds, tournament.seed
        try:
            paired = await self._pool.run(pair, *job, address=address)
        except JobFailed:
            raise Unavailable("the round could not be paired: ask again", retry_after=2) from None
        command = partial(running.with_round, paired_from=tournament, paired=paired)
        return await self._register.change(tournament.id, command)

    async def tend_table(self, tournament: Tournament, seated: Seated) -> None:
        wishes = tables.wishes(tournament, seated)
        command = partial(fixtures.bring_in_line, wishes=wishes)
        try:
            match = (await self._referee.change(seated.match_id, command)).match
        except NotFound:
            if wishes.called_off:
                return
            await self._open(tournament, seated)
            match = (await self._referee.change(seated.match_id, command)).match
        if match.result and not wishes.called_off:
            await self._take_result(match, tournament.id)

    async def _open(self, tournament: Tournament, seated: Seated) -> None:
        invited = {each.player: tournament.id for each in seated.entrants if each.player}
        async with self._store.desks.entering(seated.match_id, invited, counted=False):
            await self._referee.create(tables.opened(tournament, seated, self._store.clock.now()))

    async def settle(self, match: Match) -> None:
        """The chore of a match that awaits the archive. A sealed one waits for its round's end."""
        if fixture := match.settings.fixture:
            asker.set("")
            try:
                with suppress(NotFound):  # the database is another, or has been restored
                    tournament = await self._take_result(match, fixture.tournament)
                    if tournament.is_open(fixture.round) and match.sealed:
                        await self._archive.put_off(match, WATCH_SECONDS)
                        return
                    if running.follows_by_itself(tournament) or match.sealed:
                        await self._tend_if_first(tournament)
            except (Unavailable, RateLimited):
                await self._archive.put_off(match)
                return
            if match.sealed:
                match = (await self._referee.change(match.id, _unseal)).match
        await self._archive.settle(match)

    async def _tend_if_first(self, tournament: Tournament) -> None:
        """Of the tables that find their round over, one goes on at once, ahead of the sweep."""
        now = self._store.clock.now()
        claim = tournament.id, now + GRACE_SECONDS, now + LEASE_SECONDS
        if not tournament.has_open_round and await self._database.write(tournaments.take, *claim):
            with suppress(Unavailable, RateLimited, WrongStatus):
                await self.tend(tournament)

    async def _take_result(self, match: Match, tournament_id: str) -> Tournament:
        command = partial(running.take_result, match=match)
        return await self._register.change(tournament_id, command, tend=False)


async def for_each(seated: Iterable[Seated], act: Callable[[Seated], Awaitable[object]]) -> None:
    """A few at a time, so that a large round holds up nobody's moves."""
    left = iter(seated)
    while some := list(islice(left, AT_ONCE)):
        for outcome in await asyncio.gather(*map(act, some), return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome


def _wishes(tournament: Tournament) -> list[tuple[str, fixtures.Wishes]]:
    """A result that has come from a match asks nothing more of it."""
    found = []
    for seated in tables.current(tournament):
        result = seated.table.result
        if result and not result.by_organiser:
            seated = seated._replace(table=replace(seated.table, result=None))
        found.append((seated.match_id, tables.wishes(tournament, seated)))
    return found


def _unseal(match: Match, now: float) -> Change:
    return Change(replace(match, sealed=False) if match.sealed else match)
