"""The operator's routes."""

import pytest
from websockets.exceptions import InvalidStatus

from gamenight_protocol.errors import InvalidRequest
from gamenight_server.api.admin_key import read_key
from gamenight_server.api.gate import read_network
from gamenight_server.api.routes import admin
from gamenight_server.store.orders import REFRESH_SECONDS
from tests.harness.api import Api, refused
from tests.harness.databases import Sqlite
from tests.harness.players import sign_up
from tests.harness.redis_server import RedisServer
from tests.harness.server import Server
from tests.harness.waiting import eventually
from tests.server.reference import test_documents as documents
from tests.server.reference.schemas import Schemas

KEY = "7f3a9c41e0b85d26c7194fa0b3e6d852"
FLAGS = "--trusted-proxy", "127.0.0.1", "--no-rate-limits"
OPENING = {"center": list(range(21, 37)), "stacks": [[], []], "kept": [], "rolled": []}


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="module")
def node(redis, tmp_path_factory):
    database = Sqlite(tmp_path_factory.mktemp("database"))
    stores = "--redis-url", redis.url, "--database-url", database.url
    with Server(*stores, "--admin-key", KEY, *FLAGS) as node:
        yield node
        assert KEY not in node.output


@pytest.fixture(scope="module")
def keyless(redis):
    with Server("--redis-url", redis.url, *FLAGS) as node:
        yield node


@pytest.fixture
def operator(node):
    with Api(node.url, headers={"Authorization": f"Bearer {KEY}"}) as api:
        yield api


@pytest.fixture
def at(operator):
    def connect(node, address):
        return operator.enter_context(Api(node.url, headers={"X-Forwarded-For": address}))

    return connect


def order(operator, route, **body):
    return operator.call("POST", f"/v1/admin/{route}", json=body)


def survey(operator, **query):
    found = {}
    while True:
        page = operator.call("GET", "/v1/admin/matches", params=query)
        found |= {each["match"]: each for each in page["matches"]}
        if not page["cursor"]:
            return found
        query["cursor"] = page["cursor"]


def logged(node, **fields):
    return any(fields.items() <= line.items() for line in node.logs)


@pytest.mark.parametrize("operation", admin.operations, ids=lambda each: each.path)
def test_a_route_needs_the_key_and_is_not_there_without_one(operation, node, keyless, at):
    address = f"198.51.100.{admin.operations.index(operation)}"
    stranger = at(node, address)
    host = stranger.create()
    request = operation.method, operation.path.format(match=host.match, name="Ada")
    for headers in ({}, {"Authorization": f"Bearer {host.token}"}):
        with refused("bad_token"):
            stranger.call(*request, headers=headers, content="{not even JSON")
    with refused("not_found"):
        at(keyless, address).call(*request, headers={"Authorization": f"Bearer {KEY}"})


def test_guesses_are_limited_and_the_operator_is_not(node, operator, at):
    def status(api, key):
        return api.http.get("/v1/admin/orders", headers={"X-Gamenight-Token": key}).status_code

    assert {status(operator, KEY) for _ in range(30)} == {200}
    guesser = at(node, "192.0.2.66")
    assert {status(guesser, KEY[:-1] + "x") for _ in range(10)} == {401}
    assert 429 in [status(guesser, KEY[:-1] + "x") for _ in range(5)]
    assert status(guesser, KEY) == 429
    assert status(operator, KEY) == 200
    assert logged(node, level="warning", address="192.0.2.66")
    assert KEY[:-1] not in node.output


@pytest.mark.parametrize(
    "key", ["hunter2", " " * 40, "a" * 40, "password" * 4 + "1", "0123456789" * 4, "é" + KEY]
)
def test_a_weak_key_is_refused(key):
    with pytest.raises(ValueError, match="openssl rand"):
        read_key(key)


def test_all_matches_are_listed_with_their_creators(node, redis, operator, at):
    redis.client.mset({f"another program's {number}": 1 for number in range(3000)})
    unlisted = [at(node, "203.0.113.5").create().match for _ in range(5)]
    public = at(node, "2001:db8:5::9").create(seats=["open", "open"], name="STRAẞE", public=True)
    found = survey(operator)
    assert {(found[each]["creator"], found[each]["public"]) for each in unlisted} == {
        ("203.0.113.5", False)
    }
    assert survey(operator, creator="203.0.113.0/24").keys() == set(unlisted)
    assert survey(operator, creator="203.0.113.5", status="waiting") == {}
    assert list(survey(operator, creator="2001:db8:5::1", name="strasse")) == [public.match]
    assert logged(node, action="list", address="127.0.0.1")
    for cursor in ("64-0", "0-" + "9" * 20, "0-1 COUNT"):
        with refused("invalid_request", field="cursor"):
            survey(operator, cursor=cursor)


@pytest.mark.parametrize("status", ["waiting", "playing", "finished"])
def test_a_closed_match_ends_and_leaves_the_lobby(status, node, keyless, redis, operator, at):
    api = at(keyless, "203.0.113.9")
    seats = ["open", "open" if status == "waiting" else "bot"]
    rude = api.create("farkle", seats, name="Rude", public=True, options={"target": 500})
    result = rude.play_out()["result"] if status == "finished" else None
    socket = rude.connect()
    assert rude.match in api.http.get("/v1/matches").text

    closed = order(operator, f"matches/{rude.match}/close")
    assert (closed["status"], closed["public"]) == ("finished", False)
    assert order(operator, f"matches/{rude.match}/close") == closed
    ending = socket.until(lambda state: state["result"])["result"]
    assert ending == result if result else ending["reason"] == "abandoned"
    assert rude.get("/record")["result"] == ending
    rude.post("/rematch")
    assert "Rude" not in api.http.get("/v1/matches").text
    assert not any(redis.client.zscore(key, rude.match) for key in redis.client.keys("*:lobby:*"))
    assert logged(node, action="close", match=rude.match, creator="203.0.113.9")


def test_a_block_holds_on_every_node_and_closes_open_sockets(node, keyless, redis, operator, at):
    pest, neighbour = at(keyless, "192.0.2.7"), at(keyless, "192.0.3.7")
    ada = pest.create()
    sockets = [
        ada.dial(additional_headers={"X-Forwarded-For": each})
        for each in ("192.0.2.7", "192.0.3.7")
    ]
    for socket in sockets:
        socket.send(type="hello", token=ada.token)
        socket.next_state()

    order(operator, "block", address="192.0.2.0/24", note="floods")
    with refused("forbidden"):
        at(node, "192.0.2.7").create()
    assert sockets[0].close_code() == 4403
    assert sockets[1].answer()["ack"] == 1
    with refused("forbidden"):
        ada.get()
    with pytest.raises(InvalidStatus, match="403"):
        ada.dial(additional_headers={"X-Forwarded-For": "192.0.2.7"})
    assert pest.call("GET", "/readyz")
    assert neighbour.create()
    with Server("--redis-url", redis.url, *FLAGS) as newcomer, refused("forbidden"):
        at(newcomer, "::ffff:192.0.2.200").create()

    with refused("invalid_request") as refusal:
        order(operator, "unblock", address="192.0.2.7")
    assert "192.0.2.0/24" in refusal.value.error["message"]
    assert order(operator, "unblock", address="192.0.2.0/24")["blocks"] == []
    eventually(lambda: pest.http.get("/v1/games").is_success)
    assert logged(node, action="block", network="192.0.2.0/24", note="floods")
    assert logged(node, action="unblock", network="192.0.2.0/24")


def test_an_operator_cannot_lock_themselves_out(operator):
    order(operator, "block", address="127.0.0.1")
    with refused("forbidden"):
        operator.call("GET", "/v1/games")
    order(operator, "unblock", address="127.0.0.1")
    assert operator.call("GET", "/v1/games")


@pytest.mark.parametrize(
    ("text", "network"),
    [
        (" 192.0.2.7\n", "192.0.2.7/32"),
        ("192.0.2.7:5000", "192.0.2.7/32"),
        ("::ffff:192.0.2.7", "192.0.2.7/32"),
        ("192.0.2.0/255.255.255.0", "192.0.2.0/24"),
        ("[2001:DB8::1]:5000", "2001:db8::/64"),
        ("2001:db8::1/64", "2001:db8::/64"),
        ("2001:db8::/48", "2001:db8::/48"),
        ("::1", "::/64"),
    ],
)
def test_a_network_is_read_as_people_write_it(text, network):
    assert str(read_network(text, "address")) == network


@pytest.mark.parametrize("text", ["", "example.org", "192.0.2", "192.0.2.7/2", "192.0.2.0/33"])
def test_what_is_no_network_or_may_be_a_slip_is_refused(text):
    with pytest.raises(InvalidRequest):
        read_network(text, "address")


def test_advice_on_positions_can_be_switched_off_while_hints_stay(node, keyless, operator, at):
    api = at(keyless, "203.0.113.1")

    def status():
        return api.http.post("/v1/games/heckmeck/advice", json={"view": OPENING}).status_code

    assert order(operator, "advice", enabled=False)["advice"] is False
    eventually(lambda: status() == 403, REFRESH_SECONDS / 2)
    assert api.create().get("/hint")["moves"]
    order(operator, "advice", enabled=True)
    eventually(lambda: status() == 200, REFRESH_SECONDS / 2)  # so not by the slow refresh
    assert logged(node, action="advice", enabled=False)


def test_the_specs_describe_the_routes_truly(node, operator, at):
    spec = operator.call("GET", "/openapi.json")
    documents.test_every_reference_leads_somewhere(spec)
    documents.test_every_schema_and_field_is_described(spec)
    documents.test_every_message_has_an_example_that_fits_its_schema(spec)
    documents.test_the_reference_needs_no_other_host_and_its_links_hold(operator, spec)
    match = operator.http.post("/v1/matches", json={"game": "farkle"}).json()["match"]
    name = sign_up(at(node, "192.0.2.80"), "Ada").name
    bodies = {
        "ban": {"banned": False},
        "rename": {"name": "Grace"},
        "block": {"address": "::2"},
        "unblock": {"address": "::2"},
        "advice": {"enabled": True},
    }
    for each in admin.operations:
        body = bodies.get(each.path.rpartition("/")[2])
        answer = operator.call(each.method, each.path.format(match=match, name=name), json=body)
        described = spec["paths"][each.path][each.method.lower()]
        assert described["security"] == [{"operator": []}]
        schema = described["responses"]["200"]["content"]["application/json"]["schema"]
        Schemas(spec).check(schema, answer)
