"""Replicas come and go, behind a plain URL."""

import subprocess
from pathlib import Path

import pytest

from gamenight_server.store import keys
from loadtest.programs import installed
from tests.chaos.nemesis import paused
from tests.faults.players import (
    assert_lost_moves_are_owned_up_to,
    insisting,
    is_ready,
    make_moves,
    table_of_two,
    to_move,
)
from tests.harness.api import refused
from tests.harness.redis_server import RedisServer, redis_program
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def start_redis(tmp_path, cleanup):
    def start(name, executable=None):
        server = RedisServer(tmp_path / name, executable, repl_diskless_sync_delay=0)
        return cleanup.enter_context(server)

    return start


def attach(replica, primary, node):
    replica.follow(primary)
    eventually(lambda: any(line.get("answering") for line in node.logs))


@pytest.mark.parametrize("package", [None, "valkey-server", "redis-server=7.0"])
def test_a_replica_that_comes_later_is_waited_for_and_a_backup_is_not(
    package, start_redis, node_on, tmp_path
):
    executable = package and installed(package, f"bin/{package.partition('=')[0]}")
    primary, replica = start_redis("primary", executable), start_redis("replica", executable)
    node = node_on(primary.url)
    players = table_of_two(node)

    def looks():
        return primary.client.info("commandstats")["cmdstat_wait"]["calls"]

    primary.client.config_set("rdb-key-save-delay", 600_000)  # so that the node sees the backup
    cli = Path(redis_program()).with_name("redis-cli")
    command = [cli, "-p", str(primary.port), "--rdb", tmp_path / "backup.rdb"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as backup:
        eventually(lambda: primary.client.info("replication")["connected_slaves"])
        so_far = looks()
        eventually(lambda: looks() > so_far)
    assert backup.returncode == 0
    primary.client.config_set("rdb-key-save-delay", 0)
    player, state = to_move(players)
    assert player.answer(state)["ack"]
    assert not primary.client.exists(keys.replicated(0))

    attach(replica, primary, node)
    player, state = to_move(players)
    with paused(replica.process):
        for request in (lambda: player.answer(state), lambda: player.answer(state), player.get):
            with refused("unavailable"):
                request()
    version = insisting(lambda: player.answer(state))["version"]
    assert replica.client.llen(keys.of_match(player.match)[2]) == version + 1


def test_with_no_replica_left_play_waits_even_across_restarts(start_redis, node_on):
    primary, replica = start_redis("primary"), start_redis("replica")
    node = node_on(primary.url)
    attach(replica, primary, node)
    lone = node_on(primary.url, "--allow-lone-primary")
    players = table_of_two(node)
    player, state = to_move(players)

    replica.kill()
    with refused("unavailable"):
        player.answer(state)
    eventually(lambda: "--allow-lone-primary" in node.output)
    assert insisting(lambda: player.via(lone.api).answer(state))["ack"]
    assert not is_ready(node)

    node.kill()
    primary.kill()
    primary.start()
    node.start()
    with refused("unavailable"):
        player.get()

    replica.start()
    replica.follow(primary)
    assert len(make_moves(players, 2)) == 2

    # To retire it for good, as the manual says.
    replica.kill()
    primary.client.delete(*primary.client.keys("gn:*:replicated"))
    node.stop()
    node.start()
    assert player.get()


def test_clients_are_told_of_what_a_restore_takes_back(start_redis, node_on):
    store = start_redis("store")
    players = table_of_two(node_on(store.url), node_on(store.url))
    backup = {}

    def back_up():
        backup.update({key: store.client.dump(key) for key in keys.of_match(players[0].match)})

    def restore():
        with store.client.pipeline() as at_once:
            for key, value in backup.items():
                at_once.restore(key, 0, value, replace=True)
            at_once.execute()

    assert_lost_moves_are_owned_up_to(players, back_up, restore)
