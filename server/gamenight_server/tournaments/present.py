"""A tournament as it is shown. All see the same, and nobody sees its seed or a key."""

from msgspec.structs import asdict

from gamenight_protocol import tournaments as wire
from gamenight_server.tournaments.model import Entrant, Tournament
from gamenight_server.tournaments.rounds import Table
from gamenight_server.tournaments.sheet import sheet
from gamenight_server.tournaments.standings import Standing, standings


def listing(it: Tournament) -> wire.TournamentListing:
    return wire.TournamentListing(
        it.id, it.name, it.game, it.status, it.created, it.organiser.id, it.setup
    )


def whole(tournament: Tournament) -> wire.Tournament:
    names = _names(tournament)
    rounds = []
    for number, each in enumerate(tournament.rounds, 1):
        tables = [
            _table(table, tournament.match_id(number, nth))
            for nth, table in enumerate(each.tables, 1)
        ]
        rounds.append(wire.TournamentRound(number, tables, each.bye))
    return wire.Tournament(
        **asdict(listing(tournament)),
        mark=str(tournament.revision),
        organiser_name=tournament.organiser.name,
        entrants=list(map(_entrant, tournament.entrants)),
        rounds=rounds,
        standings=[_line(row, names) for row in standings(list(names), tournament.rounds)],
        paused=tournament.paused,
        announcements=tournament.announcements,
    )


def as_sheet(tournament: Tournament) -> bytes:
    names = _names(tournament)
    return sheet(standings(list(names), tournament.rounds), names)


def _names(tournament: Tournament) -> dict[str, str]:
    return {each.id: each.name for each in tournament.entrants}


def _entrant(entrant: Entrant) -> wire.Entrant:
    player = entrant.player.id if entrant.player and not entrant.gone else None
    withdrawn = not entrant.is_present
    return wire.Entrant(entrant.id, entrant.name, player, entrant.bot, withdrawn, entrant.renewals)


def _table(table: Table, match_id: str) -> wire.TournamentTable:
    result, size = table.result, len(table.entrants)
    if result is None:
        return wire.TournamentTable(table.entrants, match_id, None)
    return wire.TournamentTable(
        table.entrants, match_id, result.scores[:size], result.forfeits, result.by_organiser
    )


def _line(row: Standing, names: dict[str, str]) -> wire.TournamentStanding:
    fields = asdict(row)
    low, high = fields.pop("interval")
    return wire.TournamentStanding(**fields, name=names[row.entrant], low=low, high=high)
