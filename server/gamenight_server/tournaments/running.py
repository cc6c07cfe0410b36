"""A tournament's life, as pure commands: opening it, rounds, results, and ending it."""

from msgspec import to_builtins
from msgspec.structs import replace

from gamenight_protocol.errors import Forbidden, InvalidRequest, WrongStatus
from gamenight_protocol.messages import Fixture
from gamenight_protocol.tournaments import Announcement, NewTournament, Settle, TournamentSetup
from gamenight_server.match import names, present
from gamenight_server.match.games import game_named, read_game
from gamenight_server.match.model import Match
from gamenight_server.match.persons import Person
from gamenight_server.tournaments.model import Tournament
from gamenight_server.tournaments.pairing import Format
from gamenight_server.tournaments.rounds import Result, Round, Table

WAIT_SECONDS, AUTO_WAIT_SECONDS = 900, 60
ANNOUNCEMENTS = 20


def opened(
    request: NewTournament, organiser: Person, address: str, now: float, *, id: str, seed: str
) -> Tournament:
    kind, size = game_named(request.game), request.table_size
    try:
        Format(size, kind.min_seats, kind.max_seats, request.rounds)
    except ValueError as error:
        raise InvalidRequest(str(error), field="table_size") from None
    # Some tables may be smaller, and the house rules must hold at those too.
    sizes = range(size, max(2, kind.min_seats) - 1, -1)
    game, *_ = (read_game(kind.id, request.options, each) for each in sizes)
    turn_seconds = kind.turn_seconds if request.turn_seconds is None else request.turn_seconds
    usual_wait = max(AUTO_WAIT_SECONDS if request.auto else WAIT_SECONDS, turn_seconds)
    setup = TournamentSetup(
        rounds=request.rounds,
        table_size=size,
        options=to_builtins(game.options),
        pairing=request.pairing,
        turn_seconds=turn_seconds,
        bot_delay_ms=request.bot_delay_ms,
        break_seconds=request.break_seconds,
        wait_seconds=request.wait_seconds or usual_wait,
        duplicate=request.duplicate,
        auto=request.auto,
        public=request.public,
    )
    name = names.checked(request.name).strip()
    return Tournament(id, name, kind.id, setup, seed, now, organiser, address)


def format_of(tournament: Tournament) -> Format:
    kind, setup = game_named(tournament.game), tournament.setup
    return Format(setup.table_size, kind.min_seats, kind.max_seats, setup.rounds, setup.pairing)


def require_organiser(tournament: Tournament, person: Person) -> None:
    if person.id != tournament.organiser.id:
        raise Forbidden("only the tournament's organiser may do this")


def require_unfinished(tournament: Tournament) -> Tournament:
    if tournament.status == "finished":
        raise WrongStatus("this tournament is finished")
    return tournament


def to_be_paired(tournament: Tournament) -> list[str]:
    """The entrants of the next round, if there can be one now."""
    require_unfinished(tournament)
    if tournament.has_open_round:
        tables = enumerate(tournament.rounds[-1].tables, 1)
        first, *others = (number for number, table in tables if table.result is None)
        which = f"table {first} and {len(others)} more have" if others else f"table {first} has"
        raise WrongStatus(f"{which} no result: wait, or settle it")
    present = [each.id for each in tournament.entrants if each.is_present]
    if len(present) < 2:
        raise WrongStatus(f"a round needs at least 2 entrants, and there are {len(present)}")
    return present


def follows_by_itself(tournament: Tournament) -> bool:
    is_between_rounds = tournament.status == "playing" and not tournament.has_open_round
    enough = sum(each.is_present for each in tournament.entrants) > 1
    return tournament.setup.auto and is_between_rounds and enough and not tournament.paused


def with_round(tournament: Tournament, paired_from: Tournament, paired: Round) -> Tournament:
    """Unless what it was paired from has changed meanwhile, as by another node's pairing."""
    if tournament.rounds != paired_from.rounds or to_be_paired(tournament) != to_be_paired(
        paired_from
    ):
        return tournament
    return replace(tournament, rounds=(*tournament.rounds, paired))


def table_at(tournament: Tournament, number: int, table: int) -> Table:
    if number > len(tournament.rounds):
        message = f"round {number} has not been seated: there are {len(tournament.rounds)} so far"
        raise InvalidRequest(message, field="round")
    tables = tournament.rounds[number - 1].tables
    if table > len(tables):
        message = f"table must be from 1 to {len(tables)} in round {number}, not {table}"
        raise InvalidRequest(message, field="table")
    return tables[table - 1]


def has_table(tournament: Tournament, match: Match) -> bool:
    """It hasn't if the database has been restored from before that round was paired."""
    fixture = match.settings.fixture
    if fixture is None or fixture.round > len(tournament.rounds):
        return False
    is_there = fixture.table <= len(tournament.rounds[fixture.round - 1].tables)
    return is_there and tournament.match_id(fixture.round, fixture.table) == match.id


def take_result(tournament: Tournament, match: Match) -> Tournament:
    """A table's first result stands, whether it is its match's or the organiser's."""
    fixture = match.settings.fixture
    if fixture is None or not has_table(tournament, match) or tournament.ended:
        return tournament
    if table_at(tournament, fixture.round, fixture.table).result:
        return tournament
    ending = present.result(match)
    places = ending.places or Result.of_scores(ending.scores).places
    return _with_result(tournament, fixture, Result(ending.scores, places, ending.forfeits or ()))


def settle(tournament: Tournament, request: Settle) -> Tournament:
    entrants = len(table_at(tournament, request.round, request.table).entrants)
    if len(request.scores) != entrants:
        message = f"scores needs one for each of the table's {entrants}, not {len(request.scores)}"
        raise InvalidRequest(message, field="scores")
    result = replace(Result.of_scores(request.scores), by_organiser=True)
    return _with_result(tournament, Fixture(tournament.id, request.round, request.table), result)


def _with_result(tournament: Tournament, fixture: Fixture, result: Result) -> Tournament:
    rounds = list(tournament.rounds)
    tables = list(rounds[fixture.round - 1].tables)
    tables[fixture.table - 1] = replace(tables[fixture.table - 1], result=result)
    rounds[fixture.round - 1] = replace(rounds[fixture.round - 1], tables=tuple(tables))
    return replace(tournament, rounds=tuple(rounds))


def pause(tournament: Tournament, paused: bool) -> Tournament:
    return replace(require_unfinished(tournament), paused=paused)


def announce(tournament: Tournament, announcement: Announcement) -> Tournament:
    said = (*tournament.announcements, announcement)[-ANNOUNCEMENTS:]
    return replace(tournament, announcements=said)


def end(tournament: Tournament) -> Tournament:
    is_finished = tournament.status == "finished"
    return tournament if is_finished else replace(tournament, ended=True, paused=False)
