"""Reads and changes tournaments in the database. A change holds its tournament's lock."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import zip_longest

from msgspec import msgpack
from msgspec.structs import replace
from sqlalchemy import Connection

from gamenight_protocol import tournaments as wire
from gamenight_protocol.errors import NotFound, RateLimited, Unavailable
from gamenight_server.database import accounts, tournaments
from gamenight_server.database.archive import Member
from gamenight_server.database.database import Database
from gamenight_server.match.persons import Person
from gamenight_server.match.renaming import FORGOTTEN
from gamenight_server.players.directory import read_cursor, write_cursor
from gamenight_server.store.store import Store
from gamenight_server.tournaments import present
from gamenight_server.tournaments.model import Entrant, Tournament
from gamenight_server.tournaments.rounds import Round

Command = Callable[[Tournament], Tournament]

MOST_UNFINISHED = 20  # for one organiser
COPIES = 64
NAMES_SECONDS = 5  # for which a copy is used, though a player may have been renamed
GRACE_SECONDS = 3  # that the node which makes a change has to carry it out


class Copy:
    def __init__(self, tournament: Tournament, read_at: float) -> None:
        self.tournament = tournament
        self.read_at = read_at
        self.shown: asyncio.Future[wire.Tournament] | None = None


class Register:
    def __init__(self, database: Database, store: Store) -> None:
        self._database = database
        self._store = store
        self._copies: OrderedDict[str, Copy] = OrderedDict()

    async def create(self, tournament: Tournament) -> Tournament:
        """A repeat has the same id, and is given the tournament that is there."""
        organiser = tournament.organiser.id

        def create(connection: Connection) -> None:
            accounts.locked(connection, organiser)
            if tournaments.head(connection, tournament.id):
                return
            if tournaments.unfinished(connection, organiser) >= MOST_UNFINISHED:
                message = f"you have {MOST_UNFINISHED} unfinished tournaments: end one first"
                raise RateLimited(message, retry_after=60)
            row = {"id": tournament.id, "organiser": organiser, "public": tournament.setup.public}
            number = tournaments.create(connection, **row, **_columns(tournament), revision=0)
            tournaments.change_attendance(connection, number, [organiser], ())

        await self._database.write(create)
        return await self.read(tournament.id)

    async def read(self, tournament_id: str) -> Tournament:
        _, copy = await self._database.read(self._load, tournament_id, lock=False)
        return self._keep(copy).tournament

    async def change(self, tournament_id: str, command: Command, tend: bool = True) -> Tournament:
        """With `tend`, or if it closes a round, it is made due in case this node dies now."""
        now = self._store.clock.now()

        def change(connection: Connection) -> tuple[Copy, bool]:
            number, copy = self._load(connection, tournament_id, lock=True)
            old = copy.tournament
            if (new := command(old)) == old:
                return copy, False
            new = replace(new, revision=old.revision + 1)
            is_due = tend or not new.has_open_round
            _save(connection, number, old, new, now, now + GRACE_SECONDS if is_due else None)
            return Copy(new, copy.read_at), True

        copy, changed = await self._database.write(change)
        if changed:
            with suppress(Unavailable):  # its followers' polls end soon enough
                await self._store.desks.ring(tournament_id)
        self._keep(copy)
        return copy.tournament

    async def shown(self, tournament: Tournament) -> wire.Tournament:
        """Worked out once for all its followers, and off the event loop."""
        copy = self._copies.get(tournament.id)
        if copy is None or copy.tournament is not tournament:
            copy = Copy(tournament, 0)
        if copy.shown is None:
            copy.shown = asyncio.ensure_future(asyncio.to_thread(present.whole, tournament))
        return await asyncio.shield(copy.shown)

    async def listed(self, player: str | None, query: wire.FindTournaments) -> wire.Tournaments:
        (before,) = read_cursor(query.cursor, tuple[int]) or (None,)
        rows = await self._database.read(tournaments.listings, player, before, query.limit + 1)
        page = [msgpack.decode(row, type=wire.TournamentListing) for _, row in rows[: query.limit]]
        return wire.Tournaments(page, write_cursor(rows[-2][0]) if rows[query.limit :] else None)

    def _load(self, connection: Connection, tournament_id: str, lock: bool) -> tuple[int, Copy]:
        head = tournaments.head(connection, tournament_id, lock)
        if head is None:
            raise no_such_tournament()
        copy, now = self._copies.get(tournament_id), time.monotonic()
        if (
            copy
            and copy.tournament.revision == head.revision
            and now < copy.read_at + NAMES_SECONDS
        ):
            return head.number, copy
        body, rounds, members = tournaments.contents(connection, head.number)
        found = replace(
            _with_names(msgpack.decode(body, type=Tournament), members),
            rounds=tuple(msgpack.decode(each, type=Round) for each in rounds),
            revision=head.revision,
        )
        return head.number, Copy(found, now)

    def _keep(self, copy: Copy) -> Copy:
        self._copies[copy.tournament.id] = copy
        self._copies.move_to_end(copy.tournament.id)
        if len(self._copies) > COPIES:
            self._copies.popitem(last=False)
        return copy


def no_such_tournament() -> NotFound:
    return NotFound("there is no such tournament")


def _save(
    connection: Connection,
    number: int,
    old: Tournament,
    new: Tournament,
    now: float,
    due: float | None,
) -> None:
    values: dict[str, object] = {"revision": new.revision, **({"due": due} if due else {})}
    if new.status != old.status or replace(old, rounds=new.rounds, revision=new.revision) != new:
        values |= _columns(new)
    if new.status == "finished" != old.status:
        values["finished"] = now
    tournaments.put(connection, number, **values)
    for nth, (before, after) in enumerate(zip_longest(old.rounds, new.rounds), 1):
        if before is not after:
            tournaments.put_round(connection, number, nth, msgpack.encode(after), before is None)
    were, are = _players(old), _players(new)
    tournaments.change_attendance(connection, number, are - were, were - are)


def _players(tournament: Tournament) -> set[str]:
    entered = (each.player.id for each in tournament.entrants if each.player)
    return {tournament.organiser.id, *entered}


def _columns(tournament: Tournament) -> dict[str, object]:
    """No player's name is stored here, so that renaming or forgetting one is done in one place."""
    body = _named(tournament, lambda person: (replace(person, name=""), False))
    address = "" if tournament.status == "finished" else tournament.address
    body = replace(body, rounds=(), revision=0, address=address)
    return {"listing": msgpack.encode(present.listing(tournament)), "body": msgpack.encode(body)}


def _with_names(tournament: Tournament, members: Iterable[Member]) -> Tournament:
    names = {each.id: each.name for each in members if not each.banned}

    def as_now(person: Person) -> tuple[Person, bool]:
        name = names.get(person.id)
        return replace(person, name=name or FORGOTTEN), name is None

    said = tournament.announcements if names.get(tournament.organiser.id) else ()
    return replace(_named(tournament, as_now), announcements=said)


def _named(tournament: Tournament, naming: Callable[[Person], tuple[Person, bool]]) -> Tournament:
    def named(entrant: Entrant) -> Entrant:
        if entrant.player is None:
            return entrant
        player, gone = naming(entrant.player)
        return replace(entrant, name=player.name, player=player, gone=gone)

    entrants = tuple(map(named, tournament.entrants))
    return replace(tournament, organiser=naming(tournament.organiser)[0], entrants=entrants)
