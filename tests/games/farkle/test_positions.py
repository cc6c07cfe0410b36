"""Farkle positions, as people describe them when they ask for advice."""

import msgspec
import pytest

from gamenight_games.farkle.moves import Bank
from gamenight_games.farkle.scoring import ANY_TOTAL
from tests.games.farkle.tables import table
from tests.games.loaded_dice import field_at_fault

PAIRS = {"teams": [[0, 2], [1, 3]]}


def test_a_roll_may_be_written_in_any_order():
    assert table(rolled="512134").choices == table(rolled="112345").choices


@pytest.mark.parametrize(
    ("scores", "seat", "closer"),
    [
        ((9950, 0), 1, None),
        ((10_000, 0), 1, 0),
        ((11_000, 0, 500, 10_200), 1, 3),
        ((10_200, 11_000, 0, 500), 2, 0),
    ],
)
def test_the_scores_tell_who_began_the_last_round(scores, seat, closer):
    assert table(scores, seat=seat).view.closer == closer


def test_a_seat_above_zero_has_opened_unless_the_position_says_otherwise():
    position = {"turn_points": 100, "dice_left": 5, "options": {"opening_minimum": 500}}
    assert Bank() in table((500, 0), **position).choices.moves
    assert Bank() not in table((0, 500), **position).choices.moves
    assert Bank() in table((0, 500), opened=[True, True], **position).choices.moves


@pytest.mark.parametrize(
    ("position", "field"),
    [
        ({"farkles": [0]}, "view.farkles"),
        ({"opened": [True] * 3}, "view.opened"),
        ({"rolled": "115", "dice_left": 2}, "view.rolled"),
        ({"dice_left": 2}, "view.turn_points"),
        ({"rolled": "15"}, "view.turn_points"),
        ({"turn_points": 150, "dice_left": 5}, "view.turn_points"),
        ({"turn_points": 100, "dice_left": 3}, "view.turn_points"),
        ({"turn_points": 250}, "view.turn_points"),
        ({"scores": (500, 0), "opened": [False, False]}, "view.opened"),
        ({"scores": (10_000, 10_500), "closer": 1}, "view.scores"),
        ({"scores": (0, 10_000, 10_500), "closer": 2}, "view.closer"),
        ({"rolled": "2346"}, "view.rolled"),
        ({"rolled": "223344", "options": {"preset": "simple"}}, "view.rolled"),
        ({"scores": (100, 0, 50, 0), "options": PAIRS}, "view.scores"),
        ({"scores": (0,) * 4, "farkles": [0, 1, 0, 0], "options": PAIRS}, "view.farkles"),
        ({"scores": (10_000, 0)}, "view.scores"),
        ({"scores": (0, 10_000), "options": {"last_round": False}}, "view.scores"),
        ({"scores": (0, 9950), "closer": 1}, "view.closer"),
        ({"scores": (0, 10_000), "closer": 2}, "view.closer"),
        ({"scores": (0, 10_000), "closer": -1}, "view.closer"),
        ({"scores": (10_000, 0) * 2, "closer": 2, "options": PAIRS}, "view.closer"),
    ],
    ids=str,
)
def test_an_impossible_position_is_refused_by_field(position, field):
    assert field_at_fault(table, **position) == field


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("dice_left", 0),
        ("dice_left", 7),
        ("turn_points", -50),
        ("turn_points", 125),
        ("scores", (10, 0)),
        ("scores", (-(10**12), 0)),
        ("farkles", [3, 0]),
        ("rolled", "17"),
    ],
)
def test_a_number_that_the_dice_cannot_make_is_refused_by_name(name, value):
    with pytest.raises(msgspec.ValidationError, match=name):
        table(**{name: value})


@pytest.mark.parametrize(
    ("left", "least_of_all", "totals"),
    [
        (6, 300, {0}),
        (5, 350, {50, 100}),
        (4, 400, {100, 150, 200}),
        (3, 400, {150, 200, 250, 300}),
        (2, 200, set()),
        (1, 250, set()),
    ],
)
def test_a_turn_can_have_just_the_points_that_its_kept_dice_make(left, least_of_all, totals):
    scoring, span = table().game.scoring, range(0, ANY_TOTAL + 200, 50)
    made = {points for points in span if scoring.can_make(points, left)}
    assert made == totals | {points for points in span if points >= least_of_all}
