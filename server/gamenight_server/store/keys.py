"""Match ids, and the names of keys.

Every key carries the hash tag of one of 64 partitions, and a script touches only one partition,
so the same scripts run on Redis Cluster. No text of a user's reaches a key unless it is an id.
"""

import base64
import hashlib
import re
from functools import cache, lru_cache

from gamenight_protocol.errors import NotFound

PARTITIONS = 64
ANY = "any"  # in a lobby index's name, for no filter
STIRRED = "gn:{0}:stirred"
ORDERS, ORDERS_REVISION = "gn:{0}:orders", "gn:{0}:orders:rev"
CHANGED_DEVICES = "gn:{0}:devices:changed"
ONLINE = {False: "gn:{0}:online:people", True: "gn:{0}:online:bots"}  # by whether they are bots
EVERY_DESK = "gn:{*}:desk:*"
EVERY_DEVICE = "gn:{*}:device:*"
EVERY_TABLE = "gn:{*}:match:*"

_ID = re.compile(r"[0-3][0-9a-f][a-z2-7]{14}")


def make_id(entropy: bytes, partition: int | None = None) -> str:
    """The partition in hex, then 70 bits of `entropy`, which needs 10 bytes or more."""
    partition = entropy[-1] % PARTITIONS if partition is None else partition
    return f"{partition:02x}{base64.b32encode(entropy[:9]).decode()[:14].lower()}"


def make_long_id(entropy: bytes) -> str:
    """For what isn't a match, but has a `head` to follow. It needs 11 bytes of `entropy`."""
    return f"{entropy[-1] % PARTITIONS:02x}{base64.b32encode(entropy[:10]).decode().lower()}"


def read_id(text: str) -> str:
    match_id = text.lower()
    if not _ID.fullmatch(match_id):
        raise no_such_match()
    return match_id


def no_such_match() -> NotFound:
    return NotFound("there is no such match: the id is wrong, or the match has expired")


def partition_of(match_id: str) -> int:
    return int(match_id[:2], 16)


def head(match_id: str) -> str:
    """Also the channel on which a match's new revisions are published."""
    return f"gn:{{{partition_of(match_id)}}}:rev:{match_id}"


@lru_cache(maxsize=4096)
def of_match(match_id: str) -> tuple[str, str, str]:
    """The keys of its head, its table and its log."""
    prefix = f"gn:{{{partition_of(match_id)}}}"
    return f"{prefix}:rev:{match_id}", f"{prefix}:match:{match_id}", f"{prefix}:log:{match_id}"


@cache
def due(partition: int) -> str:
    return f"gn:{{{partition}}}:due"


def lobby(partition: int, game: str, status: str) -> str:
    return f"gn:{{{partition}}}:lobby:{game}:{status}"


def queue(partition: int, game: str, size: int, pool: str | None, rated: bool = False) -> str:
    within = f":{hashlib.sha256(pool.encode()).hexdigest()[:24]}" if pool else ""
    return f"gn:{{{partition}}}:quick:{game}:{size}{':rated' * rated}{within}"


def receipt(partition: int, fingerprint: bytes) -> str:
    return f"gn:{{{partition}}}:receipt:{fingerprint.hex()}"


def share(address: str) -> tuple[int, str]:
    """The partition and the key of what an address has stored."""
    digest = hashlib.sha256(address.encode()).digest()[:12]
    partition = digest[0] % PARTITIONS
    return partition, f"gn:{{{partition}}}:share:{digest.hex()}"


def device(device_id: str) -> tuple[int, str]:
    """The partition and the key of what a player's key stands for."""
    partition = int(device_id[:2], 16) % PARTITIONS
    return partition, f"gn:{{{partition}}}:device:{device_id}"


def desk(player: str) -> str:
    return f"gn:{{{partition_of(player)}}}:desk:{player}"


def beat(partition: int) -> str:
    return f"gn:{{{partition}}}:beat"


def replicated(partition: int) -> str:
    return f"gn:{{{partition}}}:replicated"
