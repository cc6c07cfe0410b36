"""What the expert says of its moves."""

from random import Random

import pytest
from msgspec.structs import replace

from gamenight_ai.dice import every_roll
from gamenight_ai.farkle.expert import Expert
from gamenight_games.farkle.moves import Bank, Keep, Roll
from tests.games.farkle.tables import table


def explained(at):
    return Expert(at.game).explain(at.view, at.turn, at.choices, Random(0))


def criticism(at, move):
    advice = explained(at)
    (made,) = (each for each in advice.moves if each.move == move)
    return Expert(at.game).criticise(at.view, at.turn, made, advice)


@pytest.mark.parametrize(
    ("position", "plan", "said"),
    [
        ({"rolled": "123346"}, (Keep((1,)), Roll()), "100, worth risking: 5 dice bust 8%"),
        ({"rolled": "111234"}, (Keep((1, 1, 1)), Bank()), "1,000 to bank: 3 dice bust 28%"),
        ({"turn_points": 200, "dice_left": 4}, (Roll(),), "4 dice bust 16% of the time"),
        (
            {"turn_points": 300, "dice_left": 2, "farkles": [2, 0]},
            (Bank(),),
            "44% of the time (a third Farkle costs 1,000)",
        ),
        (
            {"scores": (0, 6000), "turn_points": 450, "dice_left": 3},
            (Roll(),),
            "but a bank would still leave you 5,550 behind",
        ),
        (
            {"scores": (9000, 10_000), "turn_points": 1000, "dice_left": 1},
            (Roll(),),
            "1,000 of the 1,050 that you need to take the lead",
        ),
        (
            {"rolled": "123346", "options": {"opening_minimum": 500}},
            (Keep((1,)), Roll()),
            "100 of the 500 that a first bank needs",
        ),
        (
            {"scores": (9900, 0), "rolled": "123346", "options": {"preset": "simple"}},
            (Keep((1,)), Bank()),
            "banking it wins the game",
        ),
    ],
    ids=str,
)
def test_a_hint_finishes_the_thought_and_says_what_decides_it(position, plan, said):
    best = explained(table(**position)).moves[0]
    assert (best.move, *best.then) == plan
    assert said in best.why


def test_what_follows_a_keep_is_the_next_hint():
    for rated in explained(table((3000, 4000), rolled="111552")).moves:
        at = table((3000, 4000), rolled="111552")
        at.play(rated.move)
        assert rated.then == (explained(at).best,)


def test_a_costly_keep_is_set_beside_the_better_one():
    assert criticism(table(rolled="152334"), Keep((1, 5))).why == (
        "Keeping 1 gives up 50 points but leaves more to roll: 5 dice bust 8% of the time, not 16%."
    )


def test_rolling_on_with_a_won_game_is_a_missed_chance():
    at = table((9000, 10_000), turn_points=1050, dice_left=3)
    assert (criticism(at, Roll()).missed, criticism(at, Bank()).missed) == ("win the game", "")


def test_the_luck_of_a_roll_averages_nothing():
    at = table((2000, 3000), turn_points=250, dice_left=3)
    (made,) = (each for each in explained(at).moves if each.move == Roll())
    lucks = []
    for roll, ways in every_roll(3):
        after = replace(at.view, rolled=roll if at.game.scoring.selections(roll) else ())
        lucks += [Expert(at.game).luck(at.view, 0, made, after)] * ways
    assert min(lucks) < -0.01 < 0.01 < max(lucks)
    assert sum(lucks) == pytest.approx(0, abs=1e-6)
