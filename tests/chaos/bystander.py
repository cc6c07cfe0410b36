"""A benchmark: how long an honest player's moves take, alone and then among all the abusers."""

import argparse
import asyncio
import itertools
import multiprocessing
import resource
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from statistics import median, quantiles

import psutil
import uvloop

from loadtest.servers import REPORTS
from tests.chaos.abusers import Abuser, Mob
from tests.harness.api import Api, Refusal
from tests.harness.server import Server

CAP = 1 << 30
LONG_MATCH = 15_000  # versions
THINK_SECONDS = 0.02


class Table:
    """Two players on sockets, who never bank, so that their match never ends."""

    def __init__(self, api):
        self.players = api.table("farkle", turn_seconds=0)
        self.refusals = Counter()
        self._sockets = [player.connect() for player in self.players]

    def move(self):
        """Seconds from a move to its `ack`, however often it has to be sent."""
        socket = self._sockets[max(self._sockets, key=_version).state["turn"]]
        version = max(map(_version, self._sockets))
        prompt = socket.until(lambda state: state["version"] == version)["prompt"]
        del socket.states[:-1]
        move = next(each for each in prompt["moves"] if each["type"] != "bank")
        began = time.perf_counter()
        while socket.state.get("ack") != prompt["decision"]:
            socket.send(type="move", decision=prompt["decision"], move=move)
            try:
                socket.next_state()
            except Refusal as refusal:
                self.refusals[refusal.error["code"]] += 1
                time.sleep(THINK_SECONDS)
        return time.perf_counter() - began


def _version(socket):
    return socket.state["version"]


def store_a_long_match(folder):
    with Server("--data-dir", folder, "--no-rate-limits") as server, Api(server.url) as api:
        table = Table(api)
        for _ in range(LONG_MATCH):
            table.move()
        table.players[0].post("/resign")
        return table.players[0].match


def abuse(port, long_match, seconds, report):
    """In a process of its own, so that the bystander's clock times only the server."""

    async def read_the_long_record(reader):
        while True:
            path = f"/matches/{long_match}/record"
            await asyncio.gather(*(reader.ask("GET", path) for _ in range(15)))

    async def all_at_once():
        mob, reader = Mob(port, scale=1, rest=1), Abuser(port, "127.0.4.1", 1)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(mob.run(), read_the_long_record(reader))
        report.put((dict(mob.bouts), dict(mob.answers + reader.answers)))

    uvloop.run(all_at_once())


def timed(table, server, seconds):
    """The moves' times in milliseconds, and the most memory of all the server's processes."""
    waits, memory, end = [], 0, time.monotonic() + seconds
    for count in itertools.count():
        if time.monotonic() > end:
            break
        waits.append(1000 * table.move())
        time.sleep(THINK_SECONDS)
        if count % 25 == 0:
            with suppress(psutil.NoSuchProcess):
                family = [psutil.Process(server.process.pid), *server.descendants()]
                memory = max(memory, sum(each.memory_info().rss for each in family))
    return waits, memory


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos.bystander", description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of each of the two parts")
    seconds = parser.parse_args().seconds
    REPORTS.mkdir(exist_ok=True)
    # Not in the system's temporary folder, which may be in memory, where fsync is free.
    with tempfile.TemporaryDirectory(dir=REPORTS) as folder:
        long_match = store_a_long_match(folder)
        with Server("--data-dir", folder) as server, Api(server.url) as api:
            psutil.Process(server.process.pid).rlimit(resource.RLIMIT_AS, (CAP, CAP))
            table, spawning = Table(api), multiprocessing.get_context("spawn")
            quiet, report = timed(table, server, seconds), spawning.Queue()
            mob = spawning.Process(target=abuse, args=(server.port, long_match, seconds, report))
            mob.start()
            abused = timed(table, server, seconds)
            bouts, answers = report.get()
            mob.join()
    print(
        "| | Moves | Median, ms | p99, ms | Slowest, ms | Memory, MiB |\n|---|---|---|---|---|---|"
    )
    for name, (waits, memory) in {"Quiet": quiet, "Among abusers": abused}.items():
        times = " | ".join(f"{each:.1f}" for each in (median(waits), _p99(waits), max(waits)))
        print(f"| {name} | {len(waits):,} | {times} | {memory / 2**20:.0f} |")
    print(f"The p99 is {_p99(abused[0]) / _p99(quiet[0]):.1f} times its quiet value.")
    print(f"The bystander's refusals: {dict(table.refusals) or 'none'}.")
    print(f"Abusers' whole bouts: {bouts}. Their answers, by status: {answers}.")
    sys.exit(1 if table.refusals or abused[1] > CAP else 0)


def _p99(waits):
    return quantiles(waits, n=100)[-1]


if __name__ == "__main__":
    main()
