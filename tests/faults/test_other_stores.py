"""Valkey, and the oldest Redis that will do."""

import pytest

from loadtest.programs import installed
from tests.faults.players import (
    assert_has_seen_everything,
    make_moves,
    recorded_moves,
    table_of_two,
)
from tests.harness.redis_server import RedisServer

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("package", ["valkey-server", "redis-server=7.0"])
def test_two_nodes_play_through_a_crash_of_the_store(package, tmp_path, cleanup, node_on):
    executable = installed(package, f"bin/{package.partition('=')[0]}")
    store = cleanup.enter_context(RedisServer(tmp_path, executable, appendfsync="always"))
    nodes = node_on(store.url), node_on(store.url)
    players = table_of_two(*nodes, public=True, seed=None)
    socket = players[1].connect()
    made = make_moves(players, 5)
    store.kill()
    store.start()
    made += make_moves(players, 5)
    assert_has_seen_everything(socket, players[1])
    assert nodes[1].api.call("GET", "/v1/matches")["matches"][0]["match"] == players[0].match
    assert recorded_moves(players) == made

    request = {"game": "farkle", "name": "Ada"}
    first, second = (node.api.call("POST", "/v1/quickmatch", json=request) for node in nodes)
    assert first["match"] == second["match"]
    assert nodes[0].api.create().play_out()["result"]["reason"] == "completed"
