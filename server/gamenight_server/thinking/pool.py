"""Processes that run jobs within a time budget, shared fairly between addresses.

The standard library's pools can't stop one job, break as a whole when a process dies, and outlive
a parent that is killed.
"""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from gamenight_server.thinking.thinker import WARM_UP, Job, JobFailed, Thinker
from gamenight_server.turns import Turns

__all__ = ["JobFailed", "Pool"]

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LOOK_SECONDS = 0.05  # the least between two looks at a budget whose stopwatch may have stopped


class Stopwatch:
    """Runs while any job of one address does."""

    def __init__(self) -> None:
        self._jobs = 0
        self._counted = 0.0
        self._since = 0.0

    @property
    def seconds(self) -> float:
        return self._counted + (time.monotonic() - self._since if self._jobs else 0)

    @contextmanager
    def running(self) -> Iterator[None]:
        self._count(+1)
        try:
            yield
        finally:
            self._count(-1)

    def _count(self, jobs: int) -> None:
        self._counted, self._since = self.seconds, time.monotonic()
        self._jobs += jobs


class Pool:
    """Starts processes as they are needed, and replaces one that overruns or dies.

    A job can't be interrupted, so there is a `spare` process beside the `size` that an address can
    fill. A job's `budget` is spent while it or any other job of its address runs: waiting behind
    one's own jobs counts, and waiting behind other people's doesn't.
    """

    def __init__(
        self,
        size: int,
        budget: float,
        niceness: int = 0,
        *,
        spare: int = 1,
        first_job: Job = WARM_UP,
    ) -> None:
        self._first_job = first_job
        self._budget = budget
        self._niceness = niceness
        self._turns = Turns(size + spare, size, math.inf, "jobs")
        self._idle: list[Thinker] = []
        self._stopwatches: WeakValueDictionary[str, Stopwatch] = WeakValueDictionary()
        self._begun: set[asyncio.Task[Any]] = set()

    async def run(
        self, function: Callable[[*Arguments], T], *arguments: *Arguments, address: str = ""
    ) -> T:
        stopwatch = self._stopwatches.setdefault(address, Stopwatch())
        spent_at = stopwatch.seconds + self._budget
        job: asyncio.Task[T] = asyncio.create_task(
            self._in_turn(function, arguments, address, stopwatch)
        )
        job.add_done_callback(self._ended)
        try:
            while (left := spent_at - stopwatch.seconds) > -LOOK_SECONDS:
                await asyncio.wait([job], timeout=max(left, 0) + LOOK_SECONDS)
                if job.done():
                    return job.result()
            raise JobFailed("overran" if job in self._begun else "waited")
        finally:
            # One that has begun may finish, as ending its process would cost more, and cost others.
            if job not in self._begun:
                job.cancel()

    async def close(self) -> None:
        while self._begun:
            for job in self._begun:
                job.cancel()
            await asyncio.wait(self._begun)
        while self._idle:
            await self._idle.pop().end()

    async def _in_turn(
        self, function: object, arguments: object, address: str, stopwatch: Stopwatch
    ) -> Any:
        async with self._turns.turn(address):
            self._begun.add(asyncio.current_task())  # type: ignore[arg-type]
            thinker = self._take_idle(address) or await Thinker.start(
                self._niceness, self._first_job
            )
            thinker.address = address
            try:
                with stopwatch.running():
                    return await thinker.run(function, arguments, self._budget)
            finally:
                self._idle.append(thinker)

    def _take_idle(self, address: str) -> Thinker | None:
        """An address keeps to its own process, so that its tables don't push out other people's."""
        self._idle = [each for each in self._idle if each.is_alive]
        self._idle.sort(key=lambda each: each.address == address)
        return self._idle.pop() if self._idle else None

    def _ended(self, job: asyncio.Task[Any]) -> None:
        self._begun.discard(job)
        if not job.cancelled():
            job.exception()  # its caller may have gone
