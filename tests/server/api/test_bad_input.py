"""Bad input gets the protocol's error on either transport, and changes nothing."""

import msgpack
import pytest

from gamenight_server.api.routes import OPERATIONS
from tests.harness.api import refused
from tests.harness.players import sign_up
from tests.harness.tournaments import Event

MOVES = {
    '{"type": "keep", "face": NaN}': "move.face",
    '{"type": "keep", "face": true}': "move.face",
    '{"type": "keep", "face": 99999999999999999999999}': "move.face",
    '{"type": "\\udfff"}': "move.type",
    '{"type": ["roll"]}': "move.type",
    "{}": "move.type",
    '{"type": "roll", "hard": 1}': "move.hard",
    '"roll"': "move",
}


@pytest.mark.parametrize("move", MOVES)
def test_a_misshapen_move_is_named_and_its_decision_stays_open(api, move):
    ada, _ = api.table()
    socket = ada.connect(binary=False)
    with refused("invalid_request", field=MOVES[move]):
        ada.call("POST", "/moves", content=f'{{"decision": 1, "move": {move}}}')
    socket.wire.send(f'{{"type": "move", "decision": 1, "move": {move}}}')
    assert {"field": MOVES[move], "decision": 1}.items() <= socket.read().items()
    assert socket.answer()["version"] == socket.states[0]["version"] + 1


@pytest.mark.parametrize(
    "operation", [each for each in OPERATIONS if each.method == "POST"], ids=lambda each: each.path
)
def test_every_route_refuses_a_bad_body(api, operation):
    ada, event = api.create(seats=["open", "open"]), Event(sign_up(api))
    [entrant] = event.add_guests("Grace")
    path = operation.path.format(
        match=ada.match, game="farkle", tournament=event.id, entrant=entrant
    )
    token = event.organiser.key if "key" in operation.token else ada.token
    headers, before = {"Authorization": f"Bearer {token}"}, event.get()
    for body, code in [
        (b'{"surprise": 1}', "invalid_request"),
        (b"[" * 5000 + b"]" * 5000, "invalid_request"),
        (b'{"name": "Ada",}', "malformed"),
        (b" " * 65_537, "too_large"),
        (iter([b" " * 40_000] * 5), "too_large"),
    ]:
        with refused(code):
            api.call("POST", path, content=body, headers=headers)
    assert ada.get()["version"] == 1
    assert event.get() == before


def test_a_body_of_exactly_the_limit_is_read(api):
    assert api.call("POST", "/v1/matches", content=b'{"game": "farkle"}'.ljust(65_536))["match"]


@pytest.mark.parametrize("header", ["Bearer", "bare-token", "", "Bearer caf\xe9".encode("latin-1")])
def test_a_wrong_kind_of_token_is_refused_and_not_demoted(api, header):
    with refused("bad_token"):
        api.create().spectator.call("GET", headers={"Authorization": header})


def test_a_proxys_password_is_ignored_and_the_token_may_have_a_header_of_its_own(api):
    ada, password = api.create(), {"Authorization": "Basic YTpi"}
    assert ada.spectator.call("GET", headers=password)["seat"] is None
    assert ada.call("GET", headers=password | {"X-Gamenight-Token": ada.token})["seat"] == 0
    with refused("bad_token"):
        ada.call("GET", headers=password | {"X-Gamenight-Token": "wrong"})


@pytest.mark.parametrize(
    ("accept", "answer"),
    [
        ("application/x-msgpack", "application/msgpack"),
        ("application/msgpack, */*;q=0.1", "application/msgpack"),
        ("application/json; q=0.5, application/msgpack", "application/msgpack"),
        ("application/json, application/msgpack;q=0", "application/json"),
        ("application/msgpack ; Q=0.000", "application/json"),
        ("application/msgpack;q=0.2, application/json;q=0.9", "application/json"),
        ("text/html;q=, ;;,", "application/json"),
    ],
)
def test_the_weights_in_accept_count(api, accept, answer):
    assert api.http.get("/healthz", headers={"Accept": accept}).headers["Content-Type"] == answer


@pytest.mark.parametrize(
    "match", ["x", "%7B0%7D", "a%0D%0Ab", "%ff", "00aaaaaaaaaaaaaa", "0" * 4000]
)
def test_any_wrong_id_is_not_found(api, match):
    with refused("not_found"):
        api.call("GET", f"/v1/matches/{match}")


def test_a_wrong_method_is_told_the_right_ones_in_the_encoding_asked_for(api):
    response = api.http.put("/v1/matches", headers={"Accept": "application/x-msgpack"})
    assert msgpack.unpackb(response.content)["code"] == "method_not_allowed"
    assert set(response.headers["Allow"].split(", ")) == {"GET", "HEAD", "POST"}


@pytest.mark.parametrize("first", ['{"type": "ping"}', "{}", "[]", "hello", b"\xc1"])
def test_anything_but_a_hello_is_answered_and_closed(api, first):
    socket = api.create().dial()
    socket.wire.send(first)
    assert (socket.read()["type"], socket.close_code()) == ("error", 4400)


def test_a_spectators_frames_are_refused_and_the_socket_stays_open(api):
    socket = api.create().spectator.connect()
    for frame in [{"type": "move"}, {"type": "chat", "text": "hi"}, {"type": "resume"}]:
        socket.send(**frame)
        assert socket.read()["code"] == "bad_token"
    socket.send(type="hello")
    assert socket.read()["field"] == "type"
    socket.send(type="ping")
    assert socket.read()["type"] == "pong"


@pytest.mark.parametrize("size", [65_537, 300_000])
def test_an_oversize_frame_closes_the_socket(api, size):
    socket = api.create().connect()
    api.threads.submit(socket.wire.send, b"x" * size)
    assert socket.close_code() == 1009


def test_a_wrong_notation_and_json_sent_as_msgpack_are_explained_in_words(api):
    ada = api.create("rummikub")
    with refused("invalid_request", field="move.table.0.0") as caught:
        ada.move(1, {"type": "play", "table": [["red5"]]})
    assert "must be k, b, r or o" in caught.value.error["message"]
    socket = ada.connect()
    socket.wire.send(b'{"type": "ping"}')
    assert "goes in a text frame" in socket.read()["message"]
