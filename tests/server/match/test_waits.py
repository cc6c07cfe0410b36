"""Calls have a clock of their own and tell nothing by their timing; hands have a break."""

import pytest
from msgspec.structs import replace

from gamenight_ai.registry import Lineup
from gamenight_games import Step
from gamenight_server.match import chores, clocks, playing, present, seating
from tests.server.match.tables import (
    TOKENS,
    Auction,
    Offer,
    Settled,
    do_chore,
    play,
    table,
    types,
)

DAY = 24 * 3600


@pytest.mark.parametrize(
    ("players", "turn", "call"),
    [(2, 60, 10), (2, 11, 10), (2, 600, 10), (2, 601, 601), (2, 5, 5), (2, 0, 0), (1, 60, 60)],
)
def test_calls_get_ten_seconds_at_a_live_table_of_several_people(players, turn, call):
    match = table(players, 1, Auction(players + 1, asked=(0,)), turn_seconds=turn)
    assert (present.setup(match).call_seconds, clocks.deadline(match)) == (call, call or None)


def settled_at(match):
    """Bots take 30 ms for each answer."""
    now = match.asked_at
    while (chore := chores.upcoming(match)).task is chores.Task.BOT_MOVE:
        now += 0.03
        match = do_chore(match, now).match
    return max(now, chore.due)


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("delay", [1, 600])
def test_answers_are_settled_at_the_same_time_whichever_bots_were_asked(players, delay):
    for moment in range(20):
        matches = (
            table(players, 4 - players, Auction(4, asked), bot_delay_ms=delay)
            for asked in ((), (2,), (2, 3))
        )
        assert len({settled_at(replace(match, asked_at=moment)) for match in matches}) == 1


@pytest.mark.parametrize(
    ("players", "delay", "share"), [(4, 600, 0.24), (2, 600, 0.12), (1, 600, 0), (4, 0, 0)]
)
def test_among_several_people_some_offers_that_nobody_can_take_pause_too(players, delay, share):
    match = table(players, 4 - players, Auction(4, asked=()), bot_delay_ms=delay)
    pauses = [clocks.settling_seconds(replace(match, asked_at=moment)) for moment in range(2000)]
    assert sum(pause > 0.5 for pause in pauses) / 2000 == pytest.approx(share, rel=0.2)


class Auctions(Auction):
    """After each settling, the last seat decides in the open, and then another hand begins."""

    def advance(self, state, chance):
        return Step(Offer((self.seats - 1,), settled=True), (Settled(()),))

    def apply(self, state, seat, move, chance):
        return Step(state, (Settled(()),))

    def outcome(self, state):
        return None

    def hand(self, state):
        return int(state.settled)


def test_the_wait_for_settling_counts_toward_the_next_bots_delay():
    settled = do_chore(table(1, 1, Auctions(2, ()), bot_delay_ms=1000), 0.4).match
    assert chores.upcoming(settled).due == 1
    assert chores.upcoming(do_chore(settled, 1).match).due == 2


def on_break(players, bots=0):
    fields = {"bot_delay_ms": 0, "break_seconds": 30, "turn_seconds": 10}
    return do_chore(table(players, bots, Auctions(players + bots, ()), **fields), 0).match


@pytest.mark.parametrize("bots", [0, 1])
def test_no_clock_or_bot_runs_in_a_break_and_then_the_whole_time_is_given(bots):
    match = on_break(2, bots)
    assert (clocks.deadline(match), chores.due_now(match, 29.9, 0)) == (None, None)
    ended = do_chore(match, 30)
    assert (types(ended), chores.upcoming(ended.match).due) == (["break_ended"], 30 if bots else 40)


def test_a_break_ends_when_every_player_is_ready_and_people_may_move_in_it(monkeypatch):
    monkeypatch.setattr(seating, "lineup", lambda _: Lineup())  # the auction isn't installed
    match = play(on_break(2), 1, now=1).match
    match = playing.ready(match, 2, TOKENS[0]).match
    assert playing.ready(match, 3, TOKENS[0]).match is match
    ended = playing.ready(match, 4, TOKENS[1])
    assert (types(ended), clocks.deadline(ended.match)) == (["ready", "break_ended"], 14)
    assert playing.ready(ended.match, 5, TOKENS[1]).match is ended.match
    assert types(do_chore(seating.leave(match, 4, TOKENS[1]).match, 4)) == ["break_ended"]


def test_bots_alone_take_no_break():
    match = table(1, 1, Auctions(2, ()), bot_delay_ms=0, break_seconds=30)
    match = replace(match, seats=(match.seats[1],) * 2)
    assert do_chore(match, 0).match.on_break is None


def test_a_match_outlasts_its_clock_and_is_kept_long_once_somebody_has_moved():
    keeping = clocks.Keeping(7 * DAY, 90 * DAY)
    match = table(turn_seconds=60)
    moved = play(match, 0).match
    assert clocks.expiry(match, 0, keeping) == 7 * DAY
    assert clocks.expiry(table(turn_seconds=7 * DAY), 0, keeping) == 8 * DAY
    assert clocks.expiry(moved, 0, keeping) == 90 * DAY
    assert clocks.expiry(seating.resign(moved, 0, TOKENS[0]).match, 0, keeping) == 7 * DAY
