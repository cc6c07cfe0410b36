"""gamenight itself: `gamenight serve`, on the Redis that it would start, playing Heckmeck."""

import asyncio
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

import redis
from msgspec import Raw, Struct, msgpack

from gamenight_server.hosting.own_redis.running import local_redis
from loadtest import servers
from loadtest.bench.driver import SEATS, Broken, Seat, Table
from loadtest.bench.targets.target import Target
from loadtest.release import released_command

NAMES = ("Ada", "Grace", "Edsger", "Barbara")
LOWEST_TILE = 21
CLOCK_SECONDS = 3600  # a clock runs, but no bot takes over a table that the driver has left
REDIS_MB = 1024


class Event(Struct):
    version: int


class Prompt(Struct):
    decision: int
    moves: list[Raw]


class View(Struct):
    total: int
    rolled: list[int]


class State(Struct):
    """The little that the driver needs. An error fails to decode as this."""

    version: int
    mark: str
    status: str
    view: View
    events: list[Event]
    prompt: Prompt | None
    ack: int | None = None


_decode = msgpack.Decoder(State).decode


class HeckmeckSeat(Seat):
    def __init__(self, table: Table, number: int | None, token: str | None, endless: bool) -> None:
        super().__init__(table, number)
        self._token = token
        self._endless = endless
        self._decision = 0

    def greet(self) -> None:
        self.send(msgpack.encode({"type": "hello", "token": self._token}))

    def read(self, frame: bytes) -> None:
        try:
            state = _decode(frame)
        except ValueError:
            raise Broken(f"this came instead of a state: {msgpack.decode(frame)}") from None
        if state.version == self.awaited and state.ack != self._decision:
            raise Broken("a move was not acknowledged")
        # Changes from another node may come merged, with the events of each.
        versions = list(dict.fromkeys(event.version for event in state.events))
        if self.version is not None and versions[-1:] != [state.version]:
            raise Broken(f"version {state.version} came without its events")
        for version in versions[:-1]:
            self.updated(version, None)
        self.updated(state.version, self._answer(state, state.prompt) if state.prompt else None)
        if state.status == "finished":
            self.table.finish()

    def _answer(self, state: State, prompt: Prompt) -> bytes:
        """Keep the highest face, and stop at the first tile. The endless never try for one."""
        rolls_on = self._endless or (state.view.total < LOWEST_TILE and not state.view.rolled)
        self._decision, move = prompt.decision, prompt.moves[0 if rolls_on else -1]
        return msgpack.encode(
            {"type": "move", "decision": prompt.decision, "move": move, "mark": state.mark}
        )


class Gamenight(Target):
    def __init__(self, *nodes: servers.Served, store: redis.Redis) -> None:
        told: Any = store.info("server")
        super().__init__(*nodes, redis_pid=told["process_id"])
        self.store = store
        self.endless = False  # whether new matches are played so as never to end
        self.matches: dict[Table, str] = {}
        self.keys: list[str] = []  # of the players who take the next seats; then guests do

    async def open_match(self) -> tuple[str, list[str]]:
        """Its path, and each seat's token. A player's is their key."""
        match = {"game": "heckmeck", "seats": ["open"] * SEATS, "turn_seconds": CLOCK_SECONDS}
        body: dict[str, Any] = match | {"options": {"bust": "return" if self.endless else "flip"}}
        route, tokens = "/v1/matches", []
        for name in NAMES:
            key = self.keys.pop() if self.keys else None
            ticket = await self.call(route, body if key else body | {"name": name}, key)
            route, body = f"/v1/matches/{ticket['match']}/join", {}
            tokens.append(key or ticket["token"])
        return route.removesuffix("/join"), tokens

    async def seat(self, table: Table) -> None:
        """With several nodes, the seats are dealt out among them."""
        path, tokens = await self.open_match()
        self.matches[table] = path
        await asyncio.gather(
            *(
                HeckmeckSeat(table, number, token, self.endless).connect(
                    f"{self.nodes[number % len(self.nodes)].url}{path}/ws"
                )
                for number, token in enumerate(tokens)
            )
        )


@contextmanager
def gamenight(
    nodes: int = 1, program: Path = servers.GAMENIGHT, database_url: str | None = None
) -> Iterator[Gamenight]:
    servers.REPORTS.mkdir(exist_ok=True)
    with ExitStack() as stack:
        # Not in the system's temporary folder, which may be in memory, where fsync is free.
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=servers.REPORTS))
        url = stack.enter_context(local_redis(Path(folder), REDIS_MB))
        store = stack.enter_context(redis.Redis.from_url(url))
        if store.config_get("appendfsync") != {"appendfsync": "always"}:
            raise Broken("Redis must sync every write")
        flags = ["--redis-url", url, *(["--database-url", database_url] if database_url else [])]
        served = [
            stack.enter_context(servers.gamenight(*flags, program=program)) for _ in range(nodes)
        ]
        yield Gamenight(*served, store=store)


def release() -> AbstractContextManager[Gamenight]:
    return gamenight(program=released_command())
