"""Sends each command to the server that holds its partition, wherever that moves."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from gamenight_protocol.errors import Unavailable
from gamenight_server.settings import Risks
from gamenight_server.store import keys, scripts
from gamenight_server.store.redis import checkup
from gamenight_server.store.redis.address import FAILURES, Address, Server, name_of
from gamenight_server.store.redis.channel import Command
from gamenight_server.store.redis.link import Link, Receiver
from gamenight_server.store.redis.survey import Survey
from gamenight_server.store.redis.troubles import Troubles

Argument = str | bytes | int | float

LEAST_LOOK_SECONDS = 0.1  # between looks for a failover or a moved slot, while errors ask for them

log = logging.getLogger(__name__)


class Shards:
    """Whatever goes wrong is `Unavailable`, after which a write may or may not have happened.

    Housekeeping passes `shown=False`: no client sees its replies, so they wait for no replica.
    """

    def __init__(self, address: Address, risks: Risks) -> None:
        self.address = address
        self.servers: list[Server] = []  # by partition; empty until they are found
        self._risks = risks
        self._survey = Survey.of(address)
        self._links: dict[Server, Link] = {}
        self._troubles = Troubles()

    def send(
        self, partition: int, command: Command, receiver: Receiver, shown: bool = True
    ) -> None:
        if self.servers:
            self._links[self.servers[partition]].send(command, receiver, shown)
            return
        error = Unavailable("the match store can't be found: send this again", retry_after=1)
        if isinstance(receiver, asyncio.Future):
            receiver.set_result(error)
        else:
            asyncio.get_running_loop().call_soon(receiver, error)

    async def call(self, partition: int, *command: Argument, shown: bool = True) -> Any:
        answered: asyncio.Future[Any] = asyncio.Future()
        self.send(partition, command, answered, shown)
        if isinstance(reply := await answered, Unavailable):
            raise reply
        return reply

    async def run(
        self,
        partition: int,
        script: scripts.Script,
        keys: Sequence[str],
        *arguments: Argument,
        shown: bool = True,
    ) -> Any:
        command = ("EVALSHA", script.sha, len(keys), *keys, *arguments)
        return await self.call(partition, *command, shown=shown)

    def failed_at(self, partition: int) -> float:
        """When the partition's server last failed this process, in monotonic time."""
        return self._links[self.servers[partition]].failed_at if self.servers else time.monotonic()

    def tells_memory(self, partition: int) -> bool:
        return not self.servers or self._links[self.servers[partition]].tells_memory

    async def require_writable(self, partition: int) -> None:
        await self.run(partition, scripts.WRITABLE, [keys.due(partition)])

    async def require_all_writable(self) -> None:
        async def ask_about(partitions: Sequence[int]) -> None:
            try:
                await self.require_writable(partitions[0])
            except Unavailable:
                if len(partitions) == 1:
                    raise
                await self.require_writable(partitions[1])

        probes = [link.replicas.partitions for link in self._links.values()]
        await asyncio.gather(*map(ask_about, probes or [[0]]))

    async def locate(self) -> bool:
        """Find every partition's server, and say whether any has changed."""
        try:
            servers = await self._survey.locate()
        except FAILURES as error:
            self._troubles.note("can't find Redis", error)
            return False
        if servers == self.servers:
            return False
        old, self._links, self.servers = self._links, {}, servers
        promoted = set(servers) - old.keys() if old else set()
        for server in dict.fromkeys(servers):
            link = old.pop(server, None) or Link(self._survey, server, self._risks, self._troubles)
            link.replicas.partitions = checkup.probes(self.address, servers, server)
            if server in promoted:
                link.replicas.note_promotion()
            self._links[server] = link
        for link in old.values():
            await link.close()
        return True

    async def track_servers(self, on_move: Callable[[], None]) -> None:
        """A reconnection counts as a move, since the same name may have led to another server."""
        troubles = self._troubles
        while True:
            await asyncio.sleep(LEAST_LOOK_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._survey.look_seconds):
                    await troubles.wake.wait()
            troubles.wake.clear()
            if moved := await self.locate():
                log.info("Redis has moved", extra={"servers": list(map(name_of, self._links))})
            if moved or troubles.reconnected:
                troubles.reconnected = False
                on_move()

    async def close(self) -> None:
        self._survey.close()
        for link in self._links.values():
            await link.close()
