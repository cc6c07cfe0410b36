"""What the load test counts as a failure, and when it doubts its own figures."""

from argparse import ArgumentParser

import pytest

from loadtest.bench.report import ratio
from loadtest.crowd import options, verdict
from loadtest.crowd.failures import Failure
from loadtest.crowd.history import History


def state(version, *events, **flags):
    return {"version": version, "mark": "m", "events": [{"version": v} for v in events], **flags}


def figure(p99=1, failures=0):
    return verdict.Figure(count=100, failures=failures, median=1, p99=p99, most=p99)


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


@pytest.mark.parametrize(
    ("figures", "complaints"),
    [
        ({verdict.ACK: figure(p99=250), "connect": figure(p99=900)}, []),
        ({verdict.ACK: figure(p99=251)}, ["move to ack: p99 is 251 ms, past 250 ms"]),
        ({"stalled match": figure(failures=2)}, ["stalled match: 2 times"]),
        ({verdict.GENERATOR_LAG: figure()}, ["nothing was measured"]),
    ],
)
def test_a_run_fails_past_its_thresholds(figures, complaints):
    assert verdict.complaints(figures, max_failures=0, max_p99_ms=250) == complaints


@pytest.mark.parametrize(
    ("lag", "out_of_cpu", "blamed"), [(5, False, False), (30, False, True), (5, True, True)]
)
def test_a_struggling_generator_is_named_as_the_bottleneck(lag, out_of_cpu, blamed):
    figures = {verdict.ACK: figure(p99=40), verdict.GENERATOR_LAG: figure(p99=lag)}
    caveats = verdict.caveats(figures, out_of_cpu, rate_limits=False)
    assert ("bottleneck" in " ".join(caveats)) == blamed


def read(*flags):
    parser = ArgumentParser()
    options.add_to(parser)
    return options.Options.read(parser.parse_args(flags))


def test_options_are_read_as_people_write_them():
    chosen = read("--mix", "Solo=3, rest", "--games", "Farkle mahjong", "--think-ms", "0 – 200")
    assert {kind: weight for kind, weight in chosen.mix.items() if weight} == {"solo": 3, "rest": 1}
    assert (chosen.games, chosen.think) == (["farkle", "mahjong"], (0, 0.2))


@pytest.mark.parametrize(
    "flags", [("--mix", "crowd=1"), ("--think-ms", "9-1"), ("--house-rules", "{farkle}")]
)
def test_a_bad_option_is_named(flags):
    with pytest.raises(ValueError, match=flags[0]):
        read(*flags)


def test_a_ratio_is_the_median_of_each_rounds_own():
    ours, theirs = ([{"cpu": cpu} for cpu in each] for each in ([10, 60, 30], [10, 20, 20]))
    assert ratio(ours, theirs) == "1.50× (1.00–3.00)"
