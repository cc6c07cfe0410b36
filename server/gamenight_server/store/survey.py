"""Finds every match, by walking Redis's keys: only the operator asks, so no index is kept up."""

import re

from gamenight_protocol.errors import InvalidRequest
from gamenight_server.store import keys
from gamenight_server.store.redis.shards import Shards

STEP = 1000  # keys looked at for one page, of which up to a third are matches'


async def some_matches(shards: Shards, cursor: str | None) -> tuple[list[str], str | None]:
    """Some ids, and the cursor for more: a server's first partition, and Redis's own cursor."""
    parts = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,20})", cursor or "0-0")
    if not parts or int(parts[1]) >= keys.PARTITIONS or int(parts[2]) >= 2**64:
        raise InvalidRequest("cursor must be the `cursor` of an earlier page", field="cursor")
    partition = int(parts[1])
    command = "SCAN", parts[2], "MATCH", keys.EVERY_TABLE, "COUNT", STEP
    place, tables = await shards.call(partition, *command, shown=False)
    ids = [key.decode().rpartition(":")[2] for key in tables]
    if int(place):
        return ids, f"{partition}-{int(place)}"
    later = [first for first in map(shards.servers.index, set(shards.servers)) if first > partition]
    return ids, f"{min(later)}-0" if later else None
