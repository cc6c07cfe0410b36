"""No address can take the store, or the way to it, from the others."""

import asyncio
import socket
from contextlib import ExitStack

import pytest

from tests.harness.api import refused
from tests.harness.waiting import PATIENCE, eventually
from tests.server.api.limits.test_rates import at
from tests.server.live.test_delivery import LOUD, chatter

pytestmark = pytest.mark.slow

FREE_TO_TALK = "chats_per_minute=1e6,frames_per_second=1e6,requests_per_second=1e6"
ENDLESS = {"options": {"bust": "return"}, "turn_seconds": 0}


@pytest.fixture
def start(start_server):
    def start(limits="", *flags):
        limited = ("--limit", f"{FREE_TO_TALK},{limits}", "--trusted-proxy", "127.0.0.1")
        return start_server(*limited, *flags)

    return start


def talk_until_refused(guest):
    with refused("rate_limited") as refusal:
        for _ in range(2000):
            guest.post("/chat", text=LOUD)
    return refusal.value.error


def test_an_address_stores_only_its_share_on_all_nodes_and_still_plays(start, own_redis):
    own_redis.client.config_set("maxmemory", "8mb")
    first, second = start(), start()
    noisy, calm = at(first, "192.0.2.1"), at(first, "192.0.2.2")
    ada, _ = noisy.table()
    assert "0.4 MiB" in talk_until_refused(ada)["message"]

    assert 0.04 < own_redis.client.memory_usage(log_of(ada, own_redis), 0) / (8 << 20) < 0.07
    for elsewhere in (noisy, at(second, "192.0.2.1")):
        with refused("rate_limited"):
            elsewhere.create()
    assert ada.answer()["ack"] == 1
    assert calm.create().post("/chat", text="room for me")


def log_of(guest, redis):
    (key,) = redis.client.keys(f"*:log:{guest.match}")
    return key


def test_the_share_comes_back_as_matches_expire(start):
    server = start("store_percent_per_address=0.002", "--keep-seconds", 3)
    talk_until_refused(server.api.create())
    eventually(lambda: server.api.http.post("/v1/matches", json={"game": "farkle"}).is_success)


def test_an_address_that_plays_far_past_its_share_is_stopped_and_its_bots_rest(start, own_redis):
    server = start("store_percent_per_address=0.001")  # about 10 KiB
    noisy, calm = at(server, "192.0.2.1"), at(server, "192.0.2.2")
    bots = noisy.create("farkle", ["bot"] * 16, options={"target": 20_000}, bot_delay_ms=5)
    players = noisy.table(**ENDLESS)

    def play_on():
        player = players[players[0].get()["turn"]]
        prompt = player.get()["prompt"]
        player.move(prompt["decision"], prompt["moves"][0])

    with refused("rate_limited"):
        eventually(play_on)

    def due_in():
        (due,) = [at for key in own_redis.client.keys("*:due") if (at := zscore(key, bots.match))]
        return due - own_redis.client.time()[0]

    zscore = own_redis.client.zscore
    eventually(lambda: due_in() > 30)
    assert bots.get()["status"] == "playing"
    assert calm.create().answer()["ack"] == 1


def test_in_a_crowded_store_chat_and_seats_wait_even_in_a_finished_match(start, own_redis):
    api = start().api
    (ada, _), waiting = api.table(), api.create(seats=["open", "open"])
    finished = api.create(seats=["open", "open"])
    finished.post("/abort")
    own_redis.client.config_set("maxmemory", 20 << 20)
    while own_redis.client.info("memory")["used_memory"] < 17 << 20:
        own_redis.client.rpush("ballast", bytes(100_000))

    for guest in (ada, finished):
        with refused("unavailable", retry_after=30):
            guest.post("/chat", text="hello")
    with refused("unavailable", retry_after=30):
        waiting.invite()
    assert ada.answer()["ack"] == 1


async def statuses_of(server, paths, address):
    async def status(path):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        head = f"GET {path} HTTP/1.1\r\nX-Forwarded-For: {address}\r\nConnection: close\r\n\r\n"
        writer.write(head.encode())
        answer = await reader.read()
        writer.close()
        return int(answer.split()[1])

    return await asyncio.gather(*map(status, paths))


def test_hundreds_of_long_reads_at_once_are_served_in_turn_while_others_play(start):
    server = start()
    api = server.api
    long = api.create(seats=["open", "open"])
    chatter(long, 600)
    long.post("/abort")
    for _ in range(25):
        api.create(seats=["open", "open"], public=True)
    path = f"/v1/matches/{long.match}"
    paths = ["/v1/matches", f"{path}?after=0", f"{path}/record"] * 200
    ada = api.create()

    flood = api.threads.submit(asyncio.run, statuses_of(server, paths, "192.0.2.1"))
    assert ada.play_out()["result"]["reason"] == "completed"
    assert len(long.history()) == 602
    assert set(flood.result()) == {200}
    assert "lost Redis" not in server.output


def test_long_reads_past_the_limit_are_refused(start):
    server = start("reads_per_address=5")
    statuses = asyncio.run(statuses_of(server, ["/v1/matches"] * 100, "192.0.2.1"))
    assert set(statuses) == {200, 429}


def test_answers_that_are_never_read_are_held_only_up_to_a_limit(start):
    server = start("unread_mb_per_address=0.5")
    ada = server.api.create(seats=["open", "open"])
    chatter(ada, 200, LOUD)
    page = f"/v1/matches/{ada.match}?after=0"

    def status_for(address):
        return server.api.http.get(page, headers={"X-Forwarded-For": address}).status_code

    with ExitStack() as stack:
        for _ in range(8):
            wire = stack.enter_context(socket.socket())
            wire.settimeout(PATIENCE)
            wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            wire.connect(("127.0.0.1", server.port))
            wire.sendall(f"GET {page} HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n".encode())
            wire.recv(1)
        assert (status_for("192.0.2.1"), status_for("192.0.2.2")) == (429, 200)
    eventually(lambda: status_for("192.0.2.1") == 200)


def test_repeating_a_move_is_no_way_round_the_limit_on_unread_answers(start):
    server = start("unread_mb_per_address=0.5")
    ada, _ = server.api.table(turn_seconds=0)
    chatter(ada, 200, LOUD)
    ada.move(1, {"type": "roll"})
    body = '{"decision": 1, "move": {"type": "roll"}}'
    request = (
        f"POST /v1/matches/{ada.match}/moves?after=0 HTTP/1.1\r\n"
        f"Authorization: Bearer {ada.token}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    )
    with ExitStack() as stack:
        for _ in range(8):
            wire = stack.enter_context(socket.socket())
            wire.settimeout(PATIENCE)
            wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            wire.connect(("127.0.0.1", server.port))
            wire.sendall(request.encode())
            wire.recv(1)
        with refused("unavailable"):  # any other refusal would say that the move wasn't saved
            ada.move(1, {"type": "roll"}, after=0)
        assert ada.move(1, {"type": "roll"})["ack"] == 1
