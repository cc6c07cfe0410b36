"""Seats change hands in play, and the record says truly who did what."""

import pytest

from gamenight_cli.records.checking import check_record
from gamenight_cli.records.errors import Wrong
from gamenight_protocol.messages import Record
from gamenight_protocol.reading import read
from gamenight_server.store import keys
from tests.harness.api import Guest, refused
from tests.harness.waiting import eventually

ADA = {"kind": "player", "name": "Ada"}
SHORT = {"options": {"target": 1000}, "turn_seconds": 0}


def take_turn(guest):
    state = guest.get(until="prompt")
    while state["prompt"]:
        state = guest.answer(state)


def test_a_player_moves_to_another_device_with_their_rights_and_their_last_move(api, other_api):
    ada, grace = api.table(turn_seconds=0)
    phone, onlooker = ada.connect(), grace.connect()
    ada.move(1, {"type": "roll"})
    invite = ada.post("/invite", seat=0)
    laptop = other_api.guest(ada.spectator.via(other_api).post("/join", key=invite["key"]))

    assert phone.close_code() == 4401
    onlooker.until(lambda state: state["events"][-1]["type"] == "moved_device")
    assert laptop.move(1, {"type": "roll"})["ack"] == 1
    state = laptop.post("/pause")
    assert (state["seats"][0], state["host"], state["paused"]) == (ADA, 0, True)
    with refused("forbidden", field="key"):
        ada.spectator.post("/join", key=invite["key"])


def test_a_substitute_plays_on_and_each_move_is_credited_to_who_made_it(api):
    ada, grace = api.table("farkle", options={"target": 20_000}, turn_seconds=0, seed="evening")
    take_turn(ada)
    take_turn(grace)
    graces = grace.get()["answered"]
    grace.post("/leave")
    left = ada.get()["version"]
    take_turn(ada)
    ada.get(until="prompt")
    edsger = ada.invite("Edsger", key=ada.post("/invite", seat=1)["key"])
    state = edsger.get()
    take_turn(ada)
    take_turn(edsger)
    result = ada.post("/resign")["result"]

    assert (result["winners"], result["forfeits"], result["reason"]) == ([1], [0], "abandoned")
    record = ada.get("/record")
    assert record["seats"][1]["earlier"] == [
        {"name": "Grace", "until": left},
        {"name": "Finch", "until": state["version"], "bot": "normal"},
    ]
    by = [move["by"] for move in record["moves"] if move["seat"] == 1]
    bots, edsgers = state["answered"] - graces, len(by) - state["answered"]
    assert min(graces, bots, edsgers) > 0
    assert by == ["player"] * graces + ["bot"] * bots + ["player"] * edsgers
    assert len(edsger.get("/review")["decisions"]) == edsgers
    check_record(read(record, Record))
    with pytest.raises(Wrong, match="winners"):
        check_record(read(record | {"result": result | {"winners": [0]}}, Record))


def test_whoever_resigns_still_reads_chats_and_reviews_and_forfeits_with_leavers(api):
    ada, grace, edsger = api.table("farkle", 3, **SHORT)
    ada.answer()
    state = ada.post("/resign")
    assert (state["seats"][0]["kind"], state["prompt"], state["host"]) == ("bot", None, 1)
    assert ada.post("/chat", text="Good luck")["seat"] == 0
    with refused("not_your_turn"):
        ada.move(2, {"type": "bank"})
    edsger.post("/leave")
    result = grace.play_out()["result"]
    assert (result["reason"], result["forfeits"]) == ("completed", [0, 2])
    assert len(ada.get("/review")["decisions"]) == 1
    assert api.guest(ada.post("/rematch")).get()["seats"][0] == ADA


def test_a_seatless_host_gives_a_dead_phones_reserved_seat_a_new_key(api):
    body = {"game": "heckmeck", "seats": ["reserved", "bot"], "turn_seconds": 1, "away_after": 1}
    ticket = api.call("POST", "/v1/matches", json=body)
    host = api.guest(ticket)
    dead = host.invite(**ticket["invites"][0])
    eventually(lambda: host.get()["seats"][0]["kind"] == "away")
    host.post("/pause")
    spare = api.guest(host.spectator.post("/join", **host.post("/invite", seat=0)))
    state = spare.get()
    assert (state["seats"][0], state["host"]) == ({"kind": "player", "name": "Grace"}, None)
    assert state["prompt"]
    with refused("bad_token"):
        dead.get()


def test_a_table_leaves_the_lobby_with_its_last_player_and_returns_with_the_next(start_server):
    api = start_server().api
    ada = api.create(seats=["open"] * 3, public=True, title="Tuesday <club>", fill_after_seconds=99)

    def lobby():
        return [entry["title"] for entry in api.call("GET", "/v1/matches")["matches"]]

    state = ada.get()
    assert (lobby(), round(state["fills_at"] - state["time"], -1)) == (["Tuesday <club>"], 100)
    ada.post("/leave")
    assert lobby() == []
    grace = ada.invite()
    assert lobby() == ["Tuesday <club>"]
    assert grace.post("/start")["host"] == grace.seat


@pytest.mark.parametrize("name", [" ", "\u200b\u200d", "\x07", "\u3164", "\ufe0f\u2800", None])
def test_a_name_must_show_something(api, name):
    with refused("invalid_request", field="name"):
        api.create(seats=["open", "open"]).invite(name)


def test_no_bot_has_a_persons_name(api):
    finch = api.create(seats=["open", "bot", "open", "open"], name="finch ")
    finch.invite("Heron", seat=2)
    finch.post("/start")
    finch.post("/leave")
    seats = finch.spectator.get()["seats"]
    bots = {seat["name"] for seat in seats if seat["kind"] == "bot"}
    assert (len(bots), bots & {"Finch", "Heron"}) == (3, set())


def test_quick_matches_keep_to_their_pool_and_have_no_host(api):
    def sit(pool):
        body = {"game": "farkle", "name": "Ada", "size": 13, "pool": pool}
        return api.guest(api.call("POST", "/v1/quickmatch", json=body))

    first, other, second = map(sit, ["class {7}", "class 8", "class {7}"])
    assert first.match == second.match != other.match
    assert sit("").match == sit(None).match not in (first.match, other.match)
    assert first.get()["host"] is None


def test_an_idle_match_is_kept_long_and_stays_in_its_creators_share(start_server, own_redis):
    api = start_server("--keep-seconds", 1, "--keep-unfinished-seconds", 200).api
    redis = own_redis.client
    ada = api.create()
    state = ada.answer()
    assert state["expires"] - state["time"] == pytest.approx(200, abs=1)
    due = keys.due(keys.partition_of(ada.match))
    first = redis.zscore(due, ada.match)
    eventually(lambda: redis.zscore(due, ada.match) > first + 2.5)
    assert ada.get()["expires"] == state["expires"]
    assert 0 <= redis.pexpiretime(keys.head(ada.match)) / 1000 - state["expires"] <= 1
    api.create(seats=["open", "open"])  # which settles the account
    assert sum(map(int, redis.hvals(keys.share("127.0.0.1")[1]))) > 3 * 3000


def test_a_host_who_starts_a_rematch_without_sitting_down_is_told_that_it_started(api):
    ada, grace = api.table()
    ada.post("/resign")
    follow_up = api.guest(grace.post("/rematch")).match
    state = Guest(api, follow_up, token=ada.token).post("/start")
    assert (state["status"], state["seat"], state["host"]) == ("playing", None, 1)
