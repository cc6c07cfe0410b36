"""CPU for a move that is made with a player's key, beside a guest's on the same node."""

import asyncio
import itertools
import tempfile
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial

from msgspec import msgpack
from websockets.asyncio.client import connect

from gamenight_server.store.presence import BEAT_SECONDS
from loadtest import servers
from loadtest.bench.driver import SEATS
from loadtest.bench.parts import ways
from loadtest.bench.parts.rounds import Laps, alternate
from loadtest.bench.plan import Plan
from loadtest.bench.targets.gamenight import Gamenight, gamenight
from loadtest.bench.targets.target import Cost
from loadtest.databases import Sqlite

Lap = Callable[[], Awaitable[Cost]]

_numbers = itertools.count()


async def measure(plan: Plan) -> dict[str, Laps]:
    servers.REPORTS.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=servers.REPORTS) as folder,
        gamenight(database_url=Sqlite(folder).url) as target,
    ):
        keys = await _sign_up(target, plan)
        on_sockets = partial(target.lap, plan.tables, 0, plan.moves_each, plan.lap_seconds)
        over_rest = partial(ways.lap, target, ways.over_rest, plan)
        figures = {}
        for way, lap in {"sockets": on_sockets, "REST": over_rest}.items():
            laps = {"guest": lap, "key": partial(_with_keys, target, keys, lap)}
            await alternate(1, laps)
            figures[way] = await alternate(plan.rounds, laps)
        laps = {"guest": on_sockets, "key": partial(_following, target, plan, on_sockets)}
        return figures | {
            "sockets, and every seat follows /v1/me": await alternate(plan.rounds, laps)
        }


async def _sign_up(target: Gamenight, plan: Plan) -> list[str]:
    bodies = ({"name": f"Player {next(_numbers)}"} for _ in range(SEATS * plan.tables))
    return [(await target.call("/v1/players", body))["key"] for body in bodies]


async def _with_keys(target: Gamenight, keys: list[str], lap: Lap) -> Cost:
    target.keys = list(keys)
    return await lap()


async def _following(target: Gamenight, plan: Plan, lap: Lap) -> Cost:
    """New players, who have no matches left over from other laps."""
    keys, url = await _sign_up(target, plan), f"ws{target.url.removeprefix('http')}/v1/me/ws"
    async with AsyncExitStack() as stack:
        for key in keys:
            socket = await stack.enter_async_context(connect(url, proxy=None, max_queue=None))
            await socket.send(msgpack.encode({"type": "hello", "token": key}))
        cost = await _with_keys(target, keys, lap)
    await asyncio.sleep(2 * BEAT_SECONDS)  # until the node has let them go
    return cost
