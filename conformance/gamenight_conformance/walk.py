"""Random play through any game."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple

import msgspec

from gamenight_games import Chance, IllegalMove, Seat, Step
from gamenight_games.contract import AnyGame

MOST_STEPS = 20_000  # the server ends a match at as many versions

Candidates = Callable[[Any, Any, Seat, Random], Iterable[Any]]


class Played(NamedTuple):
    before: Any
    used: int  # of the dice stream, before the step
    seat: Seat | None  # None, like the move, when the game advanced by itself
    move: Any
    step: Step[Any]


def walk(game: AnyGame, seed: str, candidates: Candidates) -> list[Played]:
    """Every step of one game. Where several seats must decide, any of them goes first."""
    chance, random = Chance(seed), Random(seed)
    state = game.start(game.first_seat(chance), chance).state
    steps: list[Played] = []
    while not game.outcome(state):
        assert len(steps) < MOST_STEPS, "random play does not end"
        used, seat, move = chance.used, None, None
        if deciders := game.deciders(state):
            seat = random.choice(deciders)
            move = _random_move(game, state, seat, random, candidates)
            step = game.apply(state, seat, move, chance)
        else:
            step = game.advance(state, chance)
        steps.append(Played(state, used, seat, move, step))
        state = step.state
    return steps


def some_of(steps: list[Played], count: int) -> list[Played]:
    """Steps from all through a game, and its last few."""
    early = steps[:-3]
    return Random(len(steps)).sample(early, min(count, len(early))) + steps[-3:]


def type_of(move: Any) -> Any:
    return move.__struct_config__.tag


def position_of(game: AnyGame, state: Any, seat: Seat) -> Any:
    """A seat's view, as it comes back in a request for advice."""
    return msgspec.convert(msgspec.to_builtins(game.view(state, seat)), game.position_type)


def _random_move(
    game: AnyGame, state: Any, seat: Seat, random: Random, candidates: Candidates
) -> Any:
    choices = game.choices(state, seat)
    moves = list(choices.moves)
    if choices.compose:
        for move in candidates(game, state, seat, random):
            if type_of(move) in choices.compose and _is_legal(game, state, seat, move):
                moves.append(move)
    return random.choice(moves)


def _is_legal(game: AnyGame, state: Any, seat: Seat, move: Any) -> bool:
    try:
        game.apply(state, seat, move, Chance("trial"))
    except IllegalMove:
        return False
    return True
