"""Runs the benchmark's parts, and keeps their figures in a JSON file."""

import argparse
import gc
import os
import time
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the server, and before numpy loads

import msgspec
import uvloop

from gamenight_server.hosting.listener import allow_many_files
from loadtest import servers
from loadtest.bench import machine, plot, report
from loadtest.bench.driver import Broken
from loadtest.bench.parts import archive, comparison, crowds, games, growth, keys, profile, ways
from loadtest.bench.plan import TARGETS, TINY, Plan

PARTS: dict[str, Callable[[Plan], Coroutine[Any, Any, Any]]] = {
    "comparison": comparison.measure,
    "rest": ways.rest,
    "bots": ways.bots,
    "keys": keys.measure,
    "sqlite": archive.on_sqlite,
    "postgresql": archive.on_postgresql,
    "sockets": crowds.sockets,
    "many-matches": growth.many_matches,
    "long-matches": growth.long_matches,
    "two-nodes": growth.two_nodes,
    "spectators": crowds.spectators,
    "storage": games.storage,
    "games": games.rules_and_bots,
    "profile": profile.measure,
}


def read_arguments() -> tuple[list[str], Plan, Path]:
    parser = argparse.ArgumentParser(prog="python -m loadtest.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"By default all: {', '.join(PARTS)}.")
    parser.add_argument("--target", action="append", choices=TARGETS, help="Compare only these.")
    parser.add_argument("--rounds", type=int, help="How many laps each target runs.")
    parser.add_argument("--tiny", action="store_true", help="Only show that it works.")
    parser.add_argument("--out", type=Path, default=report.FIGURES, help="The JSON file to write.")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}; not {min(unknown)}")
    if given.rounds is not None and given.rounds < 1:
        parser.error(f"--rounds must be 1 or more, not {given.rounds}")
    plan = TINY if given.tiny else Plan()
    targets = tuple(each for each in TARGETS if each in (given.target or TARGETS))
    plan = msgspec.structs.replace(plan, targets=targets, rounds=given.rounds or plan.rounds)
    return given.parts or list(PARTS), plan, given.out


def main() -> None:
    parts, plan, out = read_arguments()
    servers.clean_up_on_sigterm()
    allow_many_files()
    out.parent.mkdir(parents=True, exist_ok=True)
    gc.disable()  # a collection in the driver would show as the server's latency
    figures: dict[str, Any] = {"machine": machine.describe(), "plan": plan}
    for name in parts:
        print(name, flush=True)
        began = time.monotonic()
        try:
            figures[name] = uvloop.run(PARTS[name](plan))
        except Broken as error:
            raise SystemExit(f"{name} failed: {error}") from None
        out.write_bytes(msgspec.json.format(msgspec.json.encode(figures)))
        gc.collect()
        print(f"  took {time.monotonic() - began:.0f} s", flush=True)
    figures = msgspec.to_builtins(figures)
    print("", *report.tables(figures), f"Saved in {out}", sep="\n\n")
    if "comparison" in figures and plan.rounds > 1:
        plot.draw(figures["comparison"], out.with_suffix(".png"))


if __name__ == "__main__":
    main()
