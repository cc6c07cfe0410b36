"""CPU for a move, beside the last release, a bare relay and the peers."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from typing import Any

from loadtest.bench.parts.rounds import alternate
from loadtest.bench.plan import Plan
from loadtest.bench.targets.floor import Floor, floor
from loadtest.bench.targets.gamenight import gamenight, release
from loadtest.bench.targets.peers import Boardgame, Colyseus, peer, versions
from loadtest.bench.targets.target import Target

STARTERS: dict[str, Callable[[], AbstractContextManager[Target]]] = {
    "gamenight": gamenight,
    "release": release,
    "floor": floor,
    "boardgame.io": partial(peer, Boardgame, "boardgame.js"),
    "colyseus": partial(peer, Colyseus, "colyseus.js"),
}
WARM_UP_LAPS = 2  # for Node's compiler


async def measure(plan: Plan) -> dict[str, Any]:
    with ExitStack() as stack:
        targets = {name: stack.enter_context(STARTERS[name]()) for name in plan.targets}

        def laps(think: float) -> dict[str, Any]:
            sizes = plan.tables, think, plan.moves_each, plan.lap_seconds
            return {name: partial(target.lap, *sizes) for name, target in targets.items()}

        warm_up = await alternate(WARM_UP_LAPS, laps(think=0))
        for target in targets.values():
            if isinstance(target, Floor) and "gamenight" in warm_up:
                target.frame_bytes = round(warm_up["gamenight"][-1].frame_bytes)
        uses_node = any(isinstance(each, Boardgame | Colyseus) for each in targets.values())
        return {
            "flat_out": await alternate(plan.rounds, laps(think=0)),
            "thinking": await alternate(plan.rounds, laps(plan.think)),
            "versions": versions() if uses_node else {},
        }
