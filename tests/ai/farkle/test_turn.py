"""The search of one turn."""

from functools import cache

import numpy as np
import pytest

from gamenight_ai.dice import every_roll
from gamenight_ai.farkle.last_round import chance_to_make
from gamenight_ai.farkle.pace import pace
from gamenight_ai.farkle.turn import Turn, span
from gamenight_games.farkle.moves import Bank, Roll
from tests.ai.farkle.asking import advice, value
from tests.games.walk import game_with


@pytest.mark.parametrize(
    ("preset", "points"), [(None, 576.67707), ("low", 498.91033), ("simple", 446.57144)]
)
def test_the_best_turn_is_worth_the_known_points(preset, points):
    assert advice("points", options={"preset": preset}).unit == "points"
    assert value("points", options={"preset": preset}) == pytest.approx(points, abs=1e-5)


def test_the_search_agrees_with_plain_recursion_even_where_more_points_are_worth_less():
    scoring, levels, farkle = game_with("farkle", straight=50, four_of_a_kind=350).scoring, 12, 0.2
    bank = np.random.default_rng(1).uniform(0.2, 1, len(span(scoring, 0, levels)))

    @cache
    def rolling(level, dice):
        total = 0
        for roll, ways in every_roll(dice):
            kept = scoring.selections(roll).items()
            after = [holding(level + points // 50, dice - len(some) or 6) for some, points in kept]
            total += ways * max(after, default=farkle)
        return total / 6**dice

    def holding(level, dice):
        return bank[level] if level >= levels else max(bank[level], rolling(level, dice))

    turn = Turn(scoring, bank, farkle)
    for level in range(levels):
        for dice in range(1, 7):
            assert turn.rolling(level, dice) == pytest.approx(rolling(level, dice), abs=1e-12)


@pytest.mark.parametrize(("least", "penalty"), [(1, 0), (10, 0), (1, 1000)])
def test_the_odds_of_a_turn_add_up_to_its_worth(least, penalty):
    turns = pace(game_with("farkle").scoring, least, penalty)
    steps = turns.banks @ np.arange(len(turns.banks)) - turns.risk * penalty / 50
    assert steps == pytest.approx(turns.mean)
    assert turns.reaches[:2] == pytest.approx([1, 1 - 5 / 216])
    assert not turns.banks[:least].any()


def test_any_scoring_roll_makes_a_chase_of_fifty():
    chances = chance_to_make(game_with("farkle").scoring, np.array([-3, 0, 1, 10**6]))
    assert chances == pytest.approx([1, 1, 1 - 5 / 216, 0])


def test_playing_for_points_counts_the_penalty():
    position = {"turn_points": 250, "dice_left": 3}
    assert advice("points", **position).best == Roll()
    assert advice("points", farkles=[2, 0], **position).best == Bank()
