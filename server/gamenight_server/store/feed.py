"""Hears of other nodes' commits. It is only a hint: the hub also checks for itself."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError

from gamenight_server.store import keys
from gamenight_server.store.redis.address import FAILURES, PATIENCE, Server
from gamenight_server.store.redis.shards import Shards

# Called with a match and its new revision, or with None when messages may have been missed.
Listener = Callable[[str, bytes | None], None]

RECONNECT_SECONDS = 0.2
FORBIDDEN_SECONDS = 60  # before asking again for channels that an ACL denies

log = logging.getLogger(__name__)


class Feed:
    """Reads each server on a connection of its own, so that no shard waits for another."""

    def __init__(self, shards: Shards, listener: Listener) -> None:
        self._shards = shards
        self._listener = listener
        self._wanted: set[str] = set()
        self._subscribers: dict[Server, Subscriber] = {}

    def subscribe(self, match_id: str) -> None:
        self._wanted.add(match_id)
        if subscriber := self._subscriber(match_id):
            subscriber.change(match_id, wanted=True)

    def unsubscribe(self, match_id: str) -> None:
        self._wanted.discard(match_id)
        if subscriber := self._subscriber(match_id):
            subscriber.change(match_id, wanted=False)

    def hears(self, match_id: str) -> bool:
        subscriber = self._subscriber(match_id)
        return subscriber is not None and match_id in subscriber.confirmed

    def rewire(self) -> None:
        """Subscribe afresh, wherever the partitions now are."""
        for subscriber in self._subscribers.values():
            subscriber.task.cancel()
        self._subscribers = {
            server: Subscriber(self._shards.address.connection(server), self._listener)
            for server in set(self._shards.servers)
        }
        for match_id in self._wanted:
            self.subscribe(match_id)

    async def close(self) -> None:
        for subscriber in self._subscribers.values():
            subscriber.task.cancel()
            await asyncio.wait([subscriber.task])

    def _subscriber(self, match_id: str) -> "Subscriber | None":
        servers = self._shards.servers
        return self._subscribers.get(servers[keys.partition_of(match_id)]) if servers else None


class Subscriber:
    def __init__(self, connection: AbstractConnection, listener: Listener) -> None:
        self.confirmed: set[str] = set()
        self._connection = connection
        self._listener = listener
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._wake = asyncio.Event()
        self.task = asyncio.create_task(self._run())

    def change(self, match_id: str, wanted: bool) -> None:
        if wanted:
            self._wanted.add(match_id)
        else:
            self._wanted.discard(match_id)
            self.confirmed.discard(match_id)
        self._changed.add(match_id)
        self._wake.set()

    async def _run(self) -> None:
        while True:
            pause = RECONNECT_SECONDS
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._connection.connect_check_health()
                self._changed = set(self._wanted)
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._tell())
                    group.create_task(self._listen())
            except* NoPermissionError:
                log.warning("Redis's ACL lacks &gn:*, so other nodes' moves come a second late")
                pause = FORBIDDEN_SECONDS
            except* FAILURES:
                pass  # the link to the same server reports its trouble
            finally:
                self.confirmed.clear()
                with suppress(*FAILURES):
                    await self._connection.disconnect(nowait=True)
            await asyncio.sleep(pause)

    async def _tell(self) -> None:
        while True:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            if changed:
                await self._connection.send_packed_command(b"".join(map(self._command, changed)))
            await self._wake.wait()

    def _command(self, match_id: str) -> bytes:
        verb = "SSUBSCRIBE" if match_id in self._wanted else "SUNSUBSCRIBE"
        packed: bytes = pack_command((verb, keys.head(match_id)))  # type: ignore[arg-type]
        return packed

    async def _listen(self) -> None:
        while True:
            kind, channel, content = await self._connection.read_response()
            match_id = channel.decode().rpartition(":")[2]
            if match_id not in self._wanted:
                continue
            if kind == b"smessage":
                self._listener(match_id, content)
            elif kind == b"ssubscribe":
                self.confirmed.add(match_id)
                self._listener(match_id, None)
            else:  # Redis ends a subscription when its slot moves
                self.confirmed.discard(match_id)
                self.change(match_id, wanted=True)
