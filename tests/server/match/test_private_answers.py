"""Several seats can decide at once, and nobody else learns who, or what."""

import pytest
from msgspec.structs import replace

from gamenight_protocol.errors import WrongStatus
from gamenight_server.match import chores, clocks, playing, present
from gamenight_server.match.draft import Draft
from tests.server.match.tables import TOKENS, Auction, do_chore, play, table, types


def auction(asked, players=3, bots=0, **fields):
    usual = {"turn_seconds": 10, "bot_delay_ms": 0}
    return table(players, bots, Auction(players + bots, asked), **usual | fields)


def seen(match, seat):
    return present.state(match, seat, (), 0, with_setup=True)


@pytest.mark.parametrize("onlooker", [0, None])
def test_onlookers_see_the_same_whoever_is_asked_and_whatever_they_answer(onlooker):
    both = auction(asked=(1, 2))
    others = [auction(asked=()), auction(asked=(2,)), play(both, 1, now=3).match]
    assert [seen(match, onlooker) for match in others] == [seen(both, onlooker)] * 3


def test_an_answer_closes_only_its_own_decision_and_makes_no_version():
    change = play(auction(asked=(1, 2)), 1)
    mover, other = seen(change.match, 1), seen(change.match, 2)
    assert (change.entries, mover.answered, mover.prompt) == ((), 1, None)
    assert (other.answered, other.prompt.decision) == (0, 1)


def test_private_answers_reach_the_log_in_order_even_across_other_versions():
    first = play(auction(asked=(1, 2)), 2)
    chat = playing.chat(first.match, 0, TOKENS[0], "well?")
    settled = do_chore(play(chat.match, 1).match, 0)
    assert [played.seat for entry in chat.entries + settled.entries for played in entry.moves] == [
        2,
        1,
    ]
    assert types(settled) == ["settled", "finished"]
    with pytest.raises(WrongStatus):
        play(settled.match, 1)


def test_a_timeout_is_a_silent_pass_that_does_not_count():
    change = do_chore(auction(asked=(1,), away_after=1), 10)
    assert (change.entries, change.match.seats[1].kind) == ((), "player")
    assert do_chore(change.match, 10).match.result.winners == ()


def test_bots_answer_without_their_delay():
    assert chores.upcoming(auction(asked=(0, 2), players=2, bots=1, bot_delay_ms=5000)).due == 0


def test_each_seat_gets_its_own_form_of_a_secret_event():
    match = auction(asked=(1,))
    draft = Draft(replace(match, status="waiting", deciders=()), 0)
    draft.start_if_full()
    change = draft.done()
    states = [present.state(change.match, seat, change.entries, 0) for seat in (0, 1, None)]
    assert [state.events[-1]["card"] for state in states] == ["?", "ace", "?"]


def test_a_call_made_at_the_last_moment_stands_when_settling_is_due_with_the_clock():
    asking = table(3, rules=Auction(3, asked=(0,)), call_seconds=1)
    seeded = (replace(asking, seed=str(number)) for number in range(100))
    match = next(each for each in seeded if clocks.settling_seconds(each) == 1)
    silent_pass = chores.due_now(match, 1, recovered_at=0)
    called = play(match, 0, {"type": "claim"}, now=1).match
    assert chores.do(called, 1, silent_pass, None).match is called
