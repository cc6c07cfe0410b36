"""The reports of a sound run, in which a test can plant a fault."""

from msgspec.structs import replace

from gamenight_loadtest.judging import names
from gamenight_loadtest.judging.evidence import Evidence, Report
from gamenight_loadtest.judging.verdict import Terms

SECONDS = 40
TERMS = Terms(
    users=40,
    seconds=SECONDS,
    max_failures=0,
    max_p99_ms=250,
    max_late_ms=2000,
    stall_seconds=10,
    quiet_seconds=17,
    needs_moves=True,
    needs_versions=True,
)
SOUND = {
    names.ACK: {5: 200},
    names.LATENESS: {8: 100},
    names.HEALTH: {1: 5},
    names.READINESS: {2: 5},
    names.LAG: {1: 20},
    names.WHOLE_MATCH: {90_000: 1},
    "create": {9: 2},
}


def evidence(plant=lambda report: report):
    """Two generators report each second. `plant` changes a report, or loses it."""
    gathered = Evidence()
    for second in range(SECONDS):
        for generator in "ab":
            work = {"users": 20, "cpu": 0.3, "moves": 200, "versions": 300, "times": SOUND}
            is_last = second == SECONDS - 1
            report = Report(generator=generator, number=second, seconds=1, is_last=is_last, **work)
            if planted := plant(report):
                gathered.add(planted, second + 1)
    return gathered


def during(seconds=range(SECONDS), times=None, **changes):
    """A plant that changes both generators' reports of these seconds."""
    changes["times"] = SOUND | (times or {})
    return lambda report: replace(report, **changes) if report.number in seconds else report
