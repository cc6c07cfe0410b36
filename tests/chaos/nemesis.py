"""The faults, and the seeded schedule on which they strike.

Each fault mends what it broke before it returns. Those of one lane come one at a time, and the
lanes run side by side, so a node may well be starting when Redis dies. Rests are counted in
acknowledged moves, so a slow machine meets as many faults as a fast one.
"""

import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

import psutil
from redis import RedisError

from gamenight_server.store import scripts
from tests.harness.waiting import PATIENCE, eventually

COMMIT = scripts.COMMIT.sha.encode()
SQL_COMMIT = b"COMMIT;"


def kill_node(site, random):
    node = random.choice(site.nodes)
    node.kill()
    time.sleep(random.uniform(0, 1))
    _start_again(node)


def kill_all_nodes(site, random):
    for node in site.nodes:
        node.kill()
    for node in site.nodes:
        _start_again(node)


def restart_in_turn(site, random):
    for node in site.nodes:
        assert node.stop() == 0
        _start_again(node)


def pause_node(site, random):
    with paused(random.choice(site.nodes).process):
        time.sleep(random.uniform(0.2, 4))


def kill_bots(site, random):
    """Waits a little for there to be any, since nodes start them only when they need them."""
    give_up_at = time.monotonic() + 3
    while not (bots := [bot for node in site.nodes for bot in node.descendants()]):
        if time.monotonic() > give_up_at:
            return False
        time.sleep(0.1)
    for bot in bots:
        with suppress(psutil.NoSuchProcess):
            bot.kill()
    return True


def kill_redis(site, random):
    """It is back before a failover."""
    redis = site.redis
    redis.kill()
    time.sleep(random.uniform(0, 1.5))
    redis.start()


def pause_redis(site, random):
    with paused(site.redis.process):
        time.sleep(random.uniform(0.2, 2.5))


def kill_primary(site, random):
    with _failover(site.group, random) as primary:
        primary.kill()


def isolate_primary(site, random):
    """With the first Sentinel. Nodes still reach both."""
    with _failover(site.group, random) as primary:
        site.group.split(primary, *site.group.bystanders)


def isolate_primary_and_replica(site, random):
    with _failover(site.group, random) as primary:
        site.group.split(primary, random.choice(site.group.replicas), *site.group.bystanders)


def hand_primary_over(site, random):
    with _failover(site.group, random):
        site.group.hand_over()


def isolate_replica(site, random):
    site.group.mend()
    site.group.split(random.choice(site.group.replicas))
    time.sleep(random.uniform(1, 10))
    site.group.mend()


@contextmanager
def _failover(group, random):
    group.mend()  # from whatever the last fault has left to settle
    old = group.primary
    yield old
    try:
        eventually(lambda: group.primary is not old, 2 * PATIENCE)
        time.sleep(random.uniform(1, 5))
    finally:
        group.mend()


def flush_scripts(site, random):
    site.redis.client.script_flush()


def drop_subscribers(site, random):
    return site.redis.client.client_kill_filter(_type="pubsub") > 0


def cut_redis_connections(site, random):
    random.choice(site.redis_proxies).cut()


def cut_node_off_from_redis(site, random):
    proxy = random.choice(site.redis_proxies)
    proxy.block()
    time.sleep(random.uniform(0.2, 2))
    proxy.unblock()


def lose_commits(site, random):
    for proxy in site.redis_proxies:
        proxy.lose_request(COMMIT)


def lose_replies_to_commits(site, random):
    for proxy in 3 * site.redis_proxies:
        proxy.lose_reply(COMMIT)


def swallow_reply_to_commit(site, random):
    random.choice(site.redis_proxies).swallow_reply(COMMIT)


def cut_clients(site, random):
    site.front.cut()


def lose_answers_to_clients(site, random):
    for marker in 3 * (b"/moves", b"/join", b"POST /v1/matches ", b""):
        site.front.lose_reply(marker)


def kill_database(site, random):
    with site.postgres.killed():
        time.sleep(random.uniform(0, 4))


def freeze_database(site, random):
    """Half of the time for longer than a node waits."""
    with site.postgres.frozen():
        time.sleep(random.uniform(1, 9))


def cut_database_connections(site, random):
    random.choice(site.database_proxies).cut()


def lose_database_commits(site, random):
    for proxy in 3 * site.database_proxies:
        proxy.lose_request(SQL_COMMIT)


def lose_replies_to_database_commits(site, random):
    for proxy in 6 * site.database_proxies:
        proxy.lose_reply(SQL_COMMIT)


class Lane(NamedTuple):
    rest: int  # between two faults, on average
    faults: tuple


NODE_FAULTS = (kill_node, kill_all_nodes, restart_in_turn, pause_node, kill_bots)
REDIS_FAULTS = (kill_redis, pause_redis, flush_scripts, drop_subscribers, cut_node_off_from_redis)
FAILOVERS = (kill_primary, isolate_primary, isolate_primary_and_replica, hand_primary_over)
GROUP_FAULTS = (*REDIS_FAULTS, *FAILOVERS, isolate_replica)
DATABASE_FAULTS = (
    kill_database,
    freeze_database,
    cut_database_connections,
    lose_database_commits,
    lose_replies_to_database_commits,
)
NETWORK_FAULTS = (
    cut_redis_connections,
    lose_commits,
    lose_replies_to_commits,
    swallow_reply_to_commit,
    cut_clients,
    lose_answers_to_clients,
)


class Nemesis:
    """Strikes for as long as it is entered, and is told of every move."""

    def __init__(self, site, seed, lanes):
        self.struck = Counter({fault.__name__: 0 for lane in lanes for fault in lane.faults})
        self.moves = 0
        self.diary = []
        self._site, self._seed, self._lanes = site, seed, lanes
        self._over = threading.Event()

    def count_move(self):
        self.moves += 1

    def has_struck(self, times):
        """Whether every fault has. It raises what has stopped a lane, if anything has."""
        for lane in self._running:
            if lane.done():
                lane.result()
        return all(count >= times for count in self.struck.values())

    def __enter__(self):
        self._threads = ThreadPoolExecutor()
        self._running = [self._threads.submit(self._run, *each) for each in enumerate(self._lanes)]
        return self

    def __exit__(self, *_):
        self._over.set()
        self._threads.shutdown()
        for lane in self._running:
            lane.result()

    def _run(self, number, lane):
        schedule = Random(f"{self._seed}/lane {number}")
        while True:
            for fault in schedule.sample(lane.faults, len(lane.faults)):
                if not self._rest(schedule.randint(1, 2 * lane.rest)):
                    return
                began, luck = time.time(), Random(schedule.random())
                with suppress(RedisError):  # too busy to take the order
                    if fault(self._site, luck) is not False:
                        self.struck[fault.__name__] += 1
                        self.diary.append((began, time.time(), fault.__name__))

    def _rest(self, moves):
        """False if the run ends first."""
        goal = self.moves + moves
        while not self._over.wait(0.05):
            if self.moves >= goal:
                return True
        return False


@contextmanager
def paused(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def _start_again(node):
    """A node refuses to start while Redis is away, so try as an orchestrator would."""
    give_up_at = time.monotonic() + 4 * PATIENCE
    while True:
        try:
            return node.start()
        except AssertionError:
            if node.process.poll() is None or time.monotonic() > give_up_at:
                raise
