"""Whether a run has passed, which it does only on evidence."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import chain

from msgspec import Struct

from gamenight_loadtest.judging import names
from gamenight_loadtest.judging.evidence import Beat, Evidence, Figure

LAG_TURNS = 2  # of the generator's own loop, which are in any time that it measures
FULL_CORE = 0.9
MOST_STRAIN = 1 / 3  # of its time, for which a generator may be out of CPU or behind
EARLY_SECONDS = 1  # by which locust's timer may be ahead of ours
SILENT_SECONDS = 3  # without a report, after which a generator is missed in a step
NEVER_KEPT_WAITING = (*names.MOVES, names.HEALTH, names.NEW_CONNECTION, names.READINESS)


class Outcome(IntEnum):
    """Each is its exit status. That for bad usage is 2."""

    PASSED = 0
    FAILED = 1
    INCONCLUSIVE = 3


class Terms(Struct, frozen=True, kw_only=True):
    """What a run was asked to do, and is held to. A limit of 0 is none."""

    users: int
    seconds: float | None  # None if it goes on until it is stopped
    max_failures: int
    max_p99_ms: float
    max_late_ms: float
    stall_seconds: float
    quiet_seconds: float  # for which even a sound server may have no news of a match
    needs_moves: bool  # whether any of its users play
    needs_versions: bool  # or watch
    is_step: bool = False  # its generators go on afterwards

    @property
    def max_wait_ms(self) -> float:
        """For any one move. A short freeze catches too few of them to show in a percentile."""
        return max(self.stall_seconds * 1000 / 4, self.max_p99_ms)

    @property
    def max_request_ms(self) -> float:
        """For the p99 of all that is neither a move nor a bot's."""
        return max(self.stall_seconds * 1000 / 2, self.max_p99_ms)


class Complaint(Struct, frozen=True):
    name: str  # of the times or the failures that it is about
    text: str
    excused: bool = False  # the generator's own trouble explains it
    excess: float = 0  # for a time: how many times its limit it is


class Verdict(Struct, frozen=True):
    complaints: tuple[Complaint, ...]  # against the server
    doubts: tuple[str, ...]  # about the run

    @property
    def outcome(self) -> Outcome:
        if self.complaints:
            return Outcome.FAILED
        return Outcome.INCONCLUSIVE if self.doubts else Outcome.PASSED


def judge(evidence: Evidence, terms: Terms, seconds: float) -> Verdict:
    """`seconds` is how long the users really ran."""
    figures = evidence.figures()
    lag = figures[names.LAG]
    gaps = list(_gaps(evidence, terms, seconds))
    found = [
        *_failures(evidence, terms, lag),
        *_slowness(figures, terms, lag),
        *_standstill(evidence, terms, excused=bool(gaps) or lag.most > terms.max_wait_ms),
    ]
    excused = [
        f"{each.text}, which the generator may have caused" for each in found if each.excused
    ]
    doubts = *gaps, *_strain(evidence, terms, lag), *excused
    return Verdict(tuple(each for each in found if not each.excused), doubts)


def _failures(evidence: Evidence, terms: Terms, lag: Figure) -> Iterator[Complaint]:
    for crash in evidence.crashes:
        yield Complaint("crash", f"a user crashed: {crash}")
    if evidence.failures.total() > terms.max_failures:
        overslept = lag.most >= terms.stall_seconds * 1000 / 2
        for name, count in evidence.failures.items():
            yield Complaint(name, f"{name}: {count} times", overslept and name in names.TIMEOUTS)


def _slowness(figures: Mapping[str, Figure], terms: Terms, lag: Figure) -> Iterator[Complaint]:
    for name, figure in figures.items():
        limit = _p99_limit(name, terms)
        if limit and figure.p99 > limit:
            own = 0 if name == names.LATENESS else lag.p99  # that one is by the server's clock
            text = f"{name}: p99 is {figure.p99} ms, past {limit:g} ms"
            yield Complaint(name, text, _explains(own, figure.p99, limit), figure.p99 / limit)
        elif name in NEVER_KEPT_WAITING and figure.most > terms.max_wait_ms:
            text = f"{name}: one took {figure.most} ms, past {terms.max_wait_ms:g} ms"
            excused = _explains(lag.most, figure.most, terms.max_wait_ms)
            yield Complaint(name, text, excused, figure.most / terms.max_wait_ms)


def _p99_limit(name: str, terms: Terms) -> float:
    if name in names.MOVES:
        return terms.max_p99_ms
    if name == names.LATENESS:
        return terms.max_late_ms
    return 0 if name in (names.LAG, names.WHOLE_MATCH) else terms.max_request_ms


def _explains(lag: float, time: float, limit: float) -> bool:
    """Whether the generator's lag is half of a time or more, and the rest is within the limit."""
    rest = time - LAG_TURNS * lag
    return rest <= min(limit, time / 2)


def _standstill(evidence: Evidence, terms: Terms, excused: bool) -> Iterator[Complaint]:
    beats = sorted(chain.from_iterable(evidence.beats.values()))
    if terms.needs_moves and not evidence.moves:
        yield Complaint("progress", "no move was made", excused)
    elif terms.needs_versions and not any(beat.versions for beat in beats):
        yield Complaint("progress", "no match was seen", excused)
    elif terms.needs_versions:
        quiet = _longest_quiet(beats)
        if quiet > terms.quiet_seconds + terms.stall_seconds:
            yield Complaint("progress", f"no match moved on for {quiet:.0f} s", excused)
    elif not evidence.figures().keys() - set(names.OF_NO_USER):
        yield Complaint("progress", "nothing was measured", excused)


def _longest_quiet(beats: list[Beat]) -> float:
    longest = news_at = 0.0
    for beat in beats:
        if beat.versions:
            news_at = beat.at
        longest = max(longest, beat.at - news_at)
    return longest


def _gaps(evidence: Evidence, terms: Terms, seconds: float) -> Iterator[str]:
    """Where the run, or what is known of it, falls short of what was asked for."""
    if terms.seconds and seconds < terms.seconds - EARLY_SECONDS:
        yield f"the users ran for {seconds:.0f} of {terms.seconds:g} s"
    lost = [beats for beats in evidence.beats.values() if not _is_whole(beats, terms, seconds)]
    if lost:
        yield f"{len(lost)} of {len(evidence.beats)} locust processes died, or lost reports"
    if evidence.users < max(terms.users, 1):
        yield f"only {evidence.users} of {terms.users} users were running at the end"


def _is_whole(beats: list[Beat], terms: Terms, seconds: float) -> bool:
    first, last = beats[0], beats[-1]
    if terms.is_step:
        return last.number - first.number + 1 == len(beats) and last.at > seconds - SILENT_SECONDS
    return last.number + 1 == len(beats) and last.is_last


def _strain(evidence: Evidence, terms: Terms, lag: Figure) -> Iterator[str]:
    """A generator that can't keep up puts less load on the server than it was asked to."""
    spans = {name: sum(beat.seconds for beat in beats) for name, beats in evidence.beats.items()}
    if any(
        sum(beat.seconds for beat in beats if beat.cpu >= FULL_CORE) > MOST_STRAIN * spans[name]
        for name, beats in evidence.beats.items()
    ):
        yield "the generator is the bottleneck: it used a whole core"
    elif lag.total > MOST_STRAIN * 1000 * sum(spans.values()):
        yield f"the generator is the bottleneck: its own p99 lag is {lag.p99} ms"
    elif lag.most > terms.max_wait_ms:
        yield f"the generator stood still for {lag.most} ms"
