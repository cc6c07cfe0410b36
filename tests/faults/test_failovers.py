"""A primary with two replicas is replaced, under Sentinel and in a Cluster. Nothing is lost."""

import threading
import time
import uuid
from contextlib import ExitStack

import pytest

from gamenight_server.store import keys
from gamenight_server.store.redis.replicas import GRACE_SECONDS
from gamenight_server.store.redis.survey import SLOTS
from tests.chaos import planted
from tests.faults.club import assert_players_are_served
from tests.faults.players import (
    assert_has_seen_everything,
    assert_lost_moves_are_owned_up_to,
    insisting,
    is_ready,
    make_moves,
    recorded_moves,
    start_node,
    table_of_two,
    to_move,
)
from tests.faults.topologies import FAILURE_MS, Cluster, SentinelGroup
from tests.harness.api import Refusal, any_move, refused
from tests.harness.databases import Sqlite
from tests.harness.proxy import LOOPBACK
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow

NEVER_MS = 120_000
only_sentinel = pytest.mark.parametrize("shared", [SentinelGroup], indirect=True)


@pytest.fixture(scope="module", params=[SentinelGroup, Cluster])
def shared(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("redis")) as topology, ExitStack() as stack:
        database = "--database-url", Sqlite(tmp_path_factory.mktemp("database")).url
        topology.nodes = [start_node(stack, topology.url, *database) for _ in range(2)]
        yield topology


@pytest.fixture
def store(shared):
    """Whole again, and known to be so by its nodes."""
    shared.mend()
    for node in shared.nodes:
        eventually(lambda: is_ready(node) and replicas_known_to(node) == 2)  # noqa: B023
    return shared


def replicas_known_to(node):
    return [line["answering"] for line in node.logs if "answering" in line][-1]


def is_on_the_trio(match):
    """As every match is under Sentinel. In the Cluster, these are the first shard's."""
    return SLOTS[keys.partition_of(match)] < 16384 // 3


def test_players_are_served(store):
    assert_players_are_served(*(node.api for node in store.nodes))


def table_on_the_trio(*nodes):
    while not is_on_the_trio((players := insisting(lambda: table_of_two(*nodes)))[0].match):
        pass
    return players


def wait_for_successor(store, old):
    eventually(lambda: store.primary is not old)


class Game:
    """A match in mid-play, with every acknowledged move noted."""

    def __init__(self, *nodes):
        self.players = table_on_the_trio(*nodes)
        self.sockets = [player.connect() for player in self.players]
        self.made = make_moves(self.players, 3)
        self.player, self.state = to_move(self.players)

    def move(self, node=None):
        """The same one each time."""
        player = self.player.via(node.api) if node else self.player
        return player.answer(self.state, mark=self.state["mark"])

    def assert_goes_on_with_nothing_lost(self):
        assert insisting(self.move)["ack"] == self.state["prompt"]["decision"]
        self.made += [{"seat": self.player.seat, "move": any_move(self.state)}]
        self.made += make_moves(self.players, 3)
        for socket, player in zip(self.sockets, self.players, strict=True):
            assert_has_seen_everything(socket, player)
        assert recorded_moves(self.players) == self.made


def keyed(api, path, **body):
    """A request that is the same each time."""
    key = {"Idempotency-Key": str(uuid.uuid4())}
    return lambda: api.call("POST", path, json=body, headers=key)


def creation_on_the_trio(store, api):
    """One that has been refused, and that the primary, which is cut off, has saved."""
    client = store.primary.client
    while True:
        request = keyed(api, "/v1/matches", game="farkle", seats=["open", "open"], name="Ada")
        try:
            request()
        except Refusal:
            return request
        assert client.info()["cluster_enabled"], "only another shard may acknowledge it"


def test_play_goes_on_by_itself_when_the_primary_dies(store):
    game = Game(*store.nodes)
    store.split(*store.bystanders)
    for seed in store.bystanders:  # as if on the same machine, so nodes don't reach it either
        seed.proxy.silence({LOOPBACK, *seed.proxy.unheard})
    store.primary.kill()
    with refused("unavailable"):
        game.move()
    game.assert_goes_on_with_nothing_lost()


def test_a_primary_that_is_silently_cut_off_acknowledges_and_shows_nothing(store):
    """Nodes still reach it, and the first seed in their URL goes on naming it."""
    api, old = store.nodes[0].api, store.primary
    game = Game(*store.nodes)
    while not is_on_the_trio((host := api.create(seats=["open", "open"])).match):
        pass
    join = keyed(api, f"/v1/matches/{host.match}/join", name="Grace")
    log = keys.of_match(game.player.match)[2]
    store.tolerate(NEVER_MS)
    store.split(old, *store.bystanders)

    create = creation_on_the_trio(store, api)
    for request in (game.move, join):
        with refused("unavailable"):
            request()
    assert store.data_of(old).llen(log) == game.state["version"] + 2, "it has saved the move"
    repeats = [lambda node=node: game.move(node) for node in store.nodes]
    reads = [game.player.get, game.player.history, host.get]
    for answer in [api.threads.submit(each) for each in (*repeats, join, create, *reads)]:
        with refused("unavailable"):
            answer.result()
    assert not any(map(is_ready, store.nodes))

    store.tolerate(FAILURE_MS)
    wait_for_successor(store, old)
    assert insisting(game.player.get)["version"] == game.state["version"]
    game.assert_goes_on_with_nothing_lost()
    assert insisting(join) == insisting(join)
    assert [event["type"] for event in host.history()].count("joined") == 2
    assert api.guest(insisting(create)).get()["status"] == "waiting"


def test_a_primary_that_is_cut_off_with_one_replica_does_not_go_on_with_it(store, node_on):
    """Not even if the failover is slow to come, or for a node that starts meanwhile."""
    game, old = Game(*store.nodes), store.primary
    store.tolerate(NEVER_MS)
    store.split(old, store.replicas[0], *store.bystanders)
    nodes = store.nodes[0], node_on(store.url)
    past_the_grace = time.monotonic() + GRACE_SECONDS + 4
    while time.monotonic() < past_the_grace:
        for node in nodes:
            with refused("unavailable"):
                game.move(node)

    store.tolerate(FAILURE_MS)
    wait_for_successor(store, old)
    store.split()  # the new primary needs a replica
    game.assert_goes_on_with_nothing_lost()


@only_sentinel
def test_a_cut_that_mends_before_the_news_of_a_failover_has_spread_loses_nothing(store):
    """For a moment, both Sentinels in the URL hear the old primary and know of no other."""
    game, old = Game(*store.nodes), store.primary
    companion, successor = store.replicas
    store.tolerate(NEVER_MS)
    store.split(old, companion, *store.bystanders)
    move = store.nodes[0].api.threads.submit(insisting, game.move)
    time.sleep(GRACE_SECONDS + 3)

    store.split(successor, store.sentinels[-1])
    store.hand_over()
    time.sleep(3)
    store.split()
    move.result()
    wait_for_successor(store, old)
    game.assert_goes_on_with_nothing_lost()


def test_play_goes_on_without_a_replica_that_falls_silent(store):
    game, primary = Game(*store.nodes), store.primary
    store.split(store.replicas[0])
    with refused("unavailable"):
        game.move()
    game.assert_goes_on_with_nothing_lost()
    assert store.primary is primary


def test_a_planned_failover_under_load_loses_nothing(store):
    old, over = store.primary, threading.Event()

    def play():
        matches = []
        while not over.is_set():
            players, made = table_on_the_trio(*store.nodes), []
            while not over.is_set() and (more := make_moves(players, 1)):
                made += more
            matches.append((players, made + make_moves(players, 2)))
        return matches

    api = store.nodes[0].api
    before = api.metric("gamenight_moves_total")
    tables = [api.threads.submit(play) for _ in range(4)]
    try:
        eventually(lambda: api.metric("gamenight_moves_total") > before + 20)
        store.hand_over()
        wait_for_successor(store, old)
        make_moves(table_on_the_trio(*store.nodes), 2)
    finally:
        over.set()
    for table in tables:
        for players, made in table.result():
            assert recorded_moves(players) == made


@only_sentinel
def test_clients_are_told_of_what_a_lone_primary_loses(store, node_on):
    node, old = node_on(store.url, "--allow-lone-primary"), store.primary

    def cut_off():
        store.tolerate(NEVER_MS)
        store.split(old)

    def fail_over():
        store.tolerate(FAILURE_MS)
        wait_for_successor(store, old)

    assert_lost_moves_are_owned_up_to(table_of_two(node), cut_off, fail_over)


@only_sentinel
@pytest.mark.parametrize("fault", [planted.skips_the_wait, planted.waits_without_a_write])
def test_without_the_wait_or_its_write_an_unsafe_move_would_be_shown(store, node_on, fault):
    careless = node_on(store.url, command=planted.command(fault))
    game = Game(store.nodes[0])
    game.player.via(careless.api).get()
    store.tolerate(NEVER_MS)
    store.split(store.primary)
    with refused("unavailable"):
        game.move()
    assert game.player.via(careless.api).get()["version"] > game.state["version"]
