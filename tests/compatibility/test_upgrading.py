"""The last release itself, beside this one and before it."""

import pytest

from gamenight_games import GAMES
from loadtest.release import released_command
from tests.compatibility.test_stored_matches import assert_verifies, cut_to
from tests.harness.api import Api, refused
from tests.harness.databases import Sqlite
from tests.harness.matches import short_match
from tests.harness.server import Server
from tests.harness.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


def released(*flags):
    return Server(*flags, command=(released_command(), "serve"))


def test_a_data_folder_of_the_release_opens_and_every_game_plays_on(tmp_path):
    with released("--data-dir", tmp_path) as old, Api(old.url) as api:
        guests = [short_match(api, game) for game in GAMES]
        for guest in guests:
            guest.answer(guest.get(until="prompt"), until="prompt")
        before = [guest.history() for guest in guests]
    with Server("--data-dir", tmp_path) as new, Api(new.url) as api:
        for guest, events in zip((guest.via(api) for guest in guests), before, strict=True):
            assert guest.history() == events
            assert guest.play_out()["result"]["reason"] == "completed"
            assert_verifies(guest.get("/record"))


def test_a_finished_match_in_a_data_folder_of_the_release_is_archived(tmp_path, start_server):
    folder = tmp_path / "data"
    with released("--data-dir", folder) as old, Api(old.url) as api:
        ada = short_match(api, "farkle")
        ada.play_out()
        events, record = ada.history(), ada.get("/record")
    with Server("--data-dir", folder) as new, Api(new.url) as api:
        eventually(lambda: api.metric("gamenight_archived_total"))
    ada = ada.via(start_server("--database-url", Sqlite(folder).url).api)  # on an empty Redis
    assert cut_to([events, record], [ada.history(), ada.get("/record")]) == [events, record]
    assert_verifies(ada.get("/record"))


def test_in_a_rolling_upgrade_an_old_node_refuses_a_converted_match_and_leaves_it_be(
    start_server, own_redis
):
    new = start_server().api
    with released("--redis-url", own_redis.url) as node, Api(node.url) as old:
        untouched = old.create(public=True)
        ada, _ = old.table(public=True, turn_seconds=0)
        ada.answer()  # so that the old node has it in its cache
        watcher = ada.spectator.via(new).connect()
        state = ada.via(new).answer()
        stored = {key: own_redis.client.dump(key) for key in own_redis.client.keys(f"*{ada.match}")}

        for ask in (ada.get, lambda: ada.answer(state), lambda: ada.post("/chat", text="hi")):
            with refused("unavailable") as refusal:
                ask()
            assert "format 2" in refusal.value.error["message"]
        assert [each["match"] for each in old.call("GET", "/v1/matches")["matches"]] == [
            untouched.match
        ]
        assert stored == {key: own_redis.client.dump(key) for key in stored}

        # A match that only the old node changes can be followed on the new one.
        follower = untouched.spectator.via(new).connect()
        version = untouched.answer()["version"]
        follower.until(lambda seen: seen["version"] == version)

    assert len(new.call("GET", "/v1/matches")["matches"]) == 2
    version = ada.via(new).answer(state)["version"]
    watcher.until(lambda seen: seen["version"] == version)
    assert watcher.events == ada.via(new).history()
