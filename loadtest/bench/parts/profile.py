"""Where a node's CPU goes, flat out, by py-spy's samples."""

import signal
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from loadtest import servers
from loadtest.bench.plan import Plan
from loadtest.bench.targets.gamenight import gamenight

PY_SPY = Path(sys.executable).with_name("py-spy")
STACKS = servers.REPORTS / "profile.txt"  # folded stacks, which flame graph tools read
SAMPLES_PER_SECOND = 400
EVENT_LOOP = "The event loop: polling, and the system calls that read"

# A sample belongs to the innermost frame that one of these is found in.
PLACES = {
    "_write (gamenight_server/api/socket/batch.py": "System calls that write frames",
    "(gamenight_server/store/redis/channel.py": "Writing to Redis, and reading its replies",
    "send (gamenight_server/api/socket/wire.py": "Building and encoding each seat's state",
    "add (gamenight_server/api/socket/batch.py": "Building and encoding each seat's state",
    "(gamenight_games/": "The rules, views and prompts",
    "(gamenight_server/match/present.py": "Building and encoding each seat's state",
    "with_fields (gamenight_protocol/codec.py": "Building and encoding each seat's state",
    "__init__ (gamenight_protocol/codec.py": "Building and encoding each seat's state",
    "encode (gamenight_protocol/codec.py": "Building and encoding each seat's state",
    "(gamenight_protocol/": "Decoding and checking the move",
    "(gamenight_server/match/": "The match: seats, versions, marks, log entries",
    "(gamenight_server/store/": "Encoding the match, and its commit",
    "(gamenight_server/live/": "Working out who is owed what",
    "(gamenight_server/api/": "Reading frames",
    "(gamenight_server/hosting/": EVENT_LOOP,
    "(gamenight_server/": "The referee, timers and metrics",
}


async def measure(plan: Plan) -> dict[str, Any]:
    """py-spy must be allowed to attach: as root, or with Linux's `ptrace_scope` at 0."""
    stacks: Counter[str] = Counter()
    with gamenight() as target:
        await target.lap(plan.tables, 0, plan.moves_each, plan.lap_seconds)
        command = [PY_SPY, "record", "--pid", str(target.nodes[0].pid), "--output", STACKS]
        command += ["--format", "raw", "--rate", str(SAMPLES_PER_SECOND), "--nonblocking"]
        for _ in range(plan.rounds):
            async with target.tables(plan.tables) as tables:
                with servers.running(command) as spy:
                    if not spy.stdout or not spy.stdout.readline():
                        return {"skipped": "py-spy could not attach to the server"}
                    await target.measure(tables, 0, plan.moves_each, plan.lap_seconds)
                    spy.send_signal(signal.SIGINT)
                    spy.wait()
            for line in STACKS.read_text().splitlines():
                stack, _, count = line.rpartition(" ")
                stacks[stack] += int(count)
    STACKS.write_text("".join(f"{stack} {count}\n" for stack, count in stacks.items()))
    places: Counter[str] = Counter()
    for stack, samples in stacks.items():
        places[place_of(stack)] += samples
    return {"samples": dict(places.most_common())}


def place_of(stack: str) -> str:
    for frame in reversed(stack.split(";")):
        for sign, place in PLACES.items():
            if sign in frame:
                return place
    return EVENT_LOOP
