"""How the Farkle bots play, beyond the solved game."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight_ai import BOTS
from gamenight_ai.arena import run_arena
from gamenight_ai.arena.bout import Bout
from gamenight_ai.arena.series import MAX_MOVES
from gamenight_ai.farkle.expert import estimated_turn, solved_turn
from gamenight_ai.farkle.race import race
from gamenight_ai.farkle.solved import SOLVED, shipped
from gamenight_ai.farkle.standing import Standing, Team
from gamenight_games.farkle.moves import Bank, Keep, Roll
from gamenight_games.farkle.scoring import Scoring
from tests.ai.farkle.asking import advice, value
from tests.games.walk import game_with

every_bot = pytest.mark.parametrize("bot", BOTS["farkle"])


def points(least, most):
    return st.sampled_from([least, most]) | st.integers(least // 50, most // 50).map((50).__mul__)


@every_bot
@pytest.mark.parametrize(
    ("turn_points", "dice_left", "best"), [(2500, 1, Roll()), (2550, 6, Bank())]
)
def test_the_last_turn_banks_a_winning_total_and_no_other(bot, turn_points, dice_left, best):
    position = {"turn_points": turn_points, "dice_left": dice_left, "seat": 1}
    for seed in range(10):
        assert advice(bot, (10_500, 8000), seed, **position).best == best


@every_bot
def test_a_bot_takes_a_win_that_is_on_the_table(bot):
    options = {"preset": "simple"}
    assert advice(bot, (9850, 0), rolled="122345", options=options).best == Keep((1, 5))
    assert advice(bot, (9850, 0), turn_points=150, dice_left=4, options=options).best == Bank()


@every_bot
def test_no_bot_banks_with_six_fresh_dice_early_on(bot):
    assert all(advice(bot, seed=seed, turn_points=500).best == Roll() for seed in range(10))


def test_the_chance_of_a_last_roll_is_exact():
    found = advice("expert", (10_000, 9000), seat=1, turn_points=1000, dice_left=1)
    assert [each.value for each in found.moves] == pytest.approx([1 / 3, 0])


def test_a_chaser_builds_a_margin_only_if_others_follow():
    position = {"turn_points": 600, "dice_left": 5}
    assert advice("expert", (9500, 10_000, 9950), closer=1, **position).best == Bank()
    assert advice("expert", (9500, 9950, 10_000), closer=2, **position).best == Roll()


@pytest.mark.parametrize("seats", [2, 4])
def test_the_expert_dares_more_when_it_is_behind(seats):
    position, rivals = {"turn_points": 600, "dice_left": 3}, seats - 1
    assert advice("expert", (3000, *[9000] * rivals), **position).best == Roll()
    assert advice("expert", (8000, *[3000] * rivals), **position).best == Bank()


@pytest.mark.parametrize("name", SOLVED)
def test_the_estimate_is_near_the_solved_chance(name):
    random, errors = Random(name), []
    for _ in range(30):
        own = random.randint(1, 200)
        rival = max(1, own + random.randint(-50, 50))
        standing = Standing(Team(own, random.randrange(3), 1), (Team(rival, 0, 1),), None)
        exact = solved_turn(shipped(name), standing, 0).rolling(0, 6)
        errors.append(abs(estimated_turn(SOLVED[name], standing, 0).rolling(0, 6) - exact))
    assert sum(errors) / len(errors) < 0.015
    assert max(errors) < 0.05


@pytest.mark.parametrize("seats", [3, 16])
@pytest.mark.parametrize("options", [{}, {"preset": "simple"}, {"opening_minimum": 1000}], ids=str)
def test_an_equal_share_lies_midway_between_the_first_seats_chance_and_the_lasts(seats, options):
    model = race(game_with("farkle", seats, **options).options)
    place = round(model.place(200, opened="opening_minimum" not in options))
    last = model.chances([place] * (seats - 1))[place]
    first = value("expert", (0,) * seats, options=options)
    assert last < 1 / seats < first
    assert (first + last) / 2 == pytest.approx(1 / seats, rel=0.1)


def test_farkles_in_a_row_and_not_having_opened_lower_the_estimate():
    def chance(**position):
        return value("expert", (0, 0, 0), options={"opening_minimum": 500}, **position)

    opened = {"opened": [True] * 3}
    assert chance(**opened) > chance(**opened, farkles=[2, 0, 0]) > chance(farkles=[2, 0, 0])
    assert chance(opened=[False, True, True]) < chance() < chance(opened=[True, False, False])


@pytest.mark.parametrize(
    ("scores", "low", "high"),
    [
        ((-2550, -2550), 0.5, 0.55),
        ((-(10**9), -(10**9)), 0.5, 0.55),
        ((-(10**9), 0), 0, 0.2),
        ((-(10**9), 9000), 0, 0.001),
        ((9000, -(10**9)), 0.999, 1),
        ((0, 10**9), 0, 0),
    ],
)
def test_scores_beyond_the_tables_still_get_a_fair_chance(scores, low, high):
    assert low <= value("expert", scores) <= high


@every_bot
@pytest.mark.parametrize("scores", [(0, 0), (0, 0, 0), (-(10**6), 9000), (0, 12_000)])
def test_a_huge_turn_is_banked(bot, scores):
    assert advice(bot, scores, turn_points=10**9, dice_left=1).best == Bank()


@every_bot
def test_a_hopeless_last_turn_is_still_played_out(bot):
    assert advice(bot, (0, 10**6), turn_points=5000, dice_left=1).best == Roll()


@pytest.mark.parametrize("scores", [(-(10**6), 9000), (9000, -(10**6), -(10**6))])
def test_the_expert_goes_on_scoring_when_the_game_is_as_good_as_decided(scores):
    assert advice("expert", scores, turn_points=2000, dice_left=1).best == Bank()


@settings(max_examples=10, derandomize=True, database=None, deadline=None)
@given(
    options=st.fixed_dictionaries(
        {
            "target": points(500, 20_000),
            "opening_minimum": points(0, 1000),
            "farkle_penalty": points(0, 2000),
            "last_round": st.booleans(),
            **dict.fromkeys(Scoring.__struct_fields__, points(0, 10_000)),
        }
    ),
    bots=st.lists(st.sampled_from(list(BOTS["farkle"])), min_size=2, max_size=3),
)
def test_bots_finish_games_under_any_house_rules(options, bots):
    report = run_arena(game_with("farkle", len(bots), **options), bots, deals=1)
    assert not report.capped
    assert not any(each.first_fault for each in report.bots)


@pytest.mark.slow
@every_bot
def test_sixteen_bots_finish_the_harshest_game_within_a_matchs_moves(bot):
    harshest = dict.fromkeys(Scoring.__struct_fields__, 0) | {"opening_minimum": 1000}
    game = game_with("farkle", 16, target=20_000, farkle_penalty=2000, **harshest)
    bout = Bout(game, [BOTS["farkle"][bot](game)] * 16, "harsh", rotation=0)
    assert bout.play(MAX_MOVES)
    assert not any(tally.first_fault for tally in bout.tallies)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("better", "worse", "deals"),
    [("casual", "easy", 400), ("normal", "easy", 300), ("points", "normal", 1500)],
)
def test_the_better_bot_wins_beyond_the_interval(better, worse, deals):
    report = run_arena(game_with("farkle"), [better, worse], deals)
    assert report.bots[0].interval[0] > 0.5
