"""A real connection's opening, closing and order, seen by a client with no library."""

import json

import pytest

from tests.harness.waiting import eventually
from tests.server.api.socket.raw import (
    CLOSE,
    CONTINUATION,
    PING,
    PONG,
    TEXT,
    dialled,
    frame,
    goodbye,
    read_frame,
)

HELLO = frame(TEXT, b'{"type": "hello"}')


def say(**message):
    return frame(TEXT, json.dumps(message).encode())


def message_in(file):
    opcode, payload = read_frame(file)
    assert opcode == TEXT, payload
    return json.loads(payload)


def test_the_handshake_answers_the_key_and_takes_up_no_extension(server, api):
    offer = {"Sec_WebSocket_Extensions": "permessage-deflate", "Cookie": "c" * 30_000}
    with dialled(server, api.create().match, HELLO, **offer) as (_, file, head):
        assert head.startswith("HTTP/1.1 101")
        assert "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=" in head  # the example in section 1.3
        assert "extensions" not in head.lower()
        assert message_in(file)["type"] == "state"


@pytest.mark.parametrize("wrong", [{"Sec-WebSocket-Version": 8}, {"Sec-WebSocket-Key": "é"}])
def test_a_wrong_handshake_is_told_the_version_that_is_spoken(server, api, wrong):
    with dialled(server, api.create().match, **wrong) as (_, _, head):
        assert head.startswith("HTTP/1.1 400")
        assert "Sec-WebSocket-Version: 13" in head


def test_an_upgrade_of_another_route_gets_that_routes_answer(server):
    with dialled(server, "no/such") as (_, _, head):
        assert head.startswith("HTTP/1.1 404")


def test_frames_sent_all_at_once_are_answered_one_by_one_in_order(server, api):
    ada, _ = api.table()
    chats = [say(type="chat", text=f"line {number}") for number in range(100)]
    move = say(type="move", decision=1, move={"type": "roll"})
    frames = [
        say(type="hello", token=ada.token),
        *chats,
        move,
        move,
        say(type="x"),
        say(type="ping"),
    ]
    with dialled(server, ada.match, b"".join(frames)) as (_, file, _):
        _, *lines, moved, repeated, error, pong = (message_in(file) for _ in frames)
    assert [state["events"][0]["text"] for state in lines] == [f"line {n}" for n in range(100)]
    assert (moved["ack"], repeated["ack"], repeated["events"]) == (1, 1, [])
    assert (error["code"], pong["version"]) == ("invalid_request", moved["version"])


def test_a_ping_is_answered_in_the_middle_of_a_character(server, api):
    ada, _ = api.table()
    text = '{"type": "chat", "text": "🎲"}'.encode()
    with dialled(server, ada.match, say(type="hello", token=ada.token)) as (wire, file, _):
        message_in(file)
        wire.sendall(frame(TEXT, text[:-4], fin=False) + frame(PING, b"there?"))
        assert read_frame(file) == (PONG, b"there?")
        wire.sendall(frame(CONTINUATION, text[-4:]))
        assert message_in(file)["events"][0]["text"] == "🎲"


@pytest.mark.parametrize(
    ("last", "code"), [(goodbye(1000), 1000), (frame(TEXT, b"\xff"), 1007), (frame(7), 1002)]
)
def test_the_server_answers_a_goodbye_or_a_breach_and_hangs_up_first(server, api, last, code):
    with dialled(server, api.create().match, HELLO) as (wire, file, _):
        message_in(file)
        wire.sendall(last)
        opcode, payload = read_frame(file)
        assert (opcode, int.from_bytes(payload[:2]), read_frame(file)) == (CLOSE, code, None)


def test_a_move_sent_with_a_goodbye_is_still_made(server, api):
    ada, _ = api.table()
    with dialled(server, ada.match, say(type="hello", token=ada.token)) as (wire, file, _):
        message_in(file)
        wire.sendall(say(type="move", decision=1, move={"type": "roll"}) + goodbye(1001))
        eventually(lambda: ada.get()["answered"] == 1)


def test_a_client_that_never_says_goodbye_is_cut_off_and_holds_no_place(start_server):
    server = start_server()
    with dialled(server, "00aaaaaaaaaaaaaa", HELLO) as (_, file, _):
        assert message_in(file)["code"] == "not_found"
        assert read_frame(file) == (CLOSE, (4404).to_bytes(2) + b"not_found")
        eventually(lambda: not server.api.metric("gamenight_sockets"))


def test_a_flood_of_pings_is_read_slowly_and_holds_nobody_up(start_server):
    server = start_server("--limit", "requests_per_second=50")
    ada, _ = server.api.table()
    calm = ada.connect()
    with dialled(server, ada.match, HELLO) as (wire, file, _):
        message_in(file)
        wire.sendall(frame(PING) * 5000)
        assert [read_frame(file) for _ in range(500)] == [(PONG, b"")] * 500
        version = calm.answer()["version"]
        answered = 500
        while (answer := read_frame(file))[0] == PONG:
            answered += 1
    assert json.loads(answer[1])["version"] == version
    assert answered < 5000
