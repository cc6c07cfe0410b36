"""A game between bots, with an expert watching to say how lucky each roll was.

A roll's luck is the expert's value after it less its value before. The search makes the second the
exact average of the first, so luck averages zero however good the expert's values are. A result
less its luck therefore has the same average as the result, and scatters far less.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from gamenight_ai import BOTS
from gamenight_ai.arrays import Floats
from gamenight_ai.contract import Advice, AnyBot
from gamenight_ai.farkle.expert import Expert as FarkleExpert
from gamenight_ai.heckmeck.expert import Expert as HeckmeckExpert
from gamenight_games import Seat
from gamenight_games.contract import AnyGame
from gamenight_games.farkle.moves import Roll as FarkleRoll
from gamenight_games.heckmeck.moves import Roll as HeckmeckRoll
from gamenight_games.playthrough import Playthrough


class Forecast(NamedTuple):
    """The expert's word on a decision, and what came of it."""

    chance: float
    won: float
    won_less_luck: float  # less only the luck that came after it


class Watched(NamedTuple):
    won: Floats  # by seat
    won_less_luck: Floats
    forecasts: list[Forecast]


def watch(game: AnyGame, bots: Sequence[AnyBot], seed: str) -> Watched:
    table, random = Playthrough(game, seed), Random(seed)
    expert = BOTS[game.id]["expert"](game)
    luck, chances = np.zeros(game.seats), np.full(game.seats, 1 / game.seats)
    said: list[tuple[Seat, float, float]] = []
    after_roll: Advice[Any] | None = None
    while not (outcome := table.outcome):
        (seat,) = table.deciders
        view, choices = table.view(seat), table.choices(seat)
        advice, after_roll = after_roll or expert.rank(view, seat, choices, random), None
        chances[seat] = advice.moves[0].value
        if len(advice.moves) > 1:
            said.append((seat, chances[seat], luck[seat]))
        is_expert = type(bots[seat]) is type(expert)
        move = advice.best if is_expert else bots[seat].choose(view, seat, choices, random)
        table.play(seat, move)
        if isinstance(move, FarkleRoll | HeckmeckRoll):
            if (rolled := table.view(seat)).rolled:
                after_roll = expert.rank(rolled, seat, table.choices(seat), random)
            after = after_roll.moves[0].value if after_roll else _failing(expert, view, seat)
            before = next(each.value for each in advice.moves if each.move == move)
            luck += (after - before) * _shares(chances, seat)
    won = np.isin(range(game.seats), outcome.winners) / len(outcome.winners)
    forecasts = [
        Forecast(chance, won[seat], won[seat] - luck[seat] + so_far)
        for seat, chance, so_far in said
    ]
    return Watched(won, won - luck, forecasts)


def _failing(expert: AnyBot, view: Any, seat: Seat) -> float:
    """The chance after a roll that ends the turn."""
    if isinstance(expert, FarkleExpert):
        return expert.search(view, seat).farkle
    assert isinstance(expert, HeckmeckExpert)
    return expert.search(view, seat).bust


def _shares(chances: Floats, seat: Seat) -> Floats:
    """What one seat gains, the others lose in proportion to their chances."""
    others = np.where(np.arange(len(chances)) == seat, 0, chances + 1e-9)
    shares: Floats = -others / others.sum()
    shares[seat] = 1
    return shares
