"""Plays a record again from its seed, under the rules that the server uses."""

import hashlib
import json
from typing import Any

from gamenight_cli.records.errors import Unreadable, Wrong
from gamenight_games import IllegalMove
from gamenight_games.contract import AnyGame
from gamenight_games.playthrough import Playthrough
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import InvalidRequest
from gamenight_protocol.messages import Record, RecordedMove, Result
from gamenight_server.match.games import read_game, read_move

SHOWN = 200  # the most characters of a move that a verdict repeats


def check_record(record: Record, noted_hash: str | None = None) -> None:
    """Raises `Wrong` at the first fault: in the seed, then in the moves, then in the result."""
    _check_seed(record, noted_hash)
    try:
        game = read_game(record.game, record.options, len(record.seats))
    except InvalidRequest as error:
        raise Unreadable(f"this version of gamenight doesn't know its rules: {error}") from None
    if any(seat.kind in ("open", "reserved") for seat in record.seats):
        if record.moves:
            raise Wrong("there are moves, but a seat is empty, so play never started")
        _check_called_off(record.result, [(0,) * game.seats])
    else:
        _check_play(game, record)


def _check_seed(record: Record, noted_hash: str | None) -> None:
    real = hashlib.sha256(record.seed.encode()).hexdigest()
    if real != record.seed_hash.lower():
        raise Wrong(f"the seed's hash is {real}, but seed_hash is {quote(record.seed_hash)}")
    if noted_hash not in (None, real):
        raise Wrong(f"the seed's hash is {real}, but the one that you noted is {noted_hash}")


def _check_play(game: AnyGame, record: Record) -> None:
    play, first_stop = Playthrough(game, record.seed), 0
    for number, recorded in enumerate(record.moves, 1):
        # A match can be called off between a move and the steps that follow it by themselves.
        # A private answer adds no step of its own.
        first_stop = len(play.shown) - game.in_private(play.state)
        _make_move(play, number, recorded)
    result = record.result
    if result.reason != "completed":
        stops: list[Any] = [state for state in play.shown[first_stop:] if not game.outcome(state)]
        if not stops:
            raise Wrong(f"the result says {result.reason}, but the moves complete the game")
        _check_called_off(result, [game.scores(state) for state in stops])
    elif (outcome := play.outcome) is None:
        raise Wrong(f"the result says completed, but after {len(record.moves)} moves play goes on")
    else:
        _compare("scores", result.scores, outcome.scores)
        _compare("winners", result.winners, outcome.winners)
        if result.places:  # the records of 0.1.0 have none
            _compare("places", result.places, outcome.places)


def _make_move(play: Playthrough, number: int, recorded: RecordedMove) -> None:
    try:
        play.play(recorded.seat, read_move(play.game, recorded.move))
    except (IllegalMove, InvalidRequest) as error:
        move = json.dumps(recorded.move)
        move = move[:SHOWN] + "…" * (len(move) > SHOWN)
        raise Wrong(f"move {number}, {move} by seat {recorded.seat}, is illegal: {error}") from None


def _check_called_off(result: Result, possible_scores: list[tuple[int, ...]]) -> None:
    if result.reason == "completed":
        raise Wrong("the result says completed, but a seat is empty, so play never started")
    if result.scores not in possible_scores:
        _compare("scores", result.scores, possible_scores[-1])
    # Where one of two seats has resigned, the other wins. No move shows that.
    forfeits = result.forfeits or ()
    conceded = len(result.scores) == 2 and result.reason == "abandoned"
    if not (conceded and result.winners in [(1 - seat,) for seat in (0, 1) if seat in forfeits]):
        _compare("winners", result.winners, ())
    _compare("places", result.places, ())


def _compare(field: str, claimed: tuple[int, ...], real: tuple[int, ...]) -> None:
    if claimed != real:
        raise Wrong(f"the result's {field} are {list(claimed)}, but the moves give {list(real)}")
