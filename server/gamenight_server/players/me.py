"""What `/v1/me` tells a player, kept up to date for as long as they follow it.

A move writes nothing for this: the node that a player follows watches their matches itself.
"""

import asyncio
import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import msgspec

from gamenight_protocol.errors import ApiError, RateLimited, Unavailable
from gamenight_protocol.players import Invitation, Me, OpenMatch
from gamenight_server.live.bells import Bells
from gamenight_server.live.delivery import Delivery
from gamenight_server.live.hub import Hub
from gamenight_server.live.tasks import Tasks
from gamenight_server.match import access, clocks, seating
from gamenight_server.match.model import Match
from gamenight_server.match.persons import Person, is_program, player_of
from gamenight_server.store.store import Store

LOOK_SECONDS = 1  # between looks for a match whose commit may be on its way


def me(person: Person, matches: Iterable[Match]) -> Me:
    own, invitations, token = [], [], person.digest
    for match in sorted(matches, key=lambda each: (each.created, each.id)):
        if (kept := seating.kept_for(match, token)) is not None:
            invitations.append(_invitation(match, kept))
        else:
            seat = access.seat_of(match, token)
            away = seat is not None and match.seats[seat].kind == "away"
            clock = match.is_prompted(seat), clocks.deadline(match)
            own.append(OpenMatch(match.id, match.game.id, match.status, seat, *clock, away))
    told = msgspec.msgpack.encode((person, own, invitations))
    mark = hashlib.blake2b(told, digest_size=8).hexdigest()
    return Me(person.id, person.name, person.bot, mark, own, invitations)


def _invitation(match: Match, seat: int) -> Invitation:
    settings = match.settings
    name, player = settings.inviter or "The host", settings.inviting_player
    tokens = match.host, *(each.holder for each in match.seats)
    automated = any(is_program(token) and player_of(token) == player for token in tokens)
    terms = settings.rated, settings.fixture, automated
    return Invitation(match.id, match.game.id, seat, name, player, *terms)


class Lookout:
    """Watches one match for a desk."""

    def __init__(self, match: Match, address: str, tell: Callable[[Match | None], None]) -> None:
        self.match = match
        self.address = address
        self._tell = tell

    def offer(self, delivery: Delivery) -> None:
        self._tell(delivery.news.match)

    def dismiss(self, error: ApiError) -> None:
        self._tell(None)


class Desk:
    """One player's matches, shared by all who follow them through this process."""

    def __init__(self, person: Person, address: str, store: Store, hub: Hub, tasks: Tasks) -> None:
        self.person = person
        self.listeners: list[Callable[[], None]] = []
        self.held = ExitStack()
        self._address = address
        self._store = store
        self._hub = hub
        self._lookouts: dict[str, Lookout] = {}
        self._rung = asyncio.Event()
        self._next_look: asyncio.TimerHandle | None = None
        self.held.callback(tasks.start(self._answer_the_bell()).cancel)
        self.held.callback(self._leave_all)

    def shown_to(self, person: Person) -> Me:
        """They are given, since their name may have changed."""
        return me(person, (lookout.match for lookout in self._lookouts.values()))

    def ring(self) -> None:
        self._rung.set()

    async def look(self, afresh: bool) -> None:
        """Read the matches that are new or, for a first answer that can't be stale, all of them."""
        async with self._store.matches.turns.turn(self._address):
            known = set(self._lookouts)
            found = await self._store.desks.survey(self.person, () if afresh else known)
        for match in found.matches:
            self._see(match.id, match)
        for match_id in known - {match.id for match in found.matches} if afresh else ():
            self._see(match_id, None)
        if found.unsure:
            if self._next_look:
                self._next_look.cancel()
            self._next_look = asyncio.get_running_loop().call_later(LOOK_SECONDS, self.ring)

    async def _answer_the_bell(self) -> None:
        while await self._rung.wait():
            self._rung.clear()
            try:
                await self.look(afresh=False)
            except (Unavailable, RateLimited):
                await asyncio.sleep(LOOK_SECONDS)
                self.ring()

    def _see(self, match_id: str, match: Match | None) -> None:
        lookout = self._lookouts.get(match_id)
        if match is None or not seating.involves(match, self.person.digest):
            if lookout:
                self._hub.leave(match_id, self._lookouts.pop(match_id))
        elif lookout is None:
            lookout = Lookout(match, self._address, partial(self._see, match_id))
            self._lookouts[match_id] = lookout
            self._hub.enter(match_id, lookout)
            self._hub.refresh(match_id)  # it may have changed since it was read
        elif _progress(match) >= _progress(lookout.match):
            lookout.match = match
        for listener in self.listeners:
            listener()

    def _leave_all(self) -> None:
        while self._lookouts:
            self._hub.leave(*self._lookouts.popitem())


def _progress(match: Match) -> tuple[int, int]:
    return match.version, sum(match.answered)


class Following:
    """The desks that are followed through this process. That is what makes a player online."""

    def __init__(self, store: Store, hub: Hub, bells: Bells, tasks: Tasks) -> None:
        self._store = store
        self._hub = hub
        self._bells = bells
        self._tasks = tasks
        self._desks: dict[str, Desk] = {}
        self._idle: set[str] = set()

    async def read(self, person: Person, address: str) -> Me:
        async with self._store.matches.turns.turn(address):
            return me(person, (await self._store.desks.survey(person)).matches)

    @contextmanager
    def desk(self, person: Person, address: str, on_change: Callable[[], None]) -> Iterator[Desk]:
        """The caller has it `look` afresh before its first answer."""
        desk = self._desks.get(person.id)
        if desk is None:
            desk = self._desks[person.id] = Desk(
                person, address, self._store, self._hub, self._tasks
            )
            desk.held.enter_context(self._bells.listening(person.id, desk.ring))
            self._tasks.start(self._note([person]))
        self._idle.discard(person.id)
        desk.listeners.append(on_change)
        try:
            yield desk
        finally:
            desk.listeners.remove(on_change)

    async def beat(self) -> None:
        """A desk that nobody follows stays until the next beat, for the next poll."""
        for player in self._idle:
            self._desks.pop(player).held.close()
        self._idle = {player for player, desk in self._desks.items() if not desk.listeners}
        await self._note([desk.person for desk in self._desks.values()])

    async def _note(self, people: list[Person]) -> None:
        with suppress(Unavailable):
            await self._store.presence.note(people)
