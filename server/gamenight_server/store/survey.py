"""Finds every match, device or desk by walking Redis's keys. That is rare, so it has no index."""

import re

from gamenight_protocol.errors import InvalidRequest
from gamenight_server.store import keys
from gamenight_server.store.redis.shards import Shards

STEP = 1000  # keys looked at for one page, of which up to a third are matches'


async def some_matches(shards: Shards, cursor: str | None) -> tuple[list[str], str | None]:
    """Some ids, and the cursor for more: a server's first partition, and Redis's own cursor."""
    return await _some(shards, keys.EVERY_TABLE, cursor)


async def some_devices(shards: Shards, cursor: str | None) -> tuple[list[str], str | None]:
    return await _some(shards, keys.EVERY_DEVICE, cursor)


async def some_desks(shards: Shards, cursor: str | None) -> tuple[list[str], str | None]:
    return await _some(shards, keys.EVERY_DESK, cursor)


async def _some(shards: Shards, pattern: str, cursor: str | None) -> tuple[list[str], str | None]:
    parts = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,20})", cursor or "0-0")
    if not parts or int(parts[1]) >= keys.PARTITIONS or int(parts[2]) >= 2**64:
        raise InvalidRequest("cursor must be the `cursor` of an earlier page", field="cursor")
    partition = int(parts[1])
    command = "SCAN", parts[2], "MATCH", pattern, "COUNT", STEP
    place, found = await shards.call(partition, *command, shown=False)
    ids = [key.decode().rpartition(":")[2] for key in found]
    if int(place):
        return ids, f"{partition}-{int(place)}"
    later = [first for first in map(shards.servers.index, set(shards.servers)) if first > partition]
    return ids, f"{min(later)}-0" if later else None
