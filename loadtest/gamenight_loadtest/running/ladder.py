"""`--find-capacity`, as one of locust's load shapes."""

import logging
import time
from collections.abc import Callable, Iterator

from locust import LoadTestShape

from gamenight_loadtest.judging import summary
from gamenight_loadtest.judging.capacity import Step, next_load
from gamenight_loadtest.judging.evidence import Evidence, Report
from gamenight_loadtest.judging.verdict import Terms, judge

FIRST_USERS = 100
RAMP_SECONDS = 3  # up to the next load, unless there is a --spawn-rate
RAMP_PATIENCE = 20  # seconds more, for the users to be there

Load = tuple[int, float]  # users, and how many start in a second

log = logging.getLogger(__name__)


class Ladder(LoadTestShape):
    """Holds each load until it has settled, and then judges a stretch of it as a run is judged."""

    use_common_options = True

    def __init__(
        self,
        terms: Callable[[int], Terms],
        first: int | None,
        most: int,
        spawn_rate: float | None,
        step_seconds: float,
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._terms = terms
        self._first, self._most = first or FIRST_USERS, most
        self._spawn_rate = spawn_rate
        self._step_seconds = step_seconds
        self.start_again()

    def start_again(self) -> None:
        self.steps: list[Step] = []
        self.is_over = False
        self._evidence, self._began = Evidence(), time.monotonic()
        self._loads = self._climb()

    def add(self, report: Report) -> None:
        self._evidence.add(report, time.monotonic() - self._began)

    def tick(self) -> Load | None:
        return next(self._loads, None)

    def _climb(self) -> Iterator[Load]:
        load: Load = 0, 0
        while (users := next_load(self.steps, self._first, self._most)) is not None:
            if users != load[0]:
                change, is_up = abs(users - load[0]), users > load[0]
                load = (
                    users,
                    (self._spawn_rate or max(1, change / RAMP_SECONDS)) if is_up else change,
                )
                give_up_at = time.monotonic() + change / load[1] + RAMP_PATIENCE
                yield load
                while self._users() != users and time.monotonic() < give_up_at:
                    yield load
                # Newcomers must find their seats, or what an overload has left be worked off.
                yield from _hold(load, self._step_seconds / 2 if is_up else self._step_seconds)
            self._evidence, self._began = Evidence(), time.monotonic()
            yield from _hold(load, self._step_seconds)
            verdict = judge(self._evidence, self._terms(users), time.monotonic() - self._began)
            self.steps.append(Step.of(users, self._evidence, verdict))
            log.info("Measured:\n%s\n%s", summary.STEP_HEADING, summary.step_row(self.steps[-1]))
        self.is_over = True

    def _users(self) -> int:
        return self.runner.user_count if self.runner else 0


def _hold(load: Load, seconds: float) -> Iterator[Load]:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        yield load
