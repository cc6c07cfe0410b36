"""Every watcher gets every event once and in order, however it connects and however slowly."""

import socket as sockets

import pytest

from tests.harness.api import refused
from tests.harness.waiting import eventually

LOUD = "🎲" * 500


def chatter(guest, lines, text="hello"):
    socket = guest.connect(after=None)
    for _ in range(lines):
        socket.send(type="chat", text=text)
        socket.next_state()


def test_reconnecting_after_every_step_to_either_node_misses_and_repeats_nothing(api, other_api):
    ada = api.create(seed="tunnel")
    events, place, state = [], {}, {"result": None}
    while not state["result"]:
        socket = ada.via([api, other_api][len(events) % 2]).connect(**place)
        state = socket.until(lambda state: state["prompt"] or state["result"])
        state = state if state["result"] else socket.answer()
        socket.wire.close()
        events, place = events + socket.events, {"after": state["version"], "mark": state["mark"]}
    assert events == ada.history()


def test_a_long_history_comes_in_pages_and_loses_nothing_that_happens_meanwhile(api, other_api):
    ada, _ = api.table(turn_seconds=0)
    chatter(ada, 1100)
    page = ada.get(after=0)
    assert (page["more"], page["events"][-1]["version"], page["version"]) == (True, 500, 1102)
    busy = api.threads.submit(chatter, ada, 200)
    late = [ada.spectator.via(node).connect() for node in (api, other_api)]
    busy.result()
    for socket in late:
        socket.until(lambda state: state["version"] == 1302 and not state.get("more"))
        assert socket.events == ada.history()
        assert ["setup" in state for state in socket.states].count(True) == 1


def test_a_socket_without_after_starts_from_now(api):
    ada, _ = api.table()
    socket = ada.spectator.connect(after=None)
    assert socket.events == []
    ada.answer()
    assert [event["type"] for event in socket.next_state()["events"]] == ["rolled"]


def test_only_the_socket_that_moved_is_acknowledged(api):
    ada, _ = api.table()
    mover, twin = ada.connect(), ada.connect()
    assert mover.answer()["ack"] == 1
    state = twin.next_state()
    assert (state["answered"], "ack" in state, len(mover.states)) == (1, False, 2)


def test_a_pong_follows_whatever_the_socket_lacks(api, other_api):
    ada, grace = api.table()
    socket = grace.via(other_api).connect()
    version = ada.answer()["version"]
    socket.send(type="ping")
    assert [socket.read()["type"], socket.read()["version"]] == ["state", version]


@pytest.mark.parametrize("same_node", [True, False])
def test_a_poll_wakes_for_its_prompt_and_no_sooner(api, other_api, same_node):
    node = api if same_node else other_api
    ada, grace = api.table()
    poll = api.threads.submit(grace.via(node).get, after=0, until="prompt")
    eventually(lambda: node.metric("gamenight_polls"))
    state = ada.get()
    while state["prompt"]:
        assert not poll.done()
        state = ada.answer(state)
    assert (poll.result()["prompt"]["decision"], poll.result()["events"]) == (1, ada.history())


def test_a_poll_ends_when_its_client_hangs_up(api, server):
    ada, _ = api.table()
    with sockets.create_connection(("127.0.0.1", server.port)) as wire:
        wire.sendall(f"GET /v1/matches/{ada.match}?wait=30 HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        eventually(lambda: api.metric("gamenight_polls"))
    eventually(lambda: not api.metric("gamenight_polls"), seconds=20)


def test_leaving_ends_a_seats_sockets_and_polls_on_every_node(api, other_api):
    ada, grace = api.table()
    socket = grace.via(other_api).connect()
    poll = api.threads.submit(grace.via(other_api).get, until="prompt")
    eventually(lambda: other_api.metric("gamenight_polls"))
    grace.post("/leave")
    assert (socket.read()["code"], socket.close_code()) == ("bad_token", 4401)
    with refused("bad_token"):
        poll.result()
    assert ada.get()["seats"][1]["kind"] == "bot"


def stalled_socket(guest):
    wire = sockets.socket()
    wire.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    wire.connect(("127.0.0.1", int(guest.api.url.rpartition(":")[2])))
    socket = guest.dial(sock=wire, max_queue=1, ping_interval=None, close_timeout=0.01)
    socket.send(type="hello", after=0)
    socket.next_state()
    return socket


def test_a_reader_that_stalls_is_closed_and_delays_nobody(start_server):
    api = start_server("--no-rate-limits", "--limit", "stall_seconds=0.5").api
    ada, grace = api.table(turn_seconds=0)
    stalled, listener = stalled_socket(ada.spectator), grace.connect()
    chatter(ada, 300, LOUD)
    listener.until(lambda state: state["version"] == 302)
    eventually(lambda: api.metric("gamenight_slow_readers_total") == 1)
    assert stalled.close_code() in (1013, None)  # it has only a second to get to the close frame
    assert stalled.events == listener.events[: len(stalled.events)] != listener.events


def test_a_reader_that_pauses_is_caught_up_from_the_log(start_server):
    api = start_server("--no-rate-limits", "--limit", "stall_seconds=100").api
    ada, _ = api.table(turn_seconds=0)
    paused = stalled_socket(ada.spectator)
    chatter(ada, 300, LOUD)
    paused.until(lambda state: state["version"] == 302 and not state.get("more"))
    assert paused.events == ada.history()
    assert len(paused.states) < 250, "nothing was held back, so the outbox has no bound"


def test_a_match_that_expires_closes_its_sockets_and_leaves_nothing_behind(start_server, own_redis):
    api = start_server("--keep-seconds", "2").api
    ada = api.create(seats=["open", "open"], public=True)
    assert ada.connect().close_code() == 4404
    eventually(lambda: own_redis.client.dbsize() == 0)
    with refused("not_found"):
        ada.get()
