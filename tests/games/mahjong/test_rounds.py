"""Dealers, counters and the end of the game."""

import pytest

from gamenight_games.mahjong import Round
from gamenight_games.mahjong.rounds import next_round, places
from tests.games.mahjong.tables import Table

PINFU = "45m 234p 678p 345s 88s"
LEVEL = (25_000,) * 4
FIRST_LEADS = (30_000, 25_000, 25_000, 20_000)
LAST_LEADS = (20_000, 25_000, 25_000, 30_000)
LAST_FALLS_SHORT = (20_100, 25_000, 25_000, 29_900)
BOTH_LEAD = (30_000, 20_000, 20_000, 30_000)


@pytest.mark.parametrize(
    ("length", "hand", "scores", "how", "ahead", "following"),
    [
        ("east", "E1", LEVEL, "won", [0], "E1-3"),
        ("east", "E1", LEVEL, "won", [1], "E2-0"),
        ("east", "E1", LEVEL, "won", [3, 0], "E1-3"),
        ("east", "E1", LEVEL, "exhausted", [0], "E1-3"),
        ("east", "E1", LEVEL, "exhausted", [1], "E2-3"),
        ("east", "E1", LEVEL, "aborted", [], "E1-3"),
        ("hand", "E1", LEVEL, "won", [0], None),
        ("hand", "E1", LEVEL, "aborted", [], None),
        # Zero plays on, and less does not.
        ("east", "E1", (50_000, 0, 25_000, 25_000), "won", [0], "E1-3"),
        ("east", "E1", (50_100, -100, 25_000, 25_000), "won", [0], None),
        # The last hand.
        ("east", "E3", FIRST_LEADS, "won", [0], "E4-0"),
        ("east", "E4", FIRST_LEADS, "won", [0], None),
        ("east", "E4", FIRST_LEADS, "exhausted", [], None),
        ("east", "E4", FIRST_LEADS, "won", [3], "E4-3"),
        ("east", "E4", FIRST_LEADS, "exhausted", [3], "E4-3"),
        ("east", "E4", LAST_LEADS, "won", [3], None),
        ("east", "E4", LAST_LEADS, "exhausted", [3], None),
        ("east", "E4", LAST_LEADS, "aborted", [3], "E4-3"),
        ("east", "E4", LAST_FALLS_SHORT, "won", [3], "E4-3"),
        ("east", "E4", BOTH_LEAD, "won", [3], "E4-3"),
        ("south", "E4", LAST_LEADS, "won", [3], "E4-3"),
        ("south", "E4", FIRST_LEADS, "won", [0], "S1-0"),
        ("south", "S4", FIRST_LEADS, "won", [0], None),
        # The extra round.
        ("east", "E4", LAST_FALLS_SHORT, "won", [0], "S1-0"),
        ("east", "S1", LEVEL, "won", [1], "S2-0"),
        ("east", "S1", LAST_LEADS, "won", [3], None),
        ("east", "S1", LAST_LEADS, "won", [0], "S1-3"),
        ("east", "S1", FIRST_LEADS, "won", [0], None),
        ("east", "S4", LEVEL, "won", [0], None),
        ("east", "S4", LEVEL, "won", [3], "S4-3"),
        ("south", "S4", LEVEL, "exhausted", [], "W1-3"),
        ("south", "W4", LEVEL, "exhausted", [], None),
    ],
    ids=str,
)
def test_what_follows_a_hand_with_two_counters(length, hand, scores, how, ahead, following):
    kyoku = int(hand[1])
    after = next_round(Round(hand[0], kyoku, kyoku - 1, 2, 0, scores), length, how, ahead)
    assert (after and f"{after.bakaze}{after.kyoku}-{after.honba}") == following
    assert not after or after.oya == after.kyoku - 1


def test_a_tie_goes_to_whoever_was_the_dealer_sooner():
    assert places(Round(kyoku=2, oya=3, scores=BOTH_LEAD)) == [3, 0, 2, 1]


def test_a_tie_below_first_place_is_broken_too():
    table = Table(length="east", oya=3, scores=(20_000, 40_000, 20_000, 20_000))
    table.run_out()
    assert table.outcome.places == table.view(0).places == (2, 1, 3, 4)


def test_sticks_left_at_the_end_go_to_first_place():
    table = Table(length="east", oya=3, kyotaku=2, scores=(20_000, 31_000, 31_000, 16_000))
    table.run_out()
    assert (table.outcome.winners, table.outcome.scores) == ((1,), (20_000, 33_000, 31_000, 16_000))
    assert (table.view(0).phase, table.view(0).kyotaku, table.deciders) == ("over", 0, ())


def test_sticks_on_the_table_do_not_help_the_leader_to_the_goal():
    table = Table(length="east", oya=3, kyotaku=2, scores=(29_000, 25_000, 25_000, 19_000))
    table.run_out()
    assert (table.view(None).bakaze, table.view(None).kyotaku) == ("S", 2)


def test_a_seat_that_goes_below_zero_ends_the_game_with_its_debt():
    table = Table("", PINFU, draws="6m", scores=(1900, 25_000, 25_000, 48_100))
    table.discard()
    table.win(1)
    assert (table.outcome.winners, table.outcome.scores) == ((3,), (-100, 27_000, 25_000, 48_100))


def test_the_next_hand_is_dealt_at_once_and_shows_the_last_for_one_go_round():
    table = Table("", PINFU, draws="6m")
    table.discard()
    won = table.win(1)
    assert table.told()[-4:] == ["hora", "end_kyoku", "start_kyoku", "tsumo"]
    assert (table.deciders, table.view(None).winds) == ((1,), ("N", "E", "S", "W"))
    table.turns(4)
    assert table.endings == (won,)
    table.turns(1)
    assert table.endings == ()
