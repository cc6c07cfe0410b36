"""Players, ratings and archives that any release stored still open, and so do this version's."""

import sqlite3
from contextlib import closing

import pytest

from tests.compatibility.snapshots import capture_club, restore_keys, shown_of
from tests.compatibility.test_stored_matches import SNAPSHOTS, STORED, cut_to, opened
from tests.harness.api import refused
from tests.harness.databases import Sqlite
from tests.harness.players import Player, sign_up
from tests.harness.waiting import eventually
from tests.server.players.stores import drop_from_redis

pytestmark = pytest.mark.slow

CLUBS = {release: each["club"] for release, each in SNAPSHOTS.items() if "club" in each}


@pytest.mark.parametrize("release", [*CLUBS, "unreleased"])
def test_a_stored_club_opens_whole_and_goes_on(release, tmp_path, own_redis, start_server):
    club, database = CLUBS.get(release) or capture_club(), Sqlite(tmp_path)
    with closing(sqlite3.connect(database.path)) as connection:
        connection.executescript(club["database"])
    restore_keys(own_redis.client, club["keys"])
    api = start_server("--database-url", database.url).api
    ada, grace = (Player(api, **each) for each in club["players"])
    assert cut_to(club["shown"], shown_of(ada)) == club["shown"]
    assert api.call("POST", "/v1/recover", json={"recovery": ada.recovery})["player"] == ada.id
    with refused("name_taken"):
        sign_up(api, ada.name.upper())

    (invitation,) = grace.me()["invitations"]
    grace.join(invitation["match"]).post("/resign")
    ada.history(len(club["shown"]["history"]) + 1)
    assert ada.ratings()["farkle", 2]["matches"] == 2


def test_finished_matches_that_a_release_left_in_redis_are_taken_in(
    tmp_path, own_redis, start_server
):
    for snapshot in SNAPSHOTS.values():
        restore_keys(own_redis.client, snapshot["keys"])
    finished = [stored for (*_, status), stored in STORED.items() if status == "finished"]
    api = start_server("--database-url", Sqlite(tmp_path).url).api
    eventually(lambda: api.metric("gamenight_archived_total") == len(finished))
    for stored in finished:
        drop_from_redis(own_redis.client, stored.ticket["match"])
        assert cut_to(stored.record, opened(api, stored).get("/record")) == stored.record
