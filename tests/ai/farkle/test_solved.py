"""The tables of Farkle for two."""

from random import Random

import numpy as np
import pytest

from gamenight_ai.farkle.solved import SOLVED, TABLES, Table, shipped, table_for
from gamenight_games.farkle.moves import Keep
from tests.ai.farkle.asking import advice, value
from tests.games.walk import game_with

ROUNDING = 3e-5  # of a stored chance, and of those that it is worked out from


@pytest.mark.parametrize(
    ("score", "preset", "chance"),
    [(0, None, 0.529244), (0, "simple", 0.536953), (5000, None, 0.540310), (9000, None, 0.574712)],
)
def test_the_expert_gives_the_known_chances(score, preset, chance):
    found = advice("expert", (score, score), options={"preset": preset})
    assert found.unit == "win_probability"
    assert found.moves[0].value == pytest.approx(chance, abs=ROUNDING)


@pytest.mark.parametrize("name", SOLVED)
def test_searching_a_turn_gives_back_the_chance_in_the_table(name):
    wins, random = shipped(name).wins, Random(name)
    corners = [(0, 0, 0, 0), (249, 249, -1, -1), (0, 249, 0, -1), (249, 0, -1, 0)]
    for place in corners + [tuple(map(random.randrange, wins.shape)) for _ in range(40)]:
        scores = [9950 - 50 * index for index in place[:2]]
        farkles = [index % wins.shape[2] for index in place[2:]]
        found = value("expert", scores, farkles=farkles, options={"preset": SOLVED[name].preset})
        assert found == pytest.approx(wins[place], abs=ROUNDING)


def test_a_table_serves_two_teams_a_nearer_target_and_seats_that_have_opened():
    expected = advice("expert", (7000, 8000), rolled="112345")
    for scores, options in [
        ((2000, 3000), {"target": 5000}),
        ((7000, 8000), {"opening_minimum": 500}),
        ((7000, 7000, 8000), {"teams": [[0, 1], [2]]}),
    ]:
        assert advice("expert", scores, rolled="112345", options=options) == expected


@pytest.mark.parametrize(
    "options", [{"straight": 2500}, {"farkle_penalty": 500}, {"last_round": False}]
)
def test_no_table_is_used_for_rules_that_it_was_not_made_for(options):
    assert table_for(game_with("farkle", **options).options) is None


def test_the_expert_can_prefer_fewer_points_to_stay_short_of_the_target():
    found = advice("expert", (9000, 9950), turn_points=900, rolled="15")
    values = {each.move: each.value for each in found.moves}
    assert values[Keep((5,))] > values[Keep((1,))]


def test_packing_keeps_every_chance_closely_and_small_ones_more_closely_still():
    options = SOLVED["simple"]
    wins = np.random.default_rng(0).random(Table.shape(options)) ** 8
    error = np.abs(Table.unpacked(options, Table(options, wins).packed()).wins - wins)
    assert error.max() < 1.2e-5
    assert error[wins < 1e-6].max() < 3e-8


@pytest.mark.parametrize("name", SOLVED)
def test_a_table_is_under_a_megabyte(name):
    assert (TABLES / f"{name}.xz").stat().st_size < 1_000_000


@pytest.mark.slow
def test_the_solver_rebuilds_a_table_that_ships():
    pytest.importorskip("numba")
    from gamenight_ai.farkle.solve import sweeps, unsolved

    table = unsolved(SOLVED["simple"])
    assert len(list(sweeps(table))) < 10
    assert np.abs(table.wins - shipped("simple").wins).max() < ROUNDING
