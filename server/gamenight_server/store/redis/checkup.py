"""Asks a Redis how it is: at start-up, for `/readyz`, and before a new match."""

import asyncio
import re

from gamenight_protocol.errors import Unavailable
from gamenight_server.settings import CannotStart
from gamenight_server.store import keys, scripts
from gamenight_server.store.redis.address import FAILURES, Address, ask
from gamenight_server.store.redis.shards import Shards

OLDEST = (7, 0)  # for scripts' flags and sharded pub/sub
CROWDED = 0.8  # of `maxmemory`; the rest is room for running matches to finish


async def inspect(address: Address) -> list[str]:
    """Raise `CannotStart` if this Redis won't do, or return what is risky about it."""
    warnings: list[str] = []
    try:
        for server in dict.fromkeys(await address.locate()):
            async with address.visit(server) as connection:
                warnings += _judge(_fields(await ask(connection, "INFO")), address)
    except FAILURES as error:
        cause = " ".join(str(error).split()) or "it doesn't answer"
        raise CannotStart(f"can't reach Redis at {address}: {cause}") from None
    return list(dict.fromkeys(warnings))


def _judge(info: dict[str, str], address: Address) -> list[str]:
    version = info.get("redis_version", "0")
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST:
        raise CannotStart(f"Redis at {address} is version {version}, and 7.0 or later is needed")
    mode = info.get("redis_mode") or info.get("server_mode")
    if mode in ("cluster", "sentinel") and mode != address.kind:
        raise CannotStart(f"Redis at {address} runs in {mode} mode: use redis+{mode}://")
    if info.get("role") == "slave" and not address.kind:
        raise CannotStart(f"Redis at {address} is a replica: name its primary")
    risks = {
        "Redis has appendonly off, so it loses moves if it stops": info.get("aof_enabled") == "0",
        "Redis may evict matches: set maxmemory-policy to noeviction": (
            info.get("maxmemory_policy", "noeviction") != "noeviction"
        ),
    }
    return [risk for risk, applies in risks.items() if applies]


async def require_writable(shards: Shards) -> None:
    """Every server must be. Two partitions are tried, since one may be moving to another server."""

    async def ask_about(partitions: list[int]) -> None:
        try:
            await require_writable_partition(shards, partitions[0])
        except Unavailable:
            await require_writable_partition(shards, partitions[-1])

    await asyncio.gather(*map(ask_about, shards.partitions_by_server()))


async def require_writable_partition(shards: Shards, partition: int) -> None:
    await shards.run(partition, scripts.WRITABLE, [keys.due(partition)])


async def require_room(shards: Shards, partition: int) -> None:
    info = _fields(await shards.call(partition, "INFO", "memory"))
    used = int(info["used_memory"]) - int(info.get("mem_not_counted_for_evict", 0))
    if 0 < CROWDED * int(info.get("maxmemory", 0)) < used:
        raise Unavailable(
            "the match store is nearly full, so new matches must wait; running ones go on",
            retry_after=30,
        )


def _fields(info: bytes) -> dict[str, str]:
    return dict(re.findall(r"^(\w+):(.*?)\r?$", info.decode(errors="replace"), re.MULTILINE))
