"""Whether look-ups cost more in an archive ten times the size, and an export's memory."""

import asyncio
import re
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, closing
from functools import partial
from http.client import HTTPConnection
from random import Random
from typing import Any, NamedTuple

import psutil
from sqlalchemy import Connection, event

from gamenight_server.database import accounts, standings
from gamenight_server.database.archive import Audience
from gamenight_server.database.connecting import engine_for
from gamenight_server.players import names
from gamenight_server.players.directory import write_cursor
from loadtest import servers
from loadtest.bench import http
from loadtest.bench.driver import PATIENCE, Broken
from loadtest.bench.filling import GAME, MATCHES_EACH, REGULARS_SHARE, fill
from loadtest.bench.parts.growth import TIMES
from loadtest.bench.plan import Plan
from loadtest.bench.report import ratio
from loadtest.bench.targets.gamenight import gamenight
from loadtest.bench.targets.target import Target
from loadtest.databases import Postgres, Sqlite

REGULAR = "Regular"
MIB = 1024 * 1024
# SQLite's and PostgreSQL's words for reading a whole table, and SQLite's for sorting one.
UNINDEXED = re.compile(r"\bSCAN \w+|Seq Scan|USE TEMP B-TREE")


class Filled(NamedTuple):
    target: Target
    url: str
    key: str
    matches: int


def _somebody(matches: int, random: Random) -> str:
    return f"/v1/players/Player%20{2 + random.randrange(matches // MATCHES_EACH)}"


def _deep_in_a_history(matches: int, random: Random) -> str:
    before = random.randrange(matches // 2, matches)
    return f"/v1/players/{REGULAR}/matches?cursor={write_cursor(before)}"


def _deep_in_a_leaderboard(matches: int, random: Random) -> str:
    return f"/v1/games/{GAME}/ratings?cursor={write_cursor(random.uniform(1200, 2000), '')}"


PATHS: dict[str, Callable[[int, Random], str]] = {
    "A profile": _somebody,
    "A page of history": lambda *given: f"{_somebody(*given)}/matches",
    "A page deep in a long history": _deep_in_a_history,
    "A page of the leaderboard": _deep_in_a_leaderboard,
}


async def on_sqlite(plan: Plan) -> dict[str, Any]:
    servers.REPORTS.mkdir(exist_ok=True)
    with ExitStack() as stack:
        folders = (tempfile.TemporaryDirectory(dir=servers.REPORTS) for _ in range(2))
        return await _compare(plan, [Sqlite(stack.enter_context(it)).url for it in folders], [])


async def on_postgresql(plan: Plan) -> dict[str, Any]:
    with await asyncio.to_thread(Postgres) as postgres:
        urls = [(await asyncio.to_thread(postgres.database)).url for _ in range(2)]
        return await _compare(plan, urls, [postgres.process.pid])


async def _compare(plan: Plan, urls: list[str], database_pids: list[int]) -> dict[str, Any]:
    async with (
        _filled(urls[0], plan.archived_matches // TIMES) as small,
        _filled(urls[1], plan.archived_matches) as large,
    ):
        random, looks = Random(1), {}
        for name, path in PATHS.items():
            laps: dict[str, list[dict[str, float]]] = {"small": [], "large": []}
            for number in range(plan.rounds + 1):
                for size, filled in (("small", small), ("large", large))[:: (-1) ** number]:
                    paths = [path(filled.matches, random) for _ in range(plan.look_ups)]
                    laps[size].append(await _look_up(filled, paths, database_pids))
            looks[name] = {size: each[1:] for size, each in laps.items()}  # the first warms up
            print(f"  {name}: {ratio(looks[name]['large'], looks[name]['small'])}", flush=True)
        plans = await _on(large.url, _plans)
        return {
            "looks": looks,
            "plans": plans,
            "unindexed": list(filter(UNINDEXED.search, plans)),
            "export": await asyncio.to_thread(_export, large),
        }


@asynccontextmanager
async def _filled(url: str, matches: int) -> AsyncIterator[Filled]:
    with gamenight(database_url=url) as target:
        regular = await target.call("/v1/players", {"name": REGULAR})
        async with http.connected(target.url) as client:
            await _play_one_match(partial(client.ask, token=regular["key"]))
        print(f"  filling {url.partition(':')[0]} with {matches:,} matches", flush=True)
        await _on(url, partial(fill, matches=matches, regular=regular["player"]))
        yield Filled(target, url, regular["key"], matches)


async def _play_one_match(ask: Callable[..., Any]) -> None:
    setup = {"game": GAME, "seats": ["open", "bot:easy"], "public": True, "bot_delay_ms": 0}
    path = f"/v1/matches/{(await ask('/v1/matches', body=setup))['match']}"
    state = await ask(f"{path}?until=prompt")
    while prompt := state["prompt"]:
        move = {"decision": prompt["decision"], "move": prompt["moves"][-1]}
        state = await ask(f"{path}/moves?until=prompt", body=move)
    async with asyncio.timeout(PATIENCE):
        while not (await ask(f"/v1/players/{REGULAR}/matches"))["matches"]:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def _on(url: str, work: Callable[[Connection], Any]) -> Any:
    engine = engine_for(url)
    try:
        async with engine.execution_options(writing=True).begin() as connection:
            return await connection.run_sync(work)
    finally:
        await engine.dispose()


async def _look_up(filled: Filled, paths: list[str], pids: list[int]) -> dict[str, float]:
    """Microseconds for each request: CPU, the database's included, and the wait."""
    async with http.connected(filled.target.url) as client:
        cpu, began = filled.target.cpu(*pids), time.perf_counter()
        for path in paths:
            answer = await client.ask(path, filled.key)
            if not answer.get("ratings", answer.get("matches")):
                raise Broken(f"{path} found nothing")
        each = 1e6 / len(paths)
        waited = (time.perf_counter() - began) * each
        return {"cpu": (filled.target.cpu(*pids) - cpu) * each, "wait": waited}


def _plans(connection: Connection) -> list[str]:
    """Those of the queries behind the routes."""
    asked: list[tuple[str, Any]] = []

    def note(_: object, __: object, statement: str, values: Any, *___: object) -> None:
        asked.append((statement, values))

    event.listen(connection, "before_cursor_execute", note)
    for name in (REGULAR, "Player 2"):
        account = accounts.named(connection, names.compared(name))
        assert account
        standings.ratings_of(connection, [account.person.id])
        standings.course(connection, account.person.id, GAME, 2, 500)
        for game in (None, GAME):
            standings.history(connection, account.person.id, Audience.ANYBODY, game, None, 21)
    for bot in (None, True, False):
        standings.leaders(connection, GAME, 2, bot, (1500, ""), 21)
    event.remove(connection, "before_cursor_execute", note)
    explain = "EXPLAIN QUERY PLAN" if connection.dialect.name == "sqlite" else "EXPLAIN"
    plans = [
        "\n".join(row[-1] for row in connection.exec_driver_sql(f"{explain} {statement}", values))
        for statement, values in asked
    ]
    return list(dict.fromkeys(plans))


def _export(filled: Filled) -> dict[str, float]:
    """The node's resident memory, looked at after every hundredth record."""
    node = psutil.Process(filled.target.nodes[0].pid)
    resident, records, size = [node.memory_info().rss], 0, 0
    with closing(HTTPConnection(filled.target.url.removeprefix("http://"))) as client:
        client.request("GET", f"/v1/players/{REGULAR}/records")
        for records, line in enumerate(client.getresponse(), 1):
            size += len(line)
            if not records % 100:
                resident.append(node.memory_info().rss)
    if records != 1 + filled.matches // REGULARS_SHARE:
        raise Broken(f"the export had {records} records")
    first_tenth = resident[: 1 + len(resident) // TIMES]
    return {
        "records": records,
        "mib": size / MIB,
        "growth_in_a_tenth_mib": (max(first_tenth) - resident[0]) / MIB,
        "growth_mib": (max(resident) - resident[0]) / MIB,
    }
