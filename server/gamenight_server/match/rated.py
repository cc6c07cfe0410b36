"""What makes a match fit to be rated, and how its result counts."""

from typing import NamedTuple

from msgspec.structs import replace

from gamenight_games.contract import AnyGame
from gamenight_protocol.errors import Forbidden, InvalidRequest
from gamenight_protocol.requests import NewMatch
from gamenight_server.match.draft import Draft
from gamenight_server.match.games import read_game
from gamenight_server.match.model import Digest, Match, Seat
from gamenight_server.match.persons import player_of

SEATS = range(2, 5)
AWAY_AFTER = range(1, 4)


class Entrant(NamedTuple):
    """Whoever began in a seat: a player, or else one of the server's bots."""

    player: str | None
    bot: str | None


def game_for(game: AnyGame, token: Digest) -> AnyGame:
    """The game as it is rated, with a random first seat."""
    if not player_of(token):
        raise InvalidRequest("a rated match needs a player's key", field="rated")
    if game.seats not in SEATS:
        raise InvalidRequest(f"a rated match has 2 to 4 seats, not {game.seats}", field="seats")
    usual = read_game(game.id, {"first_seat": "random"}, game.seats)
    if replace(game.options, first_seat="random", preset=usual.options.preset) != usual.options:
        raise InvalidRequest("a rated match has the default rules", field="options")
    return usual


def check_request(request: NewMatch, people: int) -> None:
    faults = {
        "seed": request.seed is not None and "has a secret seed",
        "hints": request.hints and "has no hints",
        "options.first_seat": request.options.get("first_seat", "random") != "random"
        and "has a random first seat",
        # Or whoever walked off would have a bot play for their rating.
        "away_after": request.away_after not in AWAY_AFTER and "has `away_after` from 1 to 3",
        "seats": not people and "needs a seat for a player",
        "turn_seconds": people > 1 and request.turn_seconds == 0 and "between people needs a clock",
        "call_seconds": people > 1 and request.call_seconds == 0 and "between people needs a clock",
    }
    for field, fault in faults.items():
        if fault:
            raise InvalidRequest(f"a rated match {fault}", field=field)


def forbid_in_play(match: Match, what: str) -> None:
    if match.settings.rated and match.status == "playing":
        raise Forbidden(f"a rated match has no {what}")


def forfeit_standstill(draft: Draft) -> None:
    match = draft.match
    draft.forfeit(
        [n for n, seat in enumerate(match.seats) if match.is_prompted(n) or seat.kind == "away"]
    )


def places(match: Match) -> tuple[int, ...] | None:
    """None if the match moves no rating. One given up is a tie among all who didn't forfeit."""
    result = match.result
    if not (match.settings.rated and result and match.state is not None):
        return None
    if result.reason == "completed":
        return result.places
    return (1,) * len(match.seats) if result.reason == "abandoned" and result.forfeits else None


def entrant(seat: Seat) -> Entrant:
    first = seat.earlier[0] if seat.earlier else seat
    return Entrant(first.player, first.bot)
