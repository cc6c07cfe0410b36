"""A running server, and what it costs while the driver plays on it."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from http.client import HTTPConnection
from typing import Any

import psutil
from msgspec import Struct

from loadtest.bench.driver import PATIENCE, Broken, Lap, Table
from loadtest.servers import Served

OPENING_AT_ONCE = 16


class Cost(Struct, frozen=True):
    """One lap. CPU is user and system time, in microseconds for each move."""

    moves: int
    moves_per_second: float
    cpu: float  # all of the target's processes
    redis_cpu: float  # Redis's part of that
    driver_cpu: float
    frame_bytes: float
    ack_median_ms: float
    ack_p99_ms: float


class Target:
    def __init__(self, *nodes: Served, redis_pid: int | None = None) -> None:
        self.nodes = nodes
        self.url = nodes[0].url
        self._redis = [] if redis_pid is None else [redis_pid]
        self._all = [node.pid for node in nodes] + self._redis

    async def seat(self, table: Table) -> None:
        """Make a match, and connect its four players."""
        raise NotImplementedError

    @asynccontextmanager
    async def tables(self, count: int) -> AsyncIterator[list[Table]]:
        tables, room = [Table() for _ in range(count)], asyncio.Semaphore(OPENING_AT_ONCE)

        async def seat(table: Table) -> None:
            async with room:
                await self.seat(table)

        try:
            await asyncio.gather(*map(seat, tables))
            yield tables
        finally:
            for table in tables:
                table.close()

    async def call(self, path: str, body: object = None, key: str | None = None) -> Any:
        return await asyncio.to_thread(self._call, path, body, key)

    def _call(self, path: str, body: object, key: str | None) -> Any:
        with closing(HTTPConnection(self.url.removeprefix("http://"), timeout=PATIENCE)) as http:
            method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
            bearer = {"Authorization": f"Bearer {key}"} if key else {}
            http.request(method, path, content, {"Content-Type": "application/json", **bearer})
            response = http.getresponse()
            if response.status >= 400:
                raise Broken(f"{path} was refused: {response.read()[:200]!r}")
            return json.load(response)

    def cpu(self, *other_pids: int) -> float:
        return _cpu([*self._all, *other_pids])

    def memory(self) -> int:
        """Resident bytes."""
        return sum(process.memory_info().rss for process in _family(self._all))

    async def measure(
        self, tables: Sequence[Table], think: float, moves_each: int, seconds: float
    ) -> Cost:
        lap, meter = Lap(tables, think, moves_each), self.meter()
        await lap.run(seconds)
        return meter(lap.moves, lap.acks, lap.bytes / len(tables[0].seats))

    def meter(self) -> Callable[[int, list[float], float], Cost]:
        """Starts counting. It is read with the moves, their waits, and the bytes to one seat."""
        cpu, redis, driver = self.cpu(), _cpu(self._redis), time.process_time()
        began = time.perf_counter()

        def read(moves: int, waits: list[float], received: float) -> Cost:
            if not moves or not waits:
                raise Broken("no move was made")
            each, acks = 1e6 / moves, sorted(waits)
            return Cost(
                moves=moves,
                moves_per_second=moves / (time.perf_counter() - began),
                driver_cpu=(time.process_time() - driver) * each,
                cpu=(self.cpu() - cpu) * each,
                redis_cpu=(_cpu(self._redis) - redis) * each,
                frame_bytes=received / moves,
                ack_median_ms=acks[len(acks) // 2] * 1000,
                ack_p99_ms=acks[len(acks) * 99 // 100] * 1000,
            )

        return read

    async def lap(self, count: int, think: float, moves_each: int, seconds: float) -> Cost:
        """As `measure`, on new tables."""
        async with self.tables(count) as tables:
            return await self.measure(tables, think, moves_each, seconds)


def _family(pids: Sequence[int]) -> list[psutil.Process]:
    parents = list(map(psutil.Process, pids))
    return parents + [child for parent in parents for child in parent.children(recursive=True)]


def _cpu(pids: Sequence[int]) -> float:
    """With that of children that have ended, such as Redis's rewrites of its log."""
    seconds = 0.0
    for process in _family(pids):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds
