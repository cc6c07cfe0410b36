"""What organisers and entrants ask of a tournament."""

import asyncio
import base64
import hmac
import re
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from gamenight_protocol import tournaments as wire
from gamenight_protocol.errors import Forbidden, InvalidRequest, NotFound, WrongStatus
from gamenight_protocol.messages import Record, Ticket
from gamenight_server.live.tasks import Tasks
from gamenight_server.match import access, fixtures
from gamenight_server.match import present as matches
from gamenight_server.match.model import Change, Match
from gamenight_server.match.persons import Person
from gamenight_server.play.credentials import Credentials
from gamenight_server.play.referee import Referee
from gamenight_server.players.club import DISCARD_SECONDS, Club
from gamenight_server.players.keyring import Badge
from gamenight_server.store import desks, keys
from gamenight_server.store.store import Store
from gamenight_server.thinking.pool import Pool
from gamenight_server.tournaments import entering, present, running, tables
from gamenight_server.tournaments.model import Entrant, Tournament
from gamenight_server.tournaments.register import Command, Register, no_such_tournament
from gamenight_server.tournaments.steward import SWEEP_SECONDS, Steward, for_each

ENTRY_BYTES = 200  # that an entrant costs an address's share of the store

Asker = Badge | str | None  # a player, a guest's key, or anybody


class Office:
    def __init__(self, club: Club, store: Store, referee: Referee, pool: Pool) -> None:
        self.register = Register(club.database, store)
        self.steward = Steward(self.register, club, store, referee, pool)
        self._store = store
        self._referee = referee

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(self.steward.sweep, SWEEP_SECONDS)
        tasks.repeat(self.steward.discard_the_old, DISCARD_SECONDS)

    async def read(self, text: str) -> Tournament:
        if not re.fullmatch(r"[0-3][0-9a-f][a-z2-7]{16}", text.lower()):
            raise no_such_tournament()
        return await self.register.read(text.lower())

    async def organised(self, text: str, person: Person) -> Tournament:
        tournament = await self.read(text)
        running.require_organiser(tournament, person)
        return tournament

    async def show(
        self, tournament: Tournament, asker: Asker, last_rounds: int | None = None
    ) -> wire.Tournament:
        own = _entrant(tournament, asker)
        shown = await self.register.shown(tournament)
        left_out = 0 if last_rounds is None else max(0, len(shown.rounds) - last_rounds)
        return replace(shown, rounds=shown.rounds[left_out:], you=own.id if own else None)

    async def as_sheet(self, tournament: Tournament) -> bytes:
        return await asyncio.to_thread(present.as_sheet, tournament)

    async def create(
        self, request: wire.NewTournament, person: Person, credentials: Credentials
    ) -> Tournament:
        tournament = running.opened(
            request,
            person,
            credentials.address,
            self._store.clock.now(),
            id=keys.make_long_id(credentials.derive("tournament")),
            seed=secrets.token_hex(32),
        )
        await self._pay(tournament, credentials.address, 1)
        return await self.register.create(tournament)

    async def change(self, tournament: Tournament, command: Command) -> Tournament:
        return await self.steward.tend(await self.register.change(tournament.id, command))

    async def enter(
        self, tournament: Tournament, request: wire.Enter, person: Person, credentials: Credentials
    ) -> wire.Admissions:
        def key_for(index: int) -> str:
            return wire.GUEST_PREFIX + credentials.text(f"guest {index}")

        def hashed(index: int) -> bytes:
            return access.digest(key_for(index))

        if request.names is not None and request.bot is not None:
            raise InvalidRequest("give names or a bot, and not both", field="bot")
        if request.names is not None or request.bot is not None:
            running.require_organiser(tournament, person)
        guests = entering.read_guests(request.names or ())
        await self._pay(tournament, credentials.address, len(guests) or 1)
        if request.names is not None:
            command = partial(entering.enter_guests, guests=guests, key_for=hashed)
        elif request.bot is not None:
            command = partial(entering.enter_bot, level=request.bot, key=hashed(0))
        else:
            command = partial(entering.enter_player, person=person)
        tournament = await self.register.change(tournament.id, command, tend=False)
        by_key = {each.key: each for each in tournament.entrants}
        if request.names is None:
            own = by_key[hashed(0)] if request.bot else entering.as_player(tournament, person)
            return wire.Admissions([wire.Admitted(own.id, own.name)] if own else [])
        found = [(index, name, by_key.get(hashed(index))) for index, name in enumerate(guests)]
        return wire.Admissions(
            [wire.Admitted(own.id, own.name, key_for(index)) for index, _, own in found if own],
            tuple(entering.skipped(index, name) for index, name, own in found if not own),
        )

    async def renew_key(self, tournament: Tournament, entrant: str) -> wire.Admitted:
        key = wire.GUEST_PREFIX + Credentials(None, "guest", None).token
        command = partial(entering.renew_key, entrant=entrant, key=access.digest(key))
        renewed = await self.register.change(tournament.id, command)
        await self.steward.tend(renewed)
        guest = entering.find(renewed, entrant)
        return wire.Admitted(entrant, guest.name, key, guest.renewals)

    async def withdraw(self, tournament: Tournament, entrant: str, asker: Asker) -> Tournament:
        own = _entrant(tournament, asker)
        if not (own and own.id == entrant):
            if not isinstance(asker, Badge):
                raise Forbidden("only an entrant themself, or the organiser, may withdraw them")
            running.require_organiser(tournament, asker.person)
        return await self.change(tournament, partial(entering.withdraw, entrant=entrant))

    async def seat(self, tournament: Tournament, asker: Badge | str, address: str) -> Ticket:
        entrant = _entrant(tournament, asker)
        if entrant is None or entrant.claim is None:
            raise Forbidden("you have not entered this tournament")
        seated = tables.table_of(tournament, entrant)
        match_id, number = seated.match_id, seated.table.entrants.index(entrant.id)
        if isinstance(asker, Badge):
            token, digest, own = asker.token_for(match_id), asker.digest, {asker.person: desks.OWN}
        else:
            signature = hmac.digest(asker.encode(), match_id.encode(), "sha256")
            token = base64.b32encode(signature[:20]).decode().lower()
            digest, own = access.digest(token), {}
        try:
            await self._store.matches.read(match_id)
        except NotFound:  # its round is only now being seated
            await self.steward.tend_table(tournament, seated)
        command = partial(
            fixtures.take_seat, number=number, name=entrant.name, token=digest, claim=entrant.claim
        )
        try:
            async with self._store.desks.entering(match_id, own):
                await self._referee.change(match_id, command, address)
        except NotFound:
            raise WrongStatus("your table was settled without being played") from None
        return Ticket(match_id, number, token)

    async def start_tables(self, tournament: Tournament, table: int | None) -> None:
        if not tournament.has_open_round:
            raise WrongStatus("no round is under way")
        if table is not None:
            running.table_at(tournament, len(tournament.rounds), table)
        await self._at_tables(await self.steward.tend(tournament), fixtures.start, table)

    async def attendance(self, tournament: Tournament) -> wire.Attendance:
        found = []

        async def look(seated: tables.Seated) -> None:
            with suppress(NotFound):  # its round is only now being seated
                match = (await self._store.matches.read(seated.match_id)).match
                seats, fills_at = matches.seats(match), None if match.paused else match.fill_at
                found.append(wire.OpenTable(match.id, match.status, seats, fills_at))

        if tournament.has_open_round:
            await for_each((it for it in tables.current(tournament) if not it.table.result), look)
        return wire.Attendance(self._store.clock.now(), found)

    async def announce(self, tournament: Tournament, text: str) -> Tournament:
        said = wire.Announcement(self._store.clock.now(), text)
        command = partial(running.announce, announcement=said)
        tournament = await self.register.change(tournament.id, command, tend=False)
        await self._at_tables(tournament, partial(fixtures.announce, text=text))
        return tournament

    async def records(self, tournament: Tournament, address: str) -> AsyncIterator[Record]:
        """Those that can be shown yet, by round and table."""
        store = self._store.matches
        for number in range(1, len(tournament.rounds) + 1):
            if tournament.setup.duplicate and tournament.is_open(number):
                return
            for seated in tables.of_round(tournament, number):
                try:
                    match = (await store.read(seated.match_id)).match
                except NotFound:  # settled unplayed, or past the archive's retention
                    continue
                if match.result:
                    # Its round is over, though it may not have been told yet.
                    yield matches.record(
                        replace(match, sealed=False), await store.moves(match, address)
                    )

    async def _at_tables(
        self,
        tournament: Tournament,
        command: Callable[[Match, float], Change],
        table: int | None = None,
    ) -> None:
        async def act(seated: tables.Seated) -> None:
            if seated.table.result is None and table in (None, seated.fixture.table):
                with suppress(NotFound):
                    await self._referee.change(seated.match_id, command)

        await for_each(tables.current(tournament), act)

    async def _pay(self, tournament: Tournament, address: str, entries: int) -> None:
        await self._store.space.require(keys.partition_of(tournament.id), address)
        self._store.space.charge(address, ENTRY_BYTES * entries)


def _entrant(tournament: Tournament, asker: Asker) -> Entrant | None:
    if isinstance(asker, str):
        return entering.as_guest(tournament, access.digest(asker))
    return entering.as_player(tournament, asker.person) if asker else None
