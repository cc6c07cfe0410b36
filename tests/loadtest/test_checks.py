"""What the load test's users check and count, and how its options are read."""

import time

import pytest

from gamenight_loadtest.crowd.failures import Failure
from gamenight_loadtest.crowd.history import History
from gamenight_loadtest.crowd.ledger import Ledger, Wait
from gamenight_loadtest.crowd.target import Target
from gamenight_loadtest.options import Options
from tests.loadtest.flags import parsed


def state(version, *events, **flags):
    return {"version": version, "mark": "m", "events": [{"version": v} for v in events], **flags}


def test_merged_paged_and_private_states_are_no_fault():
    history = History()
    states = [state(2, 1, 2, 2), state(2), state(9, 3, 4, more=True), state(9, 5, 6, 7, 8, 9)]
    assert list(map(history.take, states)) == [True, False, True, True]


@pytest.mark.parametrize(
    ("wrong", "kind"),
    [
        (state(4, 4), "skipped version"),
        (state(3), "skipped version"),
        (state(3, 2, 3), "repeated version"),
        (state(1), "repeated version"),
        (state(1, 1, reset=True), "lost history"),
    ],
)
def test_a_wrong_history_is_a_fault(wrong, kind):
    history = History()
    history.take(state(2, 1, 2))
    with pytest.raises(Failure) as caught:
        history.take(wrong)
    assert caught.value.kind == kind


def read(*flags):
    return Options.read(parsed(*flags))


def test_options_are_read_as_people_write_them():
    chosen = read("--mix", "Solo = 3, rest", "--games", "Farkle mahjong", "--think-ms", "0 – 200")
    assert {kind: weight for kind, weight in chosen.mix.items() if weight} == {"solo": 3, "rest": 1}
    assert (chosen.games, chosen.think) == (["farkle", "mahjong"], (0, 0.2))


@pytest.mark.parametrize(
    "flags",
    [
        ("--mix", "crowd=1"),
        ("--think-ms", "9-1"),
        ("--house-rules", "{farkle}"),
        ("--max-p99-ms", "nan"),
        ("--step-seconds", "0"),
    ],
)
def test_a_bad_option_is_named(flags):
    with pytest.raises(ValueError, match=flags[0]):
        read(*flags)


def test_a_proxys_password_travels_in_a_header_and_is_shown_nowhere():
    target = Target("https://ada:p%40ss@example.org/games/", "pool", "the key")
    assert target.url == "https://example.org/games"
    assert target.headers["Authorization"] == "Basic YWRhOnBAc3M="
    assert repr(target) == "Target(pool='pool')"


def test_the_ledger_reports_what_is_owed_with_its_age_and_the_rest_once():
    ledger, now = Ledger("one"), time.monotonic()
    ledger.waits |= {Wait("-", "owed", now - 500), Wait("-", "not yet due", now + 500)}
    ledger.record("answered", 12.4)
    ledger.count_move()
    ledger.is_stopping = True
    ledger.count_move()
    first, second = ledger.report(users=1), ledger.report(users=1)
    assert (first.number, first.moves, first.times) == (0, 1, {"answered": {12: 1}})
    assert (second.number, second.moves, second.times) == (1, 0, {})
    assert list(second.waiting) == ["owed"]
    assert min(second.waiting["owed"]) >= 500_000
