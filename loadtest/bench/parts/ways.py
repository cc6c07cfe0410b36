"""CPU for a move in the other common ways of playing, beside the last release."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

from msgspec import msgpack
from websockets.asyncio.client import ClientConnection, connect

from loadtest.bench import http
from loadtest.bench.driver import SEATS, Broken
from loadtest.bench.parts.rounds import alternate
from loadtest.bench.plan import Plan
from loadtest.bench.targets.gamenight import LOWEST_TILE, NAMES, Gamenight, gamenight, release
from loadtest.bench.targets.target import Cost

State = dict[str, Any]
Player = Callable[["Tally"], Awaitable[None]]
Seating = Callable[[Gamenight, AsyncExitStack], Awaitable[list[Player]]]


class Tally:
    """A lap ends when its time is up, or when one table has made its share of moves."""

    def __init__(self, moves_each: int) -> None:
        self.over = asyncio.Event()
        self.acks: list[float] = []
        self.versions: dict[str, range] = {}
        self._moves_each = moves_each

    def note(self, state: State) -> None:
        seen = self.versions.get(state["match"], range(state["version"], state["version"]))
        seen = self.versions[state["match"]] = range(seen.start, max(seen.stop, state["version"]))
        if len(seen) >= self._moves_each or state["result"]:
            self.over.set()


def _answer(state: State) -> dict[str, Any]:
    """Keep the highest face, and stop at the first tile."""
    rolls_on = state["view"]["total"] < LOWEST_TILE and not state["view"]["rolled"]
    move = state["prompt"]["moves"][0 if rolls_on else -1]
    return {"decision": state["prompt"]["decision"], "move": move, "mark": state["mark"]}


async def over_rest(target: Gamenight, stack: AsyncExitStack) -> list[Player]:
    """Four programs, each with one request for each of its decisions."""
    path, tokens = await target.open_match()

    async def play(client: http.Http, token: str, tally: Tally) -> None:
        state = await client.ask(f"{path}?until=prompt", token)
        while state["prompt"]:
            tally.note(state)
            move, began = _answer(state), time.perf_counter()
            state = await client.ask(f"{path}/moves?until=prompt", token, move)
            if state["ack"] != move["decision"]:
                raise Broken("a move was not acknowledged")
            if len({event["version"] for event in state["events"]}) == 1:
                tally.acks.append(time.perf_counter() - began)
        tally.note(state)

    clients = [await stack.enter_async_context(http.connected(target.url)) for _ in tokens]
    return [partial(play, *each) for each in zip(clients, tokens, strict=True)]


async def _against_bots(target: Gamenight, stack: AsyncExitStack) -> list[Player]:
    """A person on a socket. The bots start only once the lap has, since the person moves first."""
    seats = ["open", *["bot"] * (SEATS - 1)]
    match = {"game": "heckmeck", "seats": seats, "name": NAMES[0], "bot_delay_ms": 0}
    ticket = await target.call("/v1/matches", match)
    url = f"ws{target.url.removeprefix('http')}/v1/matches/{ticket['match']}/ws"

    async def play(socket: ClientConnection, tally: Tally) -> None:
        began = 0.0
        async for frame in socket:
            state = msgpack.decode(frame)
            if state["type"] != "state":
                raise Broken(f"this came instead of a state: {state}")
            tally.note(state)
            if "ack" in state:
                tally.acks.append(time.perf_counter() - began)
            if state["prompt"]:
                began = time.perf_counter()
                await socket.send(msgpack.encode({"type": "move", **_answer(state)}))

    socket = await stack.enter_async_context(connect(url, proxy=None, max_queue=None))
    await socket.send(msgpack.encode({"type": "hello", "token": ticket["token"]}))
    return [partial(play, socket)]


async def lap(target: Gamenight, seating: Seating, plan: Plan) -> Cost:
    async with AsyncExitStack() as stack:
        players = [each for _ in range(plan.tables) for each in await seating(target, stack)]
        tally, meter = Tally(plan.moves_each), target.meter()
        playing = [asyncio.ensure_future(player(tally)) for player in players]
        ending = asyncio.ensure_future(tally.over.wait())
        done, _ = await asyncio.wait(
            [ending, *playing], timeout=plan.lap_seconds, return_when=asyncio.FIRST_COMPLETED
        )
        cost = meter(sum(map(len, tally.versions.values())), tally.acks, 0)
        for task in (ending, *playing):
            task.cancel()
        for task in done:
            task.result()
    return cost


async def _beside_the_release(seating: Seating, plan: Plan) -> dict[str, list[Cost]]:
    with gamenight() as ours, release() as theirs:
        targets = {"gamenight": ours, "release": theirs}
        laps = {name: partial(lap, target, seating, plan) for name, target in targets.items()}
        await alternate(1, laps)
        return await alternate(plan.rounds, laps)


rest = partial(_beside_the_release, over_rest)
bots = partial(_beside_the_release, _against_bots)
