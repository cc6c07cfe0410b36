"""An idle worker asks Redis little, and still takes up what a dead one has left."""

import time

import pytest

from gamenight_server.play.scheduler import SWEEP_SECONDS
from gamenight_server.store.due import ROUND_SWEEPS
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


def calls(redis):
    """Of each command, within scripts too."""
    counted = redis.client.info("commandstats")
    return {name.removeprefix("cmdstat_"): each["calls"] for name, each in counted.items()}


def test_an_idle_worker_sends_under_five_commands_a_second(own_redis, start_server):
    start_server()
    eventually(lambda: calls(own_redis).get("evalsha", 0) >= 64)  # its first sweep of them all
    eventually(lambda: calls(own_redis)["wait"] >= 4)
    own_redis.client.config_resetstat()
    began = time.monotonic()
    eventually(lambda: time.monotonic() - began > ROUND_SWEEPS * SWEEP_SECONDS)
    counted = calls(own_redis)
    rate = (sum(counted.values()) - counted["config|resetstat"]) / (time.monotonic() - began)
    print(f"{rate:.1f} commands a second: {counted}")
    assert 1 < rate < 5


def test_an_idle_node_takes_up_the_bots_of_a_dead_one_at_once(own_redis, start_server):
    """A round of all the partitions takes ten minutes, so only being told can do it in time."""
    idle, doomed = start_server(), start_server()
    eventually(lambda: calls(own_redis).get("evalsha", 0) >= 2 * 64)
    matches = [doomed.api.create(seats=["bot:easy"] * 2, bot_delay_ms=1000) for _ in range(8)]
    doomed.kill()
    died_at = time.time()
    for match in matches:
        watcher = match.via(idle.api)
        events = eventually(lambda: [e for e in watcher.history() if e["time"] > died_at])  # noqa: B023
        print(f"taken up {events[0]['time'] - died_at:.1f} s after the death")
