"""Redis's copy of what each player's key stands for, so that no move waits for the database."""

import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from gamenight_server.match.persons import Person
from gamenight_server.store import keys, scripts
from gamenight_server.store.clock import Clock
from gamenight_server.store.redis.shards import Shards

NOTICE_SECONDS = 5  # for which a change is listed, for the nodes that hold a copy
REVOKED_SECONDS = 24 * 3600  # for which a slow writer can't bring a revoked key back


class Holder(Struct, frozen=True):
    person: Person
    standing: Literal["good", "banned", "revoked"]


class Known(NamedTuple):
    holder: Holder
    pepper: bytes  # signs its tickets; the database has no copy, so a backup can't forge one
    edition: int


class Devices:
    def __init__(self, shards: Shards, clock: Clock) -> None:
        self._shards = shards
        self._clock = clock

    async def read(self, device: str) -> Known | None:
        partition, key = keys.device(device)
        flat = await self._shards.call(partition, "HGETALL", key)
        fields = dict(zip(flat[::2], flat[1::2], strict=True))
        if not fields:
            return None
        holder = msgspec.msgpack.decode(fields[b"holder"], type=Holder)
        return Known(holder, fields[b"pepper"], int(fields[b"edition"]))

    async def write(self, device: str, edition: int, holder: Holder) -> None:
        partition, key = keys.device(device)
        lasting = 1000 * REVOKED_SECONDS if holder.standing == "revoked" else ""
        arguments = edition, msgspec.msgpack.encode(holder), secrets.token_bytes(16), lasting
        await self._shards.run(partition, scripts.DEVICE, [key], *arguments)

    async def announce(self, devices: Sequence[str]) -> None:
        now = self._clock.now()
        times = now, now + NOTICE_SECONDS
        await self._shards.run(0, scripts.STAMP, [keys.CHANGED_DEVICES], *times, *devices)

    async def announced(self) -> set[str]:
        command = "ZRANGE", keys.CHANGED_DEVICES, self._clock.now(), "+inf", "BYSCORE"
        return {each.decode() for each in await self._shards.call(0, *command, shown=False)}
