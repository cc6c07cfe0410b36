"""Nobody blocks a table, and nobody is timed out unfairly."""

import pytest

from gamenight_protocol.errors import NotYourTurn
from gamenight_server.match import chores, playing, seating
from gamenight_server.match.clocks import deadline
from tests.server.match.tables import TOKENS, do_chore, play, table, types


def test_nothing_is_due_before_the_deadline():
    match = table(turn_seconds=10)
    assert (deadline(match), chores.due_now(match, 9.9, 0)) == (10, None)
    assert types(do_chore(match, 10)) == ["timed_out", "rolled"]


def test_each_decision_gets_the_whole_time_and_chat_adds_none():
    match = play(table(turn_seconds=10), 0, now=7).match
    assert deadline(playing.chat(match, 12, TOKENS[0], "thinking").match) == 17


def test_only_timeouts_in_a_row_send_a_player_away():
    match = do_chore(table(turn_seconds=10), 10).match
    match = play(match, 0, now=11).match
    once = do_chore(match, 21)
    assert "away" not in types(once)
    assert types(do_chore(once.match, 31))[:2] == ["timed_out", "away"]


def test_with_away_after_zero_nobody_goes_away():
    match = table(turn_seconds=1, away_after=0)
    for second in range(1, 12):
        match = do_chore(match, second).match
    assert [seat.kind for seat in match.seats] == ["player", "player"]


def test_a_bot_plays_an_away_seat_without_the_clock_and_its_player_must_resume():
    match = do_chore(table(turn_seconds=10, away_after=1, bot_delay_ms=500), 10).match
    assert (deadline(match), chores.upcoming(match).due) == (None, 10.5)
    with pytest.raises(NotYourTurn, match="resume"):
        play(match, 0)
    assert deadline(seating.resume(match, 10.2, TOKENS[0]).match) == 20.2


def test_a_match_rests_while_every_player_is_away():
    match = do_chore(table(players=1, bots=1, turn_seconds=10, away_after=1), 10).match
    assert chores.upcoming(match) is None
    assert deadline(seating.resume(match, 5000, TOKENS[0]).match) == 5010


def test_a_clock_found_long_overdue_starts_again_but_only_once():
    restart = do_chore(table(turn_seconds=10), 16)
    assert (types(restart), deadline(restart.match)) == (["clock_restarted"], 26)
    assert types(do_chore(restart.match, 40))[0] == "timed_out"


def test_a_clock_that_ran_through_a_known_outage_starts_again():
    assert types(do_chore(table(turn_seconds=10), 10, recovered_at=9)) == ["clock_restarted"]


def test_a_chore_that_a_move_has_overtaken_does_nothing():
    match = table(turn_seconds=10)
    chore = chores.due_now(match, 10, 0)
    moved = play(match, 0, now=10).match
    assert chores.do(moved, 10, chore, None).match is moved


def test_a_timeout_is_dropped_if_its_player_has_left_meanwhile():
    match = table(turn_seconds=1, bot_delay_ms=1000)
    chore = chores.due_now(match, 1, 0)
    left = seating.leave(match, 1, TOKENS[0]).match
    assert chores.do(left, 1, chore, None).match is left
