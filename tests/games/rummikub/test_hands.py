"""Dealing, drawing, passing and scoring."""

import pytest

from gamenight_games import InvalidValue, Outcome
from gamenight_games.playthrough import Playthrough
from gamenight_games.rummikub.events import HandEnded, Passed
from gamenight_games.rummikub.moves import Draw, Pass
from tests.games.rummikub.tables import Table, play, tiles
from tests.games.walk import game_with


def blocked(*racks, options=None, **changes):
    """The table after a full round of passes."""
    at = Table(opened=[True] * len(racks), options=options, stock=0).holding(*racks, **changes)
    for _ in racks:
        at.make(Pass())
    return at


@pytest.mark.parametrize(("seats", "stock"), [(2, 78), (3, 64), (4, 50)])
def test_each_seat_is_dealt_14_of_the_106_tiles(seats, stock):
    view = Playthrough(game_with("rummikub", seats), "deal").view(0)
    assert (view.rack_sizes, view.stock, view.table) == ((14,) * seats, stock, ())
    assert not any(view.opened)


def test_a_draw_takes_the_next_tile_and_ends_the_turn():
    at = Table().holding("k1 r5", "o1", stock=tiles("b2 o9"))
    assert (at.choices.moves, at.choices.compose) == ((Draw(),), ("play",))
    assert at.refusal(Pass()).rule == "stock_not_empty"
    at.make(Draw())
    assert (at.view.rack, at.view.stock, at.state.turn) == (tiles("k1 b2 r5"), 1, 1)


def test_with_the_stock_empty_a_player_passes():
    at = Table(stock=0)
    assert at.choices.moves == (Pass(),)
    assert at.refusal(Draw()).rule == "stock_empty"
    assert at.make(Pass()) == (Passed(0),)
    assert at.outcome is None


def test_a_play_starts_the_round_of_passes_again():
    at = Table("k1 k2 k3", "o1", stock=0).holding("o1", "k4 o9")
    at.make(Pass())
    at.make(play("k1 k2 k3 k4"))
    at.make(Pass())
    assert at.outcome is None
    at.make(Pass())
    assert at.outcome == Outcome((0,), (8, -8))


def test_the_first_empty_rack_wins_what_the_others_hold_and_a_joker_costs_30():
    at = Table("k1 k2 k3", "k4", [True] * 3).holding("k4", "b13 J", "o2 o5")
    _, ended = at.make(play("k1 k2 k3 k4"))
    assert ended == HandEnded(0, ((), ("b13", "J"), ("o2", "o5")), (50, -43, -7))
    assert (at.outcome, at.state.turn) == (Outcome((0,), (50, -43, -7)), None)


def test_a_blocked_hand_goes_to_the_lowest_rack_which_is_taken_off_the_others():
    assert blocked("k9", "b1 b3", "J").outcome == Outcome((1,), (-5, 31, -26))


def test_between_equal_racks_the_fewest_tiles_win():
    assert blocked("k1 k5", "b6").outcome == Outcome((1,), (0, 0), places=(2, 1))


@pytest.mark.parametrize(("first_seat", "winner"), [(0, 0), (1, 2), (2, 2)])
def test_between_racks_equal_in_both_the_earliest_in_turn_wins(first_seat, winner):
    assert blocked("k6", "b9", "r6", first_seat=first_seat).outcome.winners == (winner,)


def test_the_next_hand_is_dealt_afresh_and_the_next_seat_starts_it():
    at = Table("k1 k2 k3", "k4", options={"hands": 2}).holding("k4", "b13")
    *_, dealt = at.make(play("k1 k2 k3 k4"))
    view = at.view
    assert (dealt.seen_by(0).hand, dealt.seen_by(0).first_seat, at.state.turn) == (2, 1, 1)
    assert (view.hand, view.scores, view.table, view.rack_sizes) == (2, (13, -13), (), (14, 14))
    assert (view.opened, view.passes, at.outcome) == ((False, False), 0, None)


@pytest.mark.parametrize(
    ("before", "outcome"),
    [((-20, 20), Outcome((1,), (-12, 12))), ((-8, 8), Outcome((0, 1), (0, 0), places=(1, 1)))],
)
def test_the_highest_total_wins_several_hands_and_a_tie_is_shared(before, outcome):
    assert blocked("k1", "b9", options={"hands": 3}, hand=3, scores=before).outcome == outcome


@pytest.mark.parametrize(
    "options",
    [
        {"hands": 0},
        {"hands": 17},
        {"opening_minimum": -1},
        {"opening_minimum": 51},
        {"joker_rule": "wild"},
    ],
    ids=str,
)
def test_an_option_out_of_range_is_refused_by_name(options):
    with pytest.raises(InvalidValue, match=next(iter(options))):
        game_with("rummikub", **options)
