"""Redis Cluster, with passwords and TLS throughout. Its failovers are tested apart."""

from contextlib import ExitStack

import pytest

from gamenight_server.store import keys
from gamenight_server.store.redis.survey import SLOTS
from tests.chaos import planted
from tests.cli.test_admin_command import KEY, admin
from tests.faults.players import (
    assert_has_seen_everything,
    insisting,
    is_ready,
    make_moves,
    recorded_moves,
    start_node,
    table_of_two,
    to_move,
)
from tests.faults.topologies import Cluster, Migration
from tests.harness.api import any_move, refused

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def nodes(cluster):
    """The second never checks for itself, so only pub/sub can bring it the first one's moves."""
    with ExitStack() as stack:
        command = planted.command(planted.never_checks)
        yield start_node(stack, cluster.url), start_node(stack, cluster.url, command=command)


def slot_of(guest):
    return SLOTS[keys.partition_of(guest.match)]


def table_on(shard, cluster, *nodes):
    while cluster.owner(slot_of((players := insisting(lambda: table_of_two(*nodes)))[0])) != shard:
        pass
    return players


def test_every_shard_delivers_by_pub_sub_and_the_lobby_spans_them(cluster, nodes):
    for shard in cluster.primaries:
        players = table_on(shard, cluster, nodes[0])
        watcher = players[0].spectator.via(nodes[1].api)
        socket = watcher.connect()
        for _ in range(3):
            make_moves(players, 1)
            assert_has_seen_everything(socket, watcher)

    listed = [nodes[0].api.create(seats=["open", "open"], public=True) for _ in range(30)]
    lobby = nodes[1].api.call("GET", "/v1/matches", params={"limit": 100})["matches"]
    assert [listing["match"] for listing in lobby] == [guest.match for guest in listed[::-1]]
    assert len({cluster.owner(slot_of(guest)) for guest in listed}) > 1


def test_quick_matches_bots_and_rematches_keep_to_one_slot(nodes):
    request = {"game": "farkle", "name": "Ada"}
    tickets = [node.api.call("POST", "/v1/quickmatch", json=request) for node in nodes]
    assert tickets[0]["match"] == tickets[1]["match"]

    ada = nodes[0].api.create("farkle", ["open", "bot:easy"], options={"target": 500})
    assert ada.play_out()["result"]["reason"] == "completed"
    assert nodes[1].api.guest(ada.post("/rematch")).get()["status"] == "playing"


def test_a_match_waits_while_its_slot_migrates_and_then_goes_on(cluster, nodes):
    source, target = cluster.primaries[1:]
    # The slot that `/readyz` asks about first.
    slot = next(slot for slot in SLOTS if cluster.owner(slot) == source)
    while slot_of(host := nodes[0].api.create(seats=["open", "open"], turn_seconds=0)) != slot:
        pass
    players = [host, host.invite()]
    neighbours = table_on(target, cluster, *nodes)
    watcher = host.spectator.via(nodes[1].api)
    socket = watcher.connect()
    made = make_moves(players, 3)
    player, state = to_move(players)

    migration = Migration(cluster, slot, target)
    for key in keys.of_match(host.match):
        migration.move(key)
        with refused("unavailable"):  # and never `not_found`
            player.answer(state)
        assert all(map(is_ready, nodes))
    assert len(make_moves(neighbours, 3)) == 3
    migration.finish()

    assert insisting(lambda: player.answer(state))["version"] == state["version"] + 1
    made += [{"seat": player.seat, "move": any_move(state)}, *make_moves(players, 3)]
    assert_has_seen_everything(socket, watcher)
    assert target.client.exists(*keys.of_match(host.match)) == 3
    assert recorded_moves(players)[: len(made)] == made


def test_the_operators_list_spans_the_shards(cluster, nodes):
    made = {table_on(shard, cluster, nodes[0])[0].match for shard in cluster.primaries}
    with ExitStack() as stack:
        code, listing = admin(start_node(stack, cluster.url, "--admin-key", KEY), "matches")
    assert code == 0
    assert made <= {line.split()[0] for line in listing.splitlines()}
