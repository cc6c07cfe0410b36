"""Whether a Redis will do. It is asked at the start, and again at each reconnection."""

import re
from contextlib import closing

from redis.exceptions import RedisError, ResponseError

from gamenight_server.settings import CannotStart, Risks
from gamenight_server.store import keys, scripts
from gamenight_server.store.redis.address import FAILURES, Address, Server, name_of
from gamenight_server.store.redis.channel import Channel, pairs
from gamenight_server.store.redis.replicas import Replicas
from gamenight_server.store.redis.survey import Survey

OLDEST = (7, 0)  # for scripts' flags and sharded pub/sub
DURABLE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
ACL_RULE = "~gn:* &gn:* +@all -@dangerous +info +config|get"
THROWAWAY = "For matches that may be lost, pass --allow-data-loss"
HIDDEN_MEMORY = (
    "Redis doesn't tell its memory (an ACL needs +info), so it is taken on trust that it won't fill"
)


class Unfit(RedisError):
    """What is wrong with a Redis, to follow its name."""


def probes(address: Address, servers: list[Server], server: Server) -> list[int]:
    """The partitions to try a server by: two on a Cluster, since one may be migrating."""
    own = [partition for partition, owner in enumerate(servers) if owner == server]
    return sorted({own[0], own[-1]}) if address.kind == "cluster" else own[:1]


async def inspect(address: Address, risks: Risks) -> list[str]:
    """Raise `CannotStart` if this Redis won't do, or return what the operator should know."""
    remarks: list[str] = []
    name = str(address)
    try:
        with closing(Survey.of(address)) as survey:
            servers = await survey.locate()
        for server in dict.fromkeys(servers):
            name, replicas = name_of(server), Replicas(survey, server, risks)
            replicas.partitions = probes(address, servers, server)
            channel = await Channel.open(address.connection(server))
            try:
                remarks += await examine(channel, address.kind, replicas, risks)
            finally:
                channel.close()
    except Unfit as error:
        raise CannotStart(f"Redis at {name} {error}") from None
    except FAILURES as error:
        cause = " ".join(str(error).split()) or "it doesn't answer"
        raise CannotStart(f"can't reach Redis at {name}: {cause}") from None
    return list(dict.fromkeys(remarks))


async def examine(channel: Channel, kind: str, replicas: Replicas, risks: Risks) -> list[str]:
    """Raise `Unfit`, or count the replicas and return remarks."""
    hello, info, config = await channel.ask_all(
        ("HELLO", 2), ("INFO",), ("CONFIG", "GET", *DURABLE)
    )
    facts = pairs(hello) | fields(info)
    _check_kind(facts, kind)
    await _check_rights(channel, replicas.partitions[0])
    await channel.ask("PING")  # which fails while it is loading
    await replicas.recall(channel)
    await replicas.count(channel)
    remarks = [] if "used_memory" in facts else [HIDDEN_MEMORY]
    if risks.data_loss:
        return [*remarks, "--allow-data-loss is set, so acknowledged moves may be lost"]
    return remarks + _check_settings(_settings_in(facts) | pairs(config), replicas.expected)


def fields(info: object) -> dict[str, str]:
    """Those of an answer to `INFO`, or none if it was refused."""
    text = info.decode(errors="replace") if isinstance(info, bytes) else ""
    return dict(re.findall(r"^(\w+):([^\r]*)", text, re.MULTILINE))


def _settings_in(facts: dict[str, str]) -> dict[str, str]:
    """What `INFO` gives away where `CONFIG` is barred."""
    told = {
        "appendonly": {"0": "no", "1": "yes"}.get(facts.get("aof_enabled", "")),
        "maxmemory-policy": facts.get("maxmemory_policy"),
    }
    return {name: value for name, value in told.items() if value}


def _check_kind(facts: dict[str, str], kind: str) -> None:
    version = facts.get("redis_version") or facts.get("version")
    if version and tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST:
        raise Unfit(f"is version {version}, and 7.0 or later is needed")
    mode = facts.get("mode")
    if mode in ("cluster", "sentinel") and mode != kind:
        raise Unfit(f"runs in {mode} mode: use redis+{mode}://")
    # A replica won't do even for reading: if it lags, matches would seem to go back.
    if facts.get("role") in ("slave", "replica"):
        raise Unfit("is a replica: name its primary")


async def _check_rights(channel: Channel, partition: int) -> None:
    try:
        lacking = await channel.ask("EVAL", scripts.RIGHTS.source, 1, keys.due(partition))
    except ResponseError as error:
        if str(error).startswith(("ASK", "TRYAGAIN")):
            return  # the slot is migrating, so this must wait for the next connection
        if not str(error).startswith("NOPERM"):
            raise
        lacking = [b"+eval" if "'eval'" in str(error) else b"~gn:*"]
    if lacking:
        rights = b" ".join(lacking).decode()
        raise Unfit(f"denies its user {rights}: the ACL rule that it needs is {ACL_RULE}")


def _check_settings(settings: dict[str, str], replicated: bool) -> list[str]:
    wrong = {name: value for name, value in settings.items() if value != DURABLE[name]}
    found = " and ".join(f"{name} {value}" for name, value in wrong.items())
    wanted = ", ".join(f"{name} {DURABLE[name]}" for name in DURABLE if name in wrong)
    if "maxmemory-policy" in wrong:
        raise Unfit(f"may evict matches, with {found}: set {wanted}. {THROWAWAY}")
    if wrong and not replicated:
        raise Unfit(
            f"would lose moves in a crash, with {found}: set {wanted}, or give it a replica. "
            f"{THROWAWAY}"
        )
    remarks = []
    if wrong:
        remarks.append(
            f"Redis has {found}, so moves are safe only in its replicas: a primary that crashes "
            "must not come back before it has been failed over"
        )
    if hidden := [f"{name} {value}" for name, value in DURABLE.items() if name not in settings]:
        remarks.append(f"Redis hides settings, so these are taken on trust: {', '.join(hidden)}")
    return remarks
