"""What an operator sees: metrics and logs."""

import json
import logging

import pytest

from gamenight_server.hosting.logs import JsonFormatter
from tests.harness.api import refused
from tests.harness.waiting import eventually


def test_metrics_count_what_happened_and_logs_hold_no_secret(start_server):
    server = start_server()
    api = server.api
    ada = api.create(seed="a secret seed")
    with refused("illegal_move"):
        ada.move(1, {"type": "stop"})
    socket = ada.connect()
    socket.play_out()
    moves = ada.get("/record")["moves"]
    bot_moves = sum(move["seat"] == 1 for move in moves)
    assert api.metric("gamenight_moves_total") == len(moves)
    assert api.metric("gamenight_commit_seconds_count") == 1 + len(moves)
    assert api.metric("gamenight_bot_seconds_count", game="heckmeck") == bot_moves
    assert api.metric("gamenight_lateness_seconds_count") == bot_moves
    assert api.metric("gamenight_refusals_total", code="illegal_move") == 1
    assert api.metric("gamenight_matches_total") == api.metric("gamenight_sockets") == 1
    assert api.metric("gamenight_conflicts_total") == 0
    server.stop()
    assert ada.token not in server.output
    assert "a secret seed" not in server.output


def test_a_commit_from_a_stale_cache_counts_as_a_conflict(api, other_api):
    ada, _ = api.table()
    ada.via(other_api).post("/chat", text="first")
    before = api.metric("gamenight_conflicts_total")
    assert ada.post("/chat", text="second")["version"] == 4
    assert api.metric("gamenight_conflicts_total") > before


def test_requests_are_timed_by_route_without_a_polls_wait(api):
    def read():
        labels = {"method": "GET", "route": "/v1/matches/{match}"}
        series = (("count", "200"), ("count", "404"), ("sum", "200"))
        return [api.metric(f"gamenight_request_seconds_{n}", status=s, **labels) for n, s in series]

    ada, before = api.create(seats=["open", "open"]), read()
    ada.get(wait=1)
    with refused("not_found"):
        api.call("GET", "/v1/matches/nowhere")
    found, missed, seconds = (now - then for now, then in zip(read(), before, strict=True))
    assert (found, missed) == (1, 1)
    assert 0 < seconds < 1


@pytest.mark.slow
def test_each_match_in_play_is_counted_by_one_node_until_it_ends(start_server):
    first, second = start_server().api, start_server().api

    def live():
        return [node.metric("gamenight_live_matches", game="farkle") for node in (first, second)]

    first.create("farkle", ["open", "open"])
    (ada, _), (grace, _) = first.table("farkle"), first.table("farkle")
    eventually(lambda: live() == [2, 0])
    ada.via(second).post("/chat", text="over here")
    grace.post("/resign")
    eventually(lambda: live() == [0, 1])


def test_no_text_can_forge_a_line_of_the_log():
    forged = '\n{"level": "error"}\r\u2028\x1b[2J'
    record = logging.makeLogRecord({"msg": "from %s", "args": (forged,), "detail": forged})
    line = JsonFormatter().format(record)
    assert line.isprintable()
    assert (json.loads(line)["message"], json.loads(line)["detail"]) == (f"from {forged}", forged)
