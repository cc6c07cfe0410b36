"""A load test's matches keep to themselves, and the operator's key lifts its limits alone."""

import time

import pytest

from gamenight_protocol.admin import LOAD_TEST_HEADER, NO_KEY
from tests.harness.api import Api, refused
from tests.harness.redis_server import RedisServer
from tests.harness.server import Server
from tests.server.api.limits.test_rates import OPENING, exhaust

KEY = "7f3a9c41e0b85d26c7194fa0b3e6d852"
TIGHT = """requests_per_second=3 frames_per_second=1 matches_per_minute=10 advice_per_minute=1
    joins_per_minute=1 watchers_per_address=2 store_percent_per_address=0.005
    bot_only_moves_per_second=0.01"""


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    flags = "--admin-key", KEY, "--trusted-proxy", "127.0.0.1", "--limit", TIGHT
    with (
        RedisServer(tmp_path_factory.mktemp("redis")) as redis,
        Server("--redis-url", redis.url, *flags) as node,
    ):
        yield node
        assert KEY not in node.output


def at(node, address, key=None):
    marked = {LOAD_TEST_HEADER: key} if key else {}
    return Api(node.url, headers={"X-Forwarded-For": address, **marked})


def test_the_key_lifts_the_limits_for_its_own_requests_and_sockets_alone(node):
    with at(node, "192.0.2.1", KEY) as tester, at(node, "192.0.2.1") as person:
        tables = [tester.table(size=3) for _ in range(20)]
        for _ in range(3):
            tester.call("POST", "/v1/games/farkle/advice", json={"view": OPENING})
            socket = tables[0][0].dial(additional_headers={LOAD_TEST_HEADER: KEY})
            socket.send(type="hello")
            socket.next_state()
        for _ in range(40):
            socket.send(type="ping")
            assert socket.read()["type"] == "pong"
        assert tester.create(seats=["bot:easy"] * 2).get(until="prompt")["result"]
        exhaust(person.create)

        operator = {"Authorization": f"Bearer {KEY}"}
        tester.call("POST", "/v1/admin/block", json={"address": "203.0.113.9"}, headers=operator)
        query = {"creator": "192.0.2.1"}
        page = tester.call("GET", "/v1/admin/matches", params=query, headers=operator)
        assert {each["creator"] for each in page["matches"]} <= {"192.0.2.1"}
        socket.send(type="ping")
        assert socket.read()["type"] == "pong"


def test_a_tests_connections_take_no_place_of_their_address(start_server):
    server = start_server("--admin-key", KEY, "--limit", "connections_per_address=2")
    for _ in range(4):
        tester = server.api.enter_context(Api(server.url, headers={LOAD_TEST_HEADER: KEY}))
        assert tester.call("GET", "/healthz")
    assert server.api.call("GET", "/healthz")


def test_a_wrong_key_is_a_guess(node, server):
    with at(node, "192.0.2.2", KEY[::-1]) as guesser, at(node, "192.0.2.2", KEY) as lucky:
        for _ in range(10):
            with refused("bad_token"):
                guesser.call("GET", "/healthz")
        with refused("rate_limited"):
            lucky.call("GET", "/healthz")
    with at(server, "192.0.2.2", KEY) as keyless, refused("bad_token"):
        keyless.call("GET", "/healthz")


def test_without_the_key_a_test_has_the_usual_limits(node):
    with at(node, "192.0.2.3", NO_KEY) as tester:
        exhaust(tester.create)


@pytest.mark.parametrize("key", [KEY, NO_KEY])
def test_a_tests_matches_meet_no_people_and_soon_expire(node, key):
    address = f"198.51.100.{len(key)}"
    with at(node, address, key) as tester, at(node, address) as person:
        asking = {"game": "heckmeck", "name": "Ada", "pool": address}
        first, stranger, second = (
            each.call("POST", "/v1/quickmatch", json=asking) for each in (tester, person, tester)
        )
        assert first["match"] == second["match"] != stranger["match"]

        ada = tester.create(public=True)
        assert person.call("GET", "/v1/matches")["matches"] == []
        in_play = ada.answer(ada.get(until="prompt"))
        assert 6 < (in_play["expires"] - time.time()) / 86400 < 8
        assert ada.post("/resign")["expires"] < time.time() + 600
