"""The verdict passes a sound run, and no run with a fault planted in it."""

import pytest
from msgspec.structs import replace

from gamenight_loadtest.judging import summary
from gamenight_loadtest.judging.evidence import Evidence, Figure
from gamenight_loadtest.judging.names import ACK, HEALTH, LAG, LATENESS, NO_ANSWER, UNANSWERED
from gamenight_loadtest.judging.verdict import Outcome, judge
from tests.loadtest.reports import SECONDS, TERMS, during, evidence

SLOW = {ACK: {5: 190, 400: 10}}


def told(plant, seconds=SECONDS, **terms):
    verdict = judge(evidence(plant), replace(TERMS, **terms), seconds)
    return verdict.outcome, "\n".join(summary.conclusion(verdict))


def frozen_at_the_end(report):
    """Twenty moves wait, which is far fewer than one in a hundred."""
    if report.number < SECONDS - 9:
        return report
    age = 1000 * (report.number - SECONDS + 10)
    return replace(report, moves=0, versions=0, times={LAG: {1: 20}}, waiting={ACK: {age: 10}})


def asleep(report):
    """The generator stands still for 12 s, and all that it was waiting for seems to."""
    times = {LAG: {12_000: 1}, ACK: {12_000: 10}}
    return during([20], times, failures={NO_ANSWER: 10})(report)


HARMLESS = {
    "nothing": during([]),
    "a p99 at the limit": during(times={ACK: {250: 200}}),
    "one move in a hundred is slow": during(times={ACK: {5: 198, 900: 2}}),
    "moves are on their way at the end": during(waiting={ACK: {3: 10}}),
    "a burst of the generator's": during(range(5), cpu=1.0),
    "lag that breaks no limit": during(times={LAG: {12: 17}}),
    "quick players wait for their tables": during(range(16), moves=0, versions=0),
}
SERVERS_FAULTS = {
    "move to ack: one took 9000 ms": frozen_at_the_end,
    "move to ack: one took 4000 ms": during([20], {ACK: {4000: 20}}),
    "health check: one took 3000 ms": during([20], {HEALTH: {3000: 1}}),
    "move to ack: p99 is 400 ms": during(times=SLOW),
    "move to ack: p99 is 800 ms": during([SECONDS - 1], waiting={ACK: {800: 100}}),
    "move to ack: p99 is 260 ms": during(times={ACK: {260: 200}, LAG: {10: 17}}),
    "move to ack: p99 is 3000 ms": during(times={ACK: {3000: 200}, LAG: {100: 7}}, cpu=1.0),
    "bot lateness: p99 is 4400 ms": during(times={LATENESS: {8: 95, 4400: 5}}),
    "create: p99 is 6000 ms": during(times={"create": {6000: 2}}),
    "no move was made": during(moves=0),
    "no match moved on for 30 s": during(range(10, SECONDS), moves=0, versions=0),
    "unanswered at the end: 2 times": during([SECONDS - 1], failures={UNANSWERED: 1}),
    "skipped version: 2 times": during([3], {LAG: {9000: 1}}, failures={"skipped version": 1}),
}
GENERATORS_FAULTS = {
    "2 of 2 locust processes died": lambda report: report.number < 4 and report,
    "1 of 2 locust processes died": lambda r: (r.generator, r.number) != ("a", SECONDS - 1) and r,
    "or lost reports": lambda report: (report.generator, report.number) != ("b", 7) and report,
    "only 20 of 40 users": lambda report: report.generator == "a" and report,
    "only 30 of 40 users": during(range(30, SECONDS), users=15),
    "only 0 of 40 users": lambda report: None,
    "it used a whole core": during(cpu=0.97),
    "its own p99 lag is 60 ms": during(times={LAG: {60: 9}}),
    "400 ms, past 250 ms, which the generator": during(times=SLOW | {LAG: {1: 19, 150: 1}}),
    "the generator stood still for 12000 ms": lambda r: r if r.generator == "a" else asleep(r),
}


@pytest.mark.parametrize("plant", HARMLESS.values(), ids=HARMLESS)
def test_a_sound_run_passes(plant):
    assert told(plant) == (Outcome.PASSED, "PASSED")


@pytest.mark.parametrize(("words", "plant"), SERVERS_FAULTS.items(), ids=SERVERS_FAULTS)
def test_a_fault_of_the_servers_fails(words, plant):
    outcome, text = told(plant)
    assert (outcome, f"FAILED: {words}" in text) == (Outcome.FAILED, True), text


@pytest.mark.parametrize(("words", "plant"), GENERATORS_FAULTS.items(), ids=GENERATORS_FAULTS)
def test_a_run_that_the_generator_spoiled_is_inconclusive(words, plant):
    outcome, text = told(plant)
    assert (outcome, words in text) == (Outcome.INCONCLUSIVE, True), text


def test_a_frozen_server_is_not_blamed_on_the_generator():
    assert "generator" not in told(frozen_at_the_end)[1]
    assert summary.caveats(evidence(frozen_at_the_end), rate_limits=False) == []


def test_a_run_must_last_as_long_as_was_asked():
    verdict = judge(evidence(), replace(TERMS, seconds=60), SECONDS)
    assert summary.conclusion(verdict) == ["INCONCLUSIVE: the users ran for 40 of 60 s"]
    assert judge(evidence(), replace(TERMS, seconds=None), SECONDS).outcome is Outcome.PASSED


def test_limits_are_the_operators_to_set():
    assert told(during(times=SLOW), max_p99_ms=0)[0] is Outcome.PASSED
    assert told(during([1], failures={NO_ANSWER: 1}), max_failures=2)[0] is Outcome.PASSED


def test_users_who_only_read_need_no_moves_but_must_be_answered():
    idle = {"needs_moves": False, "needs_versions": False}
    assert told(during(moves=0, versions=0), **idle)[0] is Outcome.PASSED
    silent = told(lambda report: replace(report, times={HEALTH: {1: 5}}), **idle)
    assert silent == (Outcome.FAILED, "FAILED: nothing was measured")


def test_a_crashed_user_fails_the_run():
    crashed = evidence()
    crashed.crashes.append("'view'")
    assert judge(crashed, TERMS, SECONDS).outcome is Outcome.FAILED


def test_no_evidence_never_passes_whatever_was_asked():
    nothing = replace(TERMS, users=0, seconds=None, needs_moves=False, needs_versions=False)
    assert judge(Evidence(), nothing, 0).outcome is Outcome.INCONCLUSIVE


def test_a_figure_counts_what_is_waiting():
    figure = Figure.of({1: 50, 2: 48}, {700: 1, 900: 1})
    assert figure == Figure(count=100, waiting=2, median=1, p99=700, most=900, total=1746)
