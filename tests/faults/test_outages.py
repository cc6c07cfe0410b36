"""Redis is away, stalled, loading or full."""

import subprocess
import time
from contextlib import contextmanager, suppress

import pytest
import redis

from tests.chaos.nemesis import paused
from tests.faults.players import (
    assert_has_seen_everything,
    insisting,
    is_ready,
    make_moves,
    recorded_moves,
    table_of_two,
    to_move,
)
from tests.harness.api import any_move, refused
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


@contextmanager
def killed(server):
    server.kill()
    yield
    server.start()


def stalled(server):
    return paused(server.process)


@contextmanager
def loading(server):
    """Redis reads a snapshot slowly, and answers between its keys."""
    server.client.mset({f"ballast:{number}": number for number in range(30_000)})
    server.client.bgrewriteaof()
    eventually(lambda: not server.client.info("persistence")["aof_rewrite_in_progress"])
    server.kill()
    slowly = ["--key-load-delay", "5000", "--loading-process-events-interval-bytes", "1024"]
    server.process = subprocess.Popen([*server.process.args, *slowly])
    eventually(lambda: _is_loading(server))
    yield
    assert _is_loading(server)
    server.client.config_set("key-load-delay", 0)


def _is_loading(server):
    with suppress(redis.ConnectionError):
        return server.client.info("persistence")["loading"]


@contextmanager
def full(server):
    server.client.config_set("maxmemory", 1)
    yield
    server.client.config_set("maxmemory", 0)


@contextmanager
def short_of_replicas(server):
    server.client.config_set("min-replicas-to-write", 1)
    yield
    server.client.config_set("min-replicas-to-write", 0)


def slowest_refusal(node, player, state):
    """Everything that needs to write is refused, and the process is well."""
    move = {"decision": state["prompt"]["decision"], "move": any_move(state)}
    requests = [
        lambda: player.post("/moves", **move),
        lambda: player.post("/moves", **move),  # queues behind the first
        lambda: node.api.create(),
        lambda: node.api.call("GET", "/readyz"),
    ]

    def time_refusal(request):
        began = time.monotonic()
        with refused("unavailable") as caught:
            request()
        assert caught.value.response.status_code == 503
        assert int(caught.value.response.headers["Retry-After"]) >= 1
        return time.monotonic() - began

    slowest = max(node.api.threads.map(time_refusal, requests))
    assert node.api.call("GET", "/healthz") == {"status": "ok"}
    return slowest


@pytest.mark.parametrize("outage", [killed, stalled, loading, full, short_of_replicas])
def test_an_outage_is_a_quick_503_and_play_goes_on_after_it(outage, own_redis, start_server):
    node = start_server()
    players = table_of_two(node)
    socket = players[0].connect()
    made = make_moves(players, 3)

    def refuses_in_two_seconds():
        player, state = to_move(players)
        with outage(own_redis):
            seconds = slowest_refusal(node, player, state)
            socket.send(type="chat", text="Anyone there?")
            while (answer := socket.read())["type"] == "state":
                pass
            wait = 30 if outage is full else 1  # chat gives way to moves
            assert (answer["code"], answer["retry_after"]) == ("unavailable", wait)
        eventually(lambda: is_ready(node))
        # A stalled Redis may have carried the refused move out after all.
        insisting(lambda: player.answer(state))
        made.append({"seat": player.seat, "move": any_move(state)})
        print(f"{outage.__name__}: the slowest refusal took {seconds:.3f} s")
        return seconds < 2

    assert any(refuses_in_two_seconds() for _ in range(3))  # a busy machine may spoil a try
    made += make_moves(players, 3)
    assert_has_seen_everything(socket, players[0])
    assert recorded_moves(players) == made


@pytest.mark.parametrize("outage", [killed, stalled, full])
def test_a_clock_that_runs_out_in_an_outage_starts_again(outage, own_redis, start_server):
    node = start_server()
    first, _ = table_of_two(node, turn_seconds=3)
    deadline = first.get()["deadline"]
    with outage(own_redis):
        eventually(lambda: time.time() > deadline)
    assert_the_clock_starts_again(first)


def test_a_clock_that_an_outage_has_eaten_into_starts_again(own_redis, start_server):
    """Nobody asks this node anything meanwhile, so it has to notice by itself."""
    first, _ = table_of_two(start_server(), turn_seconds=3)
    deadline = first.get()["deadline"]
    with full(own_redis):
        eventually(lambda: time.time() > deadline - 0.8)
    assert_the_clock_starts_again(first)


def test_a_clock_that_ran_while_no_node_did_starts_again(start_server):
    node = start_server()
    first, _ = table_of_two(node, turn_seconds=2)
    node.kill()
    node.start()
    assert_the_clock_starts_again(first)


def assert_the_clock_starts_again(player):
    """And in full, after which it does run out: nobody blocks a table."""

    def clock_events():
        events = insisting(player.history)
        found = [event for event in events if event["type"] in ("clock_restarted", "timed_out")]
        return len(found) >= 2 and found[:2]

    restart, timeout = eventually(clock_events)
    assert (restart["type"], timeout["type"]) == ("clock_restarted", "timed_out")
    assert timeout["time"] - restart["time"] >= player.get()["setup"]["turn_seconds"]


def test_near_maxmemory_new_matches_wait_and_running_ones_finish(own_redis, start_server):
    node = start_server()
    player = node.api.create(seats=["open", "bot:easy"])
    own_redis.client.config_set("maxmemory", 20 << 20)
    while own_redis.client.info("memory")["used_memory"] < 17 << 20:
        own_redis.client.rpush("ballast", bytes(100_000))

    for path, body in (("matches", {}), ("quickmatch", {"name": "Ada"})):
        with refused("unavailable", retry_after=30):
            node.api.call("POST", f"/v1/{path}", json={"game": "heckmeck", **body})
    assert is_ready(node)
    assert player.play_out()["result"]["reason"] == "completed"

    own_redis.client.delete("ballast")
    assert insisting(node.api.create).get()["status"] == "playing"
