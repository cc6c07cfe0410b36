"""Farkle's rules, case by case."""

import msgspec
import pytest

from gamenight_games import InvalidValue, Outcome
from gamenight_games.farkle.events import Banked, Farkled, Kept, Rolled
from gamenight_games.farkle.moves import Bank, FarkleMove, Keep, Roll
from gamenight_games.playthrough import Playthrough
from tests.games.farkle.tables import table
from tests.games.loaded_dice import field_at_fault
from tests.games.walk import game_with

# Rolls of six dice, and what to keep from them for some points.
TURNS = {50: ("223465", "5"), 100: ("223461", "1"), 500: ("234555", "555")}


def keep(dice):
    return Keep(tuple(map(int, dice)))


def bank(at, points):
    roll, kept = TURNS[points]
    at.play(Roll(), roll)
    at.play(keep(kept))
    return at.play(Bank())


def farkle(at):
    return at.play(Roll(), "223346")[-1]


def test_a_turn_adds_up_what_is_kept_until_it_is_banked():
    at = table()
    assert at.choices.moves == (Roll(),)
    assert at.play(Roll(), "123345") == (Rolled(0, (1, 2, 3, 3, 4, 5)),)
    assert at.choices.moves == (keep("5"), keep("1"), keep("15"))
    assert at.play(keep("51")) == (Kept(0, (1, 5), 150),)
    assert (at.view.dice_left, at.view.rolled, at.choices.moves) == (4, (), (Roll(), Bank()))
    at.play(Roll(), "4446")
    at.play(keep("444"))
    assert at.play(Bank()) == (Banked(0, 550),)
    assert (at.turn, at.view.scores, at.view.turn_points, at.view.dice_left) == (1, (550, 0), 0, 6)


def test_dice_from_different_rolls_never_combine():
    at = table(rolled="112346")
    at.play(keep("11"))
    at.play(Roll(), "1234")
    at.play(keep("1"))
    assert at.view.turn_points == 300


def test_when_all_six_have_scored_you_may_bank_or_roll_them_all():
    at = table(rolled="15", turn_points=400)
    at.play(keep("15"))
    assert (at.view.dice_left, at.choices.moves) == (6, (Roll(), Bank()))
    bank(at, 100)
    assert at.view.scores == (650, 0)


def test_two_spellings_of_a_keep_are_one_move():
    sent = msgspec.json.decode('{"type": "keep", "dice": [5, 1, 5]}', type=FarkleMove)
    assert {sent, Keep((5, 5, 1))} == {Keep((1, 5, 5))}


@pytest.mark.parametrize(
    ("position", "move", "rule", "words"),
    [
        ({}, keep("1"), "roll_first", "roll the dice"),
        ({}, Bank(), "nothing_to_bank", "no points"),
        ({"rolled": "122224"}, Roll(), "keep_first", "keep some"),
        ({"rolled": "1", "turn_points": 500}, Bank(), "keep_first", "keep some"),
        ({"rolled": "122224"}, keep(""), "nothing_kept", "at least one"),
        ({"rolled": "122224"}, keep("5"), "dice_not_rolled", "has no 5"),
        ({"rolled": "122224"}, keep("11"), "dice_not_rolled", "only one 1"),
        ({"rolled": "122224"}, keep("2222"), "dice_must_score", "four 2s can't"),
        ({"rolled": "122224"}, keep("1224"), "dice_must_score", "; two 2s and one 4 can't"),
        (
            {"turn_points": 450, "options": {"opening_minimum": 500}},
            Bank(),
            "opening_minimum",
            "at least 500 points, and you have 450",
        ),
    ],
)
def test_a_refusal_names_its_rule_in_a_players_words(position, move, rule, words):
    refusal = table(**position).refusal(move)
    assert refusal.rule == rule
    assert words in str(refusal)


def test_a_farkle_loses_the_turns_points_without_a_move():
    at = table((300, 0), turn_points=900, dice_left=2)
    assert at.play(Roll(), "26") == (Rolled(0, (2, 6)), Farkled(0, penalty=0))
    assert (at.turn, at.view.scores, at.view.farkles) == (1, (300, 0), (1, 0))


@pytest.mark.parametrize(
    ("options", "penalty"), [({}, 1000), ({"farkle_penalty": 250}, 250), ({"preset": "simple"}, 0)]
)
def test_every_third_farkle_in_a_row_costs_the_penalty_even_below_zero(options, penalty):
    at, lost = table(options=options), []
    for _ in range(6):
        lost.append(farkle(at).penalty)
        bank(at, 50)
    assert lost == [0, 0, penalty] * 2
    assert at.view.scores == (-2 * penalty, 300)


def test_a_bank_starts_the_count_of_farkles_again():
    at = table(farkles=[2, 2])
    bank(at, 50)
    assert at.view.farkles == (0, 2)


def test_the_opening_minimum_binds_only_a_first_bank():
    at = table(farkles=[0, 2], options={"opening_minimum": 500, "farkle_penalty": 500})
    bank(at, 500)
    farkle(at)
    assert (at.view.scores, at.view.opened) == ((500, -500), (True, False))
    for _ in range(6):
        farkle(at)
    assert (at.view.scores[0], at.view.opened[0]) == (0, True)
    assert bank(at, 50) == (Banked(0, 50),)


def test_reaching_the_target_gives_every_other_seat_one_last_turn():
    at = table((9900, 9950, 9000), seat=1)
    bank(at, 50)
    assert (at.view.closer, at.turn, at.outcome) == (1, 2, None)
    farkle(at)
    bank(at, 500)
    assert (at.turn, at.view.closer) == (None, 1)
    assert at.outcome == Outcome((0,), (10_400, 10_000, 9000))


@pytest.mark.parametrize(("closing", "winner"), [(500, 1), (100, 2)])
def test_a_tie_goes_to_whoever_reached_the_score_first(closing, winner):
    at = table((9900, 9900, 9900), seat=1)
    for points in (closing, 500, 500):
        bank(at, points)
    assert at.outcome.winners == (winner,)


def test_without_a_last_round_the_target_wins_at_once():
    at = table((450, 0, 450), options={"target": 500, "last_round": False})
    bank(at, 50)
    assert (at.turn, at.view.closer, at.outcome) == (None, None, Outcome((0,), (500, 0, 450)))


@pytest.mark.parametrize(
    ("teams", "first_seat", "order"),
    [
        ([[0, 2], [1, 3]], 0, [0, 1, 2, 3, 0]),
        ([[0, 1], [2, 3]], 0, [0, 2, 1, 3, 0]),
        ([[0, 1], [2, 3]], 3, [3, 0, 2, 1, 3]),
        ([[3, 1, 0], [2]], 1, [1, 2, 0, 2, 3, 2, 1]),
        ([[3], [0, 1], [2]], 0, [0, 2, 3, 1, 2]),
    ],
)
def test_teams_take_turns_and_their_members_rotate(teams, first_seat, order):
    at = table()
    at.game = game_with("farkle", 4, teams=teams, first_seat=first_seat)
    at.state = Playthrough(at.game, "seed").state
    assert [farkle(at).seat for _ in order] == order


def test_a_team_shares_its_score_and_its_farkles():
    at = table((0,) * 4, options={"teams": [[0, 2], [1, 3]]})
    for _ in range(3):
        farkle(at)
        bank(at, 100)
    assert (at.view.scores, at.view.opened) == ((-1000, 300) * 2, (False, True) * 2)


def test_each_other_team_gets_one_last_turn_and_a_whole_team_wins():
    at = table((9950, 9900) * 2, options={"teams": [[0, 2], [3, 1]]})
    bank(at, 50)
    assert bank(at, 500) == (Banked(3, 500),)
    assert at.outcome == Outcome((1, 3), (10_000, 10_400) * 2, places=(3, 1, 3, 1))


@pytest.mark.parametrize(
    "teams",
    [[], [[0, 1, 2]], [[0, 1, 2], []], [[0], [1]], [[0, 1], [1, 2]], [[0, 1], [2, 3]], [[-1], [0]]],
    ids=str,
)
def test_teams_must_share_out_the_seats(teams):
    assert field_at_fault(game_with, "farkle", 3, teams=teams) == "options.teams"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("target", [450, 20_050, 5025]),
        ("opening_minimum", [-50, 1050, 10]),
        ("farkle_penalty", [-50, 2050, 75]),
        ("straight", [-50, 10_050, 1, True]),
    ],
)
def test_points_must_be_multiples_of_fifty_within_their_range(name, values):
    for value in values:
        with pytest.raises(InvalidValue, match=name):
            game_with("farkle", **{name: value})
