"""No connection can hold a place, or memory, for nothing."""

import re
import socket
from contextlib import ExitStack, suppress

import pytest

from tests.harness.api import Api, refused
from tests.harness.server import Server
from tests.harness.waiting import PATIENCE, eventually


@pytest.fixture(scope="module")
def server(shared_redis):
    limits = "request_seconds=1 hello_seconds=1 body_bytes=1000 nesting=4"
    with Server("--redis-url", shared_redis.url, "--limit", limits) as server:
        yield server


def answer_to(server, data):
    """All that the server says before it hangs up."""
    answer = b""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as wire:
        with suppress(ConnectionError):
            wire.sendall(data)
        with suppress(ConnectionError):
            while chunk := wire.recv(4096):
                answer += chunk
    return answer


def test_a_request_that_is_never_finished_is_hung_up_on(server, api):
    unfinished = [
        b"",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\n",
        b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\nGET /hea",
        b"POST /v1/matches HTTP/1.1\r\nHost: x\r\nContent-Length: 50\r\n\r\n{",
    ]
    silent, headers, second, body = api.threads.map(answer_to, [server] * 4, unfinished)
    assert (silent, headers, second.count(b"200 OK")) == (b"", b"", 1)
    assert b"took over 1 s" in body


def test_a_long_poll_may_outlast_the_time_for_sending_it(api):
    assert api.create(seats=["open", "open"]).get(wait=2.5)["status"] == "waiting"


def test_endless_headers_are_refused(server):
    assert b"headers may have" in answer_to(server, b"GET / HTTP/1.1\r\nA: " + b"a" * 40_000)


def test_a_socket_that_says_no_hello_is_told_so_and_closed(api):
    silent = api.create().dial()
    assert "within 1 s" in silent.read()["message"]
    assert silent.close_code() == 4400


def test_size_and_nesting_follow_their_settings(api):
    with refused("too_large"):
        api.create(seed="x" * 1000)
    with refused("invalid_request", field="options.teams.0.0"):
        api.create("farkle", options={"teams": [[[0]]]})
    frames = api.create().connect()
    frames.wire.send(b"x" * 1001)
    assert frames.close_code() == 1009


def test_a_message_in_endless_empty_fragments_is_refused(api):
    frames = api.create().connect()
    empty = b"\x80\x00\x00\x00\x00"  # no payload, and a mask
    frames.wire.socket.sendall(b"\x02" + empty + (b"\x00" + empty) * 2000)
    assert frames.close_code() == 1009


def refused_socket(guest):
    crowded = guest.dial()
    with suppress(Exception):  # it may be closed before it can say anything
        crowded.send(type="hello")
    assert crowded.read()["retry_after"] > 0
    return crowded.close_code()


def test_a_crowd_of_spectators_is_limited_but_cannot_lock_a_player_out(start_server):
    ada, _ = start_server("--limit", "watchers_per_match=2").api.table()
    crowd = [ada.spectator.connect(), ada.spectator.connect()]
    assert refused_socket(ada.spectator) == 4429
    with refused("rate_limited"):
        ada.spectator.get(wait=30)
    ada.connect().answer()
    assert [watcher.next_state()["version"] for watcher in crowd] == [3, 3]


@pytest.mark.parametrize(
    ("limit", "code", "close_code"),
    [("watchers_per_address", "rate_limited", 4429), ("watchers_per_node", "unavailable", 4503)],
)
def test_sockets_and_polls_share_their_places(start_server, limit, code, close_code):
    server = start_server("--limit", f"{limit}=2")
    api = server.api.enter_context(Api(server.url))
    ada, grace = api.table()
    first = ada.connect()
    poll = api.threads.submit(grace.get, until="prompt")
    eventually(lambda: api.metric("gamenight_polls"))
    assert refused_socket(ada) == close_code
    with refused(code):
        ada.get(wait=30)
    state = ada.answer(until="prompt")  # a move is never refused for want of a place to wait in
    while state["prompt"]:
        state = ada.answer(state)
    assert poll.result()["prompt"]
    first.wire.close()
    eventually(lambda: not api.metric("gamenight_sockets"))
    assert ada.connect().state["seat"] == 0


@pytest.mark.parametrize("framing", [b"Content-Length: 18", b"Transfer-Encoding: chunked"])
def test_an_offer_of_http2_is_declined_and_costs_neither_the_body_nor_the_next_request(
    server, framing
):
    body = b'{"game": "farkle"}'
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk"
    content = body if b"Length" in framing else b"12\r\n%s\r\n0\r\n\r\n" % body
    create = b"POST /v1/matches HTTP/1.1\r\nHost: x\r\n%s\r\n%s\r\n\r\n%s" % (
        offer,
        framing,
        content,
    )
    answer = answer_to(server, create + b"HEAD /healthz HTTP/1.1\r\nConnection: close\r\n\r\n")
    assert re.findall(rb"HTTP/1.1 (\d+)", answer) == [b"201", b"200"]


def test_requests_sent_far_ahead_of_their_answers_are_not_all_queued(server):
    ahead = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
    last = b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n"
    assert answer_to(server, ahead * 20 + last).count(b"200 OK") == 21
    assert b"too many requests came at once" in answer_to(server, ahead * 100 + last)


def test_an_address_holds_only_so_many_connections_and_a_socket_is_not_one(start_server):
    server = start_server("--limit", "connections_per_address=3")
    ada = server.api.create()
    sockets = [ada.connect() for _ in range(4)]
    with ExitStack() as idle:
        for _ in range(2):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert b"429 Too Many" in answer_to(server, b"")
        assert sockets[0].answer()["ack"] == 1
    eventually(lambda: b"200 OK" in answer_to(server, b"GET /healthz HTTP/1.0\r\n\r\n"))
