"""Sends each command to the server that holds its partition, wherever that moves."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from redis.exceptions import ConnectionError, NoScriptError, OutOfMemoryError, RedisError

from gamenight_protocol.errors import Unavailable
from gamenight_server.store.keys import PARTITIONS
from gamenight_server.store.redis.address import FAILURES, Address, Server, name_of
from gamenight_server.store.redis.link import Argument, Link
from gamenight_server.store.scripts import Script

LOOK_SECONDS = 1  # between looks for a failover or a moved slot
LEAST_LOOK_SECONDS = 0.1  # when errors ask for one sooner
REMIND_SECONDS = 60  # between log lines about one kind of trouble

log = logging.getLogger(__name__)


class Shards:
    """Whatever goes wrong is `Unavailable`, after which a write may or may not have happened."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.servers: list[Server] = []  # by partition; empty until they are found
        self._links: dict[Server, Link] = {}
        self._troubled = asyncio.Event()
        self._reconnected = False
        self._failed_at = [time.monotonic()] * PARTITIONS  # what came before the start is unknown
        self._noted_at: dict[type, float] = {}

    async def call(self, partition: int, *command: Argument) -> Any:
        reply = await self._link(partition).send(command)
        if isinstance(reply, RedisError):
            raise self._unavailable(partition, reply)
        return reply

    async def run(
        self, partition: int, script: Script, keys: Sequence[str], *arguments: Argument
    ) -> Any:
        command = ("EVALSHA", script.sha, len(keys), *keys, *arguments)
        reply = await self._link(partition).send(command)
        if isinstance(reply, NoScriptError):  # so it has not run, and may be sent again
            return await self.call(partition, "EVAL", script.source, *command[2:])
        if isinstance(reply, RedisError):
            raise self._unavailable(partition, reply)
        return reply

    def failed_at(self, partition: int) -> float:
        """When the partition last failed this process, in monotonic time."""
        return self._failed_at[partition]

    def partitions_by_server(self) -> list[list[int]]:
        groups = [
            [partition for partition, owner in enumerate(self.servers) if owner == server]
            for server in self._links
        ]
        return groups or [[0]]

    async def locate(self) -> bool:
        """Find every partition's server, and say whether any has changed."""
        try:
            servers = await self.address.locate()
        except FAILURES as error:
            self._note("can't find Redis", error)
            return False
        if servers == self.servers:
            return False
        old, self.servers = self._links, servers
        self._links = {
            server: old.pop(server) if server in old else self._open(server)
            for server in dict.fromkeys(servers)
        }
        for link in old.values():
            await link.close()
        return True

    async def track_servers(self, on_move: Callable[[], None]) -> None:
        """A reconnection counts as a move, since the same name may have led to another server."""
        while True:
            await asyncio.sleep(LEAST_LOOK_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await self._troubled.wait()
            self._troubled.clear()
            if moved := await self.locate():
                log.info("Redis has moved", extra={"servers": list(map(name_of, self._links))})
            if moved or self._reconnected:
                self._reconnected = False
                on_move()

    async def close(self) -> None:
        for link in self._links.values():
            await link.close()

    def _open(self, server: Server) -> Link:
        return Link(name_of(server), self.address.connection(server), self._link_is_back)

    def _link_is_back(self) -> None:
        self._reconnected = True
        self._troubled.set()

    def _link(self, partition: int) -> Link:
        if not self.servers:
            raise self._unavailable(partition, ConnectionError())
        return self._links[self.servers[partition]]

    def _unavailable(self, partition: int, error: RedisError) -> Unavailable:
        self._failed_at[partition] = time.monotonic()
        self._troubled.set()
        if not isinstance(error, ConnectionError):
            self._note("Redis refused a command", error)
        trouble = "is full" if isinstance(error, OutOfMemoryError) else "is not available"
        return Unavailable(f"the match store {trouble}: send this again shortly", retry_after=1)

    def _note(self, trouble: str, error: Exception) -> None:
        """Now and then, and not for every request that meets it."""
        kind, now = type(error), time.monotonic()
        if kind not in self._noted_at or now - self._noted_at[kind] > REMIND_SECONDS:
            self._noted_at[kind] = now
            log.warning(trouble, extra={"cause": f"{kind.__name__}: {error}"})
