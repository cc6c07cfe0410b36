"""The search closes in on a planted capacity, and names the part that was made to give way."""

import pytest
from msgspec.structs import replace

from gamenight_loadtest.judging import summary
from gamenight_loadtest.judging.capacity import Bounds, Step, judge_search, next_load
from gamenight_loadtest.judging.names import ACK, HEALTH, HINT, LAG, LATENESS, READINESS
from gamenight_loadtest.judging.verdict import Outcome, judge
from tests.loadtest.reports import SECONDS, TERMS, during, evidence


def search(holds, part="event loop", most=50_000):
    """`holds` is given a load, and how many steps have gone before."""
    steps = []
    while (users := next_load(steps, 100, most)) is not None:
        held = holds(users, len(steps))
        steps.append(Step(users, users / 2, None if held else part, [] if held else ["slow"], {}))
    return steps


@pytest.mark.parametrize("capacity", [1, 2, 7, 99, 100, 101, 640, 12_345])
def test_the_search_ends_within_a_tenth_of_the_capacity(capacity):
    steps = search(lambda users, _: users <= capacity)
    assert capacity / 1.1 <= Bounds.of(steps).held.users <= capacity
    assert len(steps) <= 16
    assert judge_search(steps, evidence(), is_over=True).outcome is Outcome.PASSED


@pytest.mark.parametrize("hiccup", range(8))
def test_one_hiccup_changes_nothing(hiccup):
    calm = search(lambda users, _: users <= 700)
    upset = search(lambda users, step: users <= 700 and step != hiccup)
    assert Bounds.of(upset) == Bounds.of(calm)


@pytest.mark.parametrize(
    ("steps", "outcome", "words"),
    [
        (search(lambda *_: True, most=300), Outcome.PASSED, "Capacity: at least 300 users"),
        (search(lambda n, _: n <= 200, "generator"), Outcome.INCONCLUSIVE, "at least 200 users"),
        (search(lambda n, _: n <= 200, "rate limits"), Outcome.INCONCLUSIVE, "at least 200 users"),
        (search(lambda *_: False), Outcome.FAILED, "First to give way, at 1 users"),
    ],
)
def test_a_bound_is_not_told_as_the_capacity(steps, outcome, words):
    assert judge_search(steps, evidence(), is_over=True).outcome is outcome
    assert words in "\n".join(summary.search(steps))


def test_overload_is_expected_of_a_search_but_a_wrong_answer_or_an_early_end_is_not():
    steps = search(lambda users, _: users <= 200)

    def outcome(failure, is_over=True):
        whole = evidence(during([5], failures={failure: 1}))
        return judge_search(steps, whole, is_over).outcome

    assert outcome("stalled match") is Outcome.PASSED
    assert outcome("stalled match", is_over=False) is Outcome.INCONCLUSIVE
    assert outcome("skipped version") is Outcome.FAILED


@pytest.mark.parametrize(
    ("part", "plant"),
    [
        (None, during([])),
        ("event loop", during(times={ACK: {400: 9}, HEALTH: {150: 5}, READINESS: {390: 5}})),
        ("event loop", during(times={ACK: {900: 9}, HEALTH: {300: 5}, LATENESS: {3000: 9}})),
        ("redis", during(times={ACK: {400: 9}, READINESS: {380: 5}, LATENESS: {2500: 9}})),
        ("database", during(times={"leaderboard": {9000: 9}, HEALTH: {60: 5}})),
        ("event loop", during(times={"leaderboard": {9000: 9}, HEALTH: {2000: 5}})),
        ("bots", during(times={LATENESS: {2500: 9}})),
        ("bots", during(times={ACK: {270: 9}, HEALTH: {90: 5}, LATENESS: {5000: 9}})),
        ("bots", during(times={HINT: {7000: 9}})),
        ("generator", during(times={ACK: {400: 9}, HEALTH: {200: 5}, LAG: {190: 4}})),
        ("generator", lambda report: (report.generator == "a" or report.number < 30) and report),
        ("rate limits", during(failures={"rate limited": 1})),
        ("unclear", during(times={ACK: {400: 9}})),
    ],
)
def test_a_step_names_what_gave_way(part, plant):
    planted = evidence(plant)
    step = Step.of(40, planted, judge(planted, replace(TERMS, is_step=True), SECONDS))
    assert (step.gave_way, step.moves_per_second) == (part, 400)
