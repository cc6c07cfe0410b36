"""What the generators report, and what that adds up to. A generator is a process with users."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec import Struct

Times = dict[str, dict[int, int]]  # by name: how often each number of milliseconds was seen


class Report(Struct, frozen=True, kw_only=True):
    """About a second of one generator's work."""

    generator: str
    number: int  # from 0, so that a lost one shows
    seconds: float
    users: int
    cpu: float  # the share of a core that it used
    moves: int = 0  # by its players, and acknowledged
    versions: int = 0  # of matches, that its users were told of
    times: Times = {}
    waiting: Times = {}  # the ages of all that has yet to be answered
    failures: dict[str, int] = {}
    things_left: int = 0  # seats and accounts that its users couldn't give up
    is_last: bool = False


class Beat(NamedTuple):
    """What is kept of each report, once its times have been added to the rest."""

    at: float
    number: int
    seconds: float
    users: int
    cpu: float
    moves: int
    versions: int
    is_last: bool


class Figure(Struct, frozen=True):
    """All that was reported under one name, in every game. Times are in milliseconds."""

    count: int
    waiting: int  # how many of them were still waiting, and count with their age
    median: int
    p99: int
    most: int
    total: int

    @classmethod
    def of(cls, done: dict[int, int], waiting: dict[int, int]) -> "Figure":
        times = Counter(done) + Counter(waiting)
        return cls(
            count=times.total(),
            waiting=sum(waiting.values()),
            median=_percentile(times, 50),
            p99=_percentile(times, 99),
            most=max(times, default=0),
            total=sum(time * count for time, count in times.items()),
        )


class Evidence:
    """The reports of a whole run, or of one step in a search for capacity."""

    def __init__(self) -> None:
        self.beats: defaultdict[str, list[Beat]] = defaultdict(list)  # by generator
        self.failures: Counter[str] = Counter()
        self.crashes: list[str] = []
        self.things_left = 0
        self._times: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._waiting: dict[str, Times] = {}  # in each generator's latest report

    def add(self, report: Report, at: float) -> None:
        """`at` is in seconds from the start."""
        beat = Beat(at, *(getattr(report, field) for field in Beat._fields[1:]))
        self.beats[report.generator].append(beat)
        self.failures.update(report.failures)
        self.things_left += report.things_left
        self._waiting[report.generator] = report.waiting
        for name, times in report.times.items():
            self._times[name].update(times)

    def forget_the_figures(self) -> None:
        """As locust's `--reset-stats` does, once all the users have started."""
        self._times.clear()
        self.failures.clear()

    @property
    def users(self) -> int:
        """At the end."""
        return sum(beats[-1].users for beats in self.beats.values())

    @property
    def moves(self) -> int:
        return sum(beat.moves for beats in self.beats.values() for beat in beats)

    def figures(self) -> defaultdict[str, Figure]:
        """What is still waiting counts too, or a stall would hide its own samples."""
        waiting: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for by_name in self._waiting.values():
            for name, ages in by_name.items():
                waiting[name].update(ages)
        figures: defaultdict[str, Figure] = defaultdict(lambda: Figure.of({}, {}))
        for name in sorted(self._times.keys() | waiting.keys()):
            figures[name] = Figure.of(self._times.get(name, {}), waiting[name])
        return figures


def rounded(milliseconds: float) -> int:
    """To three digits, which keeps the reports small."""
    whole = round(milliseconds)
    return whole if whole < 1000 else round(whole, 3 - len(str(whole)))


def _percentile(times: Counter[int], percent: int) -> int:
    """The least time that this many in a hundred were within."""
    missing = percent * times.total()
    for time in sorted(times):
        missing -= 100 * times[time]
        if missing <= 0:
            return time
    return 0
