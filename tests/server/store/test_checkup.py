"""A Redis that may forget is refused, at the start and when it comes back."""

import subprocess

import pytest

from gamenight_server.settings import CannotStart, Risks
from gamenight_server.store.redis.address import Address
from gamenight_server.store.redis.checkup import inspect
from tests.faults.players import insisting, is_ready, make_moves, table_of_two, to_move
from tests.harness.api import refused
from tests.harness.redis_server import RedisServer
from tests.harness.server import GAMENIGHT
from tests.harness.waiting import PATIENCE, eventually

STOCK = {"appendonly": "no", "appendfsync": "everysec"}
EVICTING = [
    *(f"{which}-{how}" for which in ("allkeys", "volatile") for how in ("lru", "lfu", "random")),
    "volatile-ttl",
]


def remarks_on(redis, **risks):
    return inspect(Address(redis.url), Risks(**risks))


async def test_a_durable_redis_needs_no_remark(own_redis):
    assert await remarks_on(own_redis) == []


@pytest.mark.parametrize(
    ("name", "value", "wanted"),
    [
        ("appendonly", "no", "yes"),
        ("appendfsync", "no", "always"),
        ("appendfsync", "everysec", "always"),
        ("no-appendfsync-on-rewrite", "yes", "no"),
        *(("maxmemory-policy", policy, "noeviction") for policy in EVICTING),
    ],
)
async def test_a_setting_that_forgets_is_named_with_its_remedy(own_redis, name, value, wanted):
    own_redis.client.config_set(name, value)
    message = f"with {name} {value}: set {name} {wanted}.* --allow-data-loss"
    for risks in ({}, {"lone_primary": True}):
        with pytest.raises(CannotStart, match=message):
            await remarks_on(own_redis, **risks)
    (remark,) = await remarks_on(own_redis, data_loss=True)
    assert "moves may be lost" in remark


async def test_a_replica_makes_up_for_a_log_but_not_for_eviction(tmp_path):
    with (
        RedisServer(tmp_path / "primary", repl_diskless_sync_delay=0, **STOCK) as primary,
        RedisServer(tmp_path / "replica", **STOCK) as replica,
    ):
        replica.follow(primary)
        (remark,) = await remarks_on(primary)
        assert "safe only in its replicas" in remark
        with pytest.raises(CannotStart, match="is a replica"):
            await remarks_on(replica)
        primary.client.config_set("maxmemory-policy", "volatile-lru")
        with pytest.raises(CannotStart, match="may evict"):
            await remarks_on(primary)


async def test_hidden_settings_are_taken_on_trust_unless_info_gives_them_away(tmp_path):
    with RedisServer(tmp_path) as redis:
        redis.kill()
        redis.start("--rename-command", "CONFIG", "")
        (remark,) = await remarks_on(redis)
        assert remark.endswith("on trust: appendfsync always, no-appendfsync-on-rewrite no")

        redis.kill()
        redis.start("--rename-command", "CONFIG", "", "--appendonly", "no")
        with pytest.raises(CannotStart, match="with appendonly no"):
            await remarks_on(redis)


@pytest.mark.slow
def test_a_stock_redis_is_served_only_with_the_flag(own_redis, start_server):
    for name, value in STOCK.items():
        own_redis.client.config_set(name, value)
    command = [GAMENIGHT, "serve", "--port", "0", "--redis-url", own_redis.url]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode
    assert "set appendonly yes, appendfsync always, or give it a replica" in done.stderr
    assert "Traceback" not in done.stderr
    assert own_redis.client.dbsize() == 0

    node = start_server("--allow-data-loss")
    assert len(make_moves(table_of_two(node), 2)) == 2
    assert "moves may be lost" in node.output


def test_a_redis_that_comes_back_badly_set_is_not_used_until_it_is_mended(own_redis, start_server):
    node = start_server()
    player, state = to_move(table_of_two(node))
    own_redis.kill()
    own_redis.start("--appendfsync", "no")
    eventually(lambda: "with appendfsync no: set appendfsync always" in node.output)
    with refused("unavailable"):
        player.answer(state)
    assert not is_ready(node)

    own_redis.client.config_set("appendfsync", "always")
    assert insisting(player.get)["version"] == state["version"]
    assert player.answer(state)["ack"]
