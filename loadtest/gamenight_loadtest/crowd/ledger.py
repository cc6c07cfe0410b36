"""One generator's account of a run: what has been answered, and what is still waiting."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from gamenight_loadtest.judging.evidence import Report, Times, rounded


@dataclass(eq=False, slots=True)
class Wait:
    """For something that the server owes, or will owe from a time still to come."""

    game: str
    name: str
    since: float

    @property
    def age(self) -> float:
        return time.monotonic() - self.since


class Ledger:
    def __init__(self, generator: str) -> None:
        self.waits: set[Wait] = set()
        self.is_stopping = False  # the time is up, and what was asked before may yet be answered
        self.is_closed = False  # nothing more counts
        self.things_held = 0  # seats and accounts, which users must give up
        self._generator = generator
        self._number = 0
        self._turn_the_page()

    def record(self, name: str, milliseconds: float) -> None:
        self._times[name][rounded(milliseconds)] += 1

    def record_failure(self, name: str) -> None:
        self._failures[name] += 1

    def count_move(self) -> None:
        self._moves += not self.is_stopping

    def count_version(self) -> None:
        self._versions += 1

    def owed(self) -> list[Wait]:
        now = time.monotonic()
        return [wait for wait in self.waits if wait.since <= now]

    def report(self, users: int) -> Report:
        """Of all since the one before."""
        waiting: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for wait in self.owed():
            waiting[wait.name][rounded(wait.age * 1000)] += 1
        seconds = max(time.monotonic() - self._began, 1e-6)
        report = Report(
            generator=self._generator,
            number=self._number,
            seconds=seconds,
            users=users,
            cpu=(time.process_time() - self._cpu) / seconds,
            moves=self._moves,
            versions=self._versions,
            times=_plain(self._times),
            waiting=_plain(waiting),
            failures=dict(self._failures),
        )
        self._number += 1
        self._turn_the_page()
        return report

    def _turn_the_page(self) -> None:
        self._began, self._cpu = time.monotonic(), time.process_time()
        self._times: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._failures: Counter[str] = Counter()
        self._moves = self._versions = 0


def _plain(times: dict[str, Counter[int]]) -> Times:
    return {name: dict(counts) for name, counts in times.items()}
