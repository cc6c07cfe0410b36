"""A tournament's tables as matches: how each opens, and how it should stand. All is pure."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from gamenight_ai import lineup
from gamenight_protocol.errors import WrongStatus
from gamenight_protocol.messages import Fixture
from gamenight_protocol.requests import NewMatch
from gamenight_server.match import names, opening
from gamenight_server.match.fixtures import Wishes
from gamenight_server.match.games import read_game
from gamenight_server.match.model import Change, Seat
from gamenight_server.tournaments.model import Entrant, Tournament
from gamenight_server.tournaments.rounds import Table


class Seated(NamedTuple):
    fixture: Fixture
    match_id: str
    table: Table
    entrants: list[Entrant]


def of_round(tournament: Tournament, number: int) -> Iterator[Seated]:
    by_id: Mapping[str, Entrant] = {each.id: each for each in tournament.entrants}
    for nth, table in enumerate(tournament.rounds[number - 1].tables if number else (), 1):
        fixture, match_id = Fixture(tournament.id, number, nth), tournament.match_id(number, nth)
        yield Seated(fixture, match_id, table, [by_id[each] for each in table.entrants])


def current(tournament: Tournament) -> Iterator[Seated]:
    return of_round(tournament, len(tournament.rounds))


def table_of(tournament: Tournament, entrant: Entrant) -> Seated:
    if not entrant.is_present:
        raise WrongStatus("you have withdrawn from this tournament")
    for seated in current(tournament):
        if entrant.id in seated.table.entrants:
            return seated
    if not tournament.rounds:
        raise WrongStatus("the first round has not been seated yet")
    has_bye = tournament.rounds[-1].bye == entrant.id
    raise WrongStatus(
        f"you {'have a bye in' if has_bye else 'entered after the start of'} this round"
    )


def opened(tournament: Tournament, seated: Seated, now: float) -> Change:
    setup, fixture = tournament.setup, seated.fixture
    seats = [
        Seat("bot", each.name, each.bot)
        if each.bot
        else Seat("reserved", each.name, kept_for=each.claim)
        for each in seated.entrants
    ]
    for _ in range(seated.table.fillers):
        seats.append(Seat("bot", names.for_bot(len(seats), seats), lineup(tournament.game).usual))
    request = NewMatch(
        tournament.game,
        turn_seconds=setup.turn_seconds,
        bot_delay_ms=setup.bot_delay_ms,
        break_seconds=setup.break_seconds,
        fill_after_seconds=setup.wait_seconds,
        title=tournament.name,
    )
    change = opening.fixture(
        read_game(tournament.game, setup.options, len(seats)),
        request,
        tuple(seats),
        now,
        match_id=seated.match_id,
        seed=tournament.seed_for(fixture.round, fixture.table),
        fixture=fixture,
        organiser=tournament.organiser.digest,
        inviter=tournament.organiser.name,
        inviting_player=tournament.organiser.id,
    )
    match = replace(change.match, sealed=setup.duplicate, creator=tournament.address)
    return Change(match, change.entries)


def wishes(tournament: Tournament, seated: Seated) -> Wishes:
    is_open = tournament.is_open(seated.fixture.round)
    return Wishes(
        claims=[None if each.bot else each.claim for each in seated.entrants],
        withdrawn=[number for number, each in enumerate(seated.entrants) if not each.is_present],
        paused=tournament.paused,
        wait_seconds=tournament.setup.wait_seconds,
        called_off=seated.table.result is not None or not is_open,
        sealed=is_open,
    )
