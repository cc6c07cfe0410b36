"""Plays a hand, and notes what `coach` or `expert` knew after each of its moves."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from gamenight_ai.contract import AnyBot
from gamenight_ai.rummikub.chances import Model
from gamenight_ai.rummikub.features import Features, features
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_ai.rummikub.plan import Plan
from gamenight_ai.rummikub.planner import Planner
from gamenight_games import Seat
from gamenight_games.playthrough import Playthrough
from gamenight_games.rummikub import Rummikub
from gamenight_games.rummikub.moves import Pass
from gamenight_games.rummikub.view import View

# Another plan for the seat, if any, and whether its earlier moves should be forgotten.
Detour = Callable[[View, Seat], tuple[Plan, bool] | None]


class Hand(NamedTuple):
    """As one seat played it. Moves whose result was certain are left out."""

    moves: list[tuple[Model, Features]]
    won: bool
    points: int


def played(
    game: Rummikub, bots: Sequence[AnyBot], seed: str, detour: Detour = lambda view, seat: None
) -> list[Hand]:
    table, random = Playthrough(game, seed), Random(seed)
    noted: list[list[tuple[Model, Features]]] = [[] for _ in bots]
    while table.deciders:
        (seat,) = table.deciders
        bot, view, choices = bots[seat], table.view(seat), table.choices(seat)
        if not isinstance(bot, Planner):
            table.play(seat, bot.choose(view, seat, choices, random))
            continue
        plan, forget = detour(view, seat) or (bot.plan(view, seat), False)
        if forget:
            noted[seat].clear()
        move = plan.play or choices.cautious
        tiles = tiles_of(move, view)
        ends_a_duel = isinstance(move, Pass) and view.passes and game.seats == 2
        if tiles != view.rack and not ends_a_duel:
            after = features(view, seat, tiles, game.options, plan.outlook)
            noted[seat].append((bot.model if view.stock else "endgame", after))
        table.play(seat, move)
    outcome = table.outcome
    assert outcome
    return [
        Hand(moves, seat in outcome.winners, outcome.scores[seat])
        for seat, moves in enumerate(noted)
    ]
