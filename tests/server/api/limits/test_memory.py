"""What comes must go again, and what misbehaves must not grow."""

import asyncio
import json
import resource
import socket
from contextlib import suppress

import httpx2
import psutil
import pytest
from websockets.asyncio.client import connect

from tests.harness.api import Api
from tests.harness.server import Server
from tests.harness.waiting import eventually
from tests.server.live.test_delivery import LOUD, chatter, stalled_socket

pytestmark = pytest.mark.slow

MIB = 1 << 20


def resident(server):
    return psutil.Process(server.process.pid).memory_info().rss


async def come_and_go(url, count):
    """Each visitor creates a match, moves in it by socket, and leaves it or just goes."""

    async def visit(http, number):
        body = {"game": "heckmeck", "name": "Ada", "public": number % 3 == 0, "bot_delay_ms": 0}
        ticket = (await http.post("/v1/matches", json=body)).json()
        path = f"/v1/matches/{ticket['match']}"
        async with connect(f"ws{url[4:]}{path}/ws", proxy=None) as wire:
            await wire.send(json.dumps({"type": "hello", "token": ticket["token"]}))
            await wire.recv()
            await wire.send(json.dumps({"type": "move", "decision": 1, "move": {"type": "roll"}}))
            assert json.loads(await wire.recv())["ack"] == 1
        if number % 2:
            await http.post(f"{path}/leave", headers={"Authorization": f"Bearer {ticket['token']}"})
        else:
            await http.get(path, params={"wait": 0.001})

    async def visitor(numbers):
        async with httpx2.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
            for number in numbers:
                await visit(http, number)

    numbers = iter(range(count))
    await asyncio.gather(*(visitor(numbers) for _ in range(10)))


@pytest.mark.timeout(600)
def test_ten_thousand_matches_and_connections_leave_nothing_behind(start_server, own_redis):
    server = start_server("--no-rate-limits")

    def at_rest():
        kinds = ("tasks", "timers", "subscriptions", "cached_matches")
        held = {kind: server.api.metric("gamenight_held", kind=kind) for kind in kinds}
        return held["tasks"] > 0 and not held["cached_matches"] and held

    def after(visits):
        asyncio.run(come_and_go(server.url, visits))
        eventually(lambda: not at_rest())
        return eventually(at_rest, 60), resident(server)

    baseline = eventually(at_rest)
    # The allocator keeps what it once needed, so the first half sets the level for the second.
    (_, halfway), (held, at_the_end) = after(5000), after(5000)
    assert held == baseline | {"tasks": pytest.approx(baseline["tasks"], abs=2)}
    assert at_the_end < halfway + 5 * MIB
    redis = own_redis.client
    assert (redis.pubsub_shardchannels(), server.api.metric("gamenight_sockets")) == ([], 0)
    names = [name for name in redis.scan_iter(count=1000) if redis.type(name) != b"zset"]
    assert len(names) == 3 * 10_000
    assert all(redis.ttl(name) > 0 for name in names)


def test_under_a_memory_cap_misbehaving_clients_do_not_stop_a_match(own_redis):
    flags = ["--redis-url", own_redis.url, "--limit", "chats_per_minute=9999,stall_seconds=1"]
    with Server(*flags) as server, Api(server.url) as api:
        ada, _ = api.table(turn_seconds=0)
        process = psutil.Process(server.process.pid)
        cap = process.memory_info().vms + 96 * MIB
        process.rlimit(resource.RLIMIT_AS, (cap, cap))

        for _ in range(100):
            stalled_socket(ada.spectator)
            api.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            ada.dial()
        chatter(ada, 1000, LOUD)  # 200 MB, if it were kept for each stalled reader

        def flood(frame):
            wire = stalled_socket(ada.spectator).wire.socket
            with suppress(OSError):
                for _ in range(200):  # a megabyte at a time, until it is no longer read
                    if wire.send(frame * (MIB // len(frame)), socket.MSG_DONTWAIT) % len(frame):
                        break

        bad, ping = b"\x82\x81\0\0\0\0\xc1", b"\x89\xfd\0\0\0\0" + b"x" * 125
        floods = [api.threads.submit(flood, frame) for frame in (bad, ping) * 5]
        assert api.create(seed="calm").connect().play_out()["result"]["reason"] == "completed"
        for each in floods:
            each.result()
        eventually(lambda: api.metric("gamenight_slow_readers_total") >= 100)
        assert server.process.poll() is None
