"""Random play through any game, for the suites that run over all of them.

Each game supplies `tests/games/<its id>/pieces.py`, with:

- `SETUPS`: pairs of options, as a person gives them, and a number of seats. Keep the games short.
- `check_pieces(game, state)`: asserts that no piece has been lost or gained.
- `candidate_moves(game, state, seat, random)`: a few dozen well-formed moves, legal or not. Those
  that the game doesn't list must be refused, unless their type is one to compose. The composed
  ones that it accepts are used in random play.
"""

from importlib import import_module
from random import Random
from typing import Any, NamedTuple

import msgspec
import pytest

from gamenight_games import GAMES, Chance, IllegalMove, Step, make_game

MOST_STEPS = 20_000  # the server ends a match at as many versions


class Played(NamedTuple):
    before: Any
    used: int  # of the dice stream, before the step
    seat: int | None  # None, like the move, when the game advanced by itself
    move: Any
    step: Step


def game_with(game_id, seats=2, **options):
    return make_game(game_id, options, seats)


def pieces_of(game_id):
    return import_module(f"tests.games.{game_id}.pieces")


def every_setup():
    """Each registered game under each of its `SETUPS`, as pytest parameters."""
    return [
        pytest.param(game_with(game_id, seats, **options), id=f"{game_id}-{number}")
        for game_id in GAMES
        for number, (options, seats) in enumerate(pieces_of(game_id).SETUPS)
    ]


def type_of(move):
    return move.__struct_config__.tag


def position_of(game, state, seat):
    """A seat's view, as it comes back in a request for advice."""
    return msgspec.convert(msgspec.to_builtins(game.view(state, seat)), game.position_type)


def random_move(game, state, seat, random):
    choices = game.choices(state, seat)
    moves = list(choices.moves)
    if choices.compose:
        for move in pieces_of(game.id).candidate_moves(game, state, seat, random):
            if type_of(move) in choices.compose and _is_legal(game, state, seat, move):
                moves.append(move)
    return random.choice(moves)


def _is_legal(game, state, seat, move):
    try:
        game.apply(state, seat, move, Chance("trial"))
    except IllegalMove:
        return False
    return True


def walk(game, seed):
    """Every step of one game. Where several seats must decide, any of them goes first."""
    chance, random = Chance(seed), Random(seed)
    state = game.start(game.first_seat(chance), chance).state
    steps = []
    while not game.outcome(state):
        assert len(steps) < MOST_STEPS, "random play does not end"
        used, seat, move = chance.used, None, None
        if deciders := game.deciders(state):
            seat = random.choice(deciders)
            move = random_move(game, state, seat, random)
            step = game.apply(state, seat, move, chance)
        else:
            step = game.advance(state, chance)
        steps.append(Played(state, used, seat, move, step))
        state = step.state
    return steps


def some_of(steps, count):
    """Steps from all through a game, and its last few."""
    early = steps[:-3]
    return Random(len(steps)).sample(early, min(count, len(early))) + steps[-3:]
