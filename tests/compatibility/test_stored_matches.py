"""Matches and records that any release stored still open, whole, and play on."""

import json
import subprocess
from types import SimpleNamespace

import pytest

from gamenight_games import GAMES
from tests.compatibility.snapshots import FOLDER, load, restore_keys, shown_to
from tests.harness.redis_server import RedisServer
from tests.harness.server import GAMENIGHT, Server

SNAPSHOTS = {path.name.removesuffix(".msgpack.xz"): load(path) for path in FOLDER.glob("*.xz")}
STORED = {
    (release, match["player"]["game"], match["player"]["status"]): SimpleNamespace(**match)
    for release, snapshot in sorted(SNAPSHOTS.items())
    for match in snapshot["matches"]
}


def each_match(status):
    found = {f"{key[0]}-{key[1]}": match for key, match in STORED.items() if key[2] == status}
    return pytest.mark.parametrize("stored", found.values(), ids=found)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("stored")) as redis:
        for snapshot in SNAPSHOTS.values():
            restore_keys(redis.client, snapshot["keys"])
        with Server("--redis-url", redis.url, "--no-rate-limits") as server:
            yield server


def cut_to(then, now):
    """`now` without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: cut_to(then[name], now[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(cut_to, then, now))
    return now


def opened(api, stored):
    ada = api.guest(stored.ticket)
    assert cut_to(stored.player, shown_to(ada)) == stored.player
    assert cut_to(stored.spectator, shown_to(ada.spectator)) == stored.spectator
    return ada


def assert_verifies(record):
    done = subprocess.run(
        [GAMENIGHT, "verify", "-"], input=json.dumps(record), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def test_every_game_has_been_stored_in_every_status():
    statuses = ("waiting", "playing", "finished")
    assert {key[1:] for key in STORED} == {(game, status) for game in GAMES for status in statuses}


@each_match("waiting")
def test_a_waiting_match_is_listed_and_honours_its_invitation_and_its_host(api, stored):
    ada = opened(api, stored)
    lobby = api.call("GET", "/v1/matches", params={"status": "waiting", "limit": 100})
    assert ada.match in [entry["match"] for entry in lobby["matches"]]
    assert ada.invite(key=stored.key).seat == 1
    if ada.get()["status"] == "waiting":
        ada.post("/start")
    assert ada.answer()["ack"] == 1


@each_match("playing")
def test_a_match_in_play_knows_its_last_move_and_plays_to_a_record_that_verifies(api, stored):
    ada = opened(api, stored)
    repeat = ada.move(**stored.last)
    assert (repeat["ack"], repeat["mark"]) == (stored.last["decision"], stored.player["mark"])
    assert ada.play_out()["result"]["reason"] == "completed"
    assert_verifies(ada.get("/record"))


@each_match("finished")
def test_a_completed_match_has_places_wherever_its_result_is_shown(api, stored):
    ada = api.guest(stored.ticket)
    result, record = ada.get()["result"], ada.get("/record")
    assert len(result["places"]) == len(result["scores"])
    for guest in (ada, ada.spectator):
        assert [each["result"] for each in guest.history() if "result" in each] == [result]
    assert record["result"] == result
    assert_verifies(record)


@each_match("finished")
def test_a_finished_match_has_its_record_its_replay_and_a_rematch(api, stored):
    ada = opened(api, stored)
    assert cut_to(stored.record, ada.get("/record")) == stored.record
    assert_verifies(stored.record)
    (end,) = ada.get("/replay", after=stored.player["version"] - 1)["moments"]
    assert cut_to(stored.player["view"], end["view"]) == stored.player["view"]
    assert api.guest(ada.post("/rematch")).get(until="prompt")["prompt"]
