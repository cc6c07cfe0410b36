"""Backing up and restoring, with the very commands that docs/deploying.md gives."""

import os
import shutil

import pytest

from loadtest.programs import installed
from tests.chaos.clients import bearing
from tests.docs.pages import blocks
from tests.faults.players import insisting, make_moves, recorded_moves, table_of_two
from tests.harness.api import Api
from tests.harness.databases import Sqlite
from tests.harness.players import sign_up
from tests.harness.programs import output_of
from tests.harness.redis_server import redis_program
from tests.harness.server import Server
from tests.harness.waiting import eventually
from tests.server.players.stores import OPERATOR, as_operator

pytestmark = pytest.mark.slow

LINES = [line for block in blocks("docs/deploying.md", "sh") for line in block.splitlines()]


def run_as_documented(words, redis, database_url="", programs=""):
    """The manual's one line with these words, in the folder of both stores."""
    (line,) = (each for each in LINES if words in each)
    client = redis_program().with_name(redis_program().name.replace("server", "cli"))
    variables = {
        "PATH": f"{programs}:{os.environ['PATH']}",
        "GAMENIGHT_REDIS_URL": redis.url,
        "GAMENIGHT_DATABASE_URL": database_url,
    }
    line = line.replace("redis-cli", str(client))
    output_of("sh", "-c", line, cwd=redis.folder, env=os.environ | variables)


def back_up(redis):
    redis.client.config_set("repl-diskless-sync-delay", 0)
    run_as_documented("--rdb", redis)


def restore(redis):
    redis.kill()
    run_as_documented("mv appendonlydir", redis)
    run_as_documented("cp backup.rdb", redis)
    redis.start()


def is_refused(player):
    return player.api.http.get("/v1/me", headers=bearing(player.key)).status_code == 401


def test_a_snapshot_of_a_running_redis_restores_and_clients_are_told(own_redis, start_server):
    players = table_of_two(start_server())
    made = make_moves(players, 5)
    kept = players[0].history()
    back_up(own_redis)
    make_moves(players, 2)
    socket = players[0].connect()

    restore(own_redis)
    assert socket.until(lambda state: state.get("reset"))["events"] == kept
    made += make_moves(players, 3)

    own_redis.kill()  # what was restored must now be as durable as the rest
    own_redis.start()
    assert insisting(lambda: recorded_moves(players)) == made


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_stores_that_are_restored_to_different_times_come_to_agree(
    kind, request, own_redis, start_server
):
    if kind == "sqlite":
        database, programs = Sqlite(own_redis.folder), installed("sqlite", "bin")
        saving, restoring = ".backup", ".restore"
    else:
        postgres = request.getfixturevalue("postgres")
        database, programs = postgres.database(), postgres.programs
        saving, restoring = "pg_dump", "pg_restore"
    node = start_server("--database-url", database.url, "--admin-key", OPERATOR)

    def lose_one(count):
        ada.create(rated=True).post("/resign")
        return ada.history(count), ada.ratings()

    ada = sign_up(node.api)
    phone, tablet, ended_between = ada.link(), ada.link("Tablet"), ada.create(rated=True)
    _, phones, tablets = (each["device"] for each in ada.get("/v1/me/devices")["devices"])
    back_up(own_redis)
    ada.call("DELETE", f"/v1/me/devices/{phones}")
    ended_between.post("/resign")
    ada.history(1)
    backed_up = lose_one(2)
    run_as_documented(saving, own_redis, database.url, programs)
    latest, latecomer = lose_one(3), sign_up(node.api)
    for banned in (True, False, True):
        as_operator(node.api, ada.name, "ban", banned=banned)

    node.stop()
    run_as_documented(restoring, own_redis, database.url, programs)
    node.start()
    eventually(lambda: node.api.metric("gamenight_archived_total"))
    eventually(lambda: node.api.http.get("/v1/me", headers=bearing(ada.key)).is_success)
    assert (ada.history(3), ada.ratings()) == latest
    assert is_refused(latecomer)
    ada.call("DELETE", f"/v1/me/devices/{tablets}")
    assert is_refused(tablet)

    node.stop()
    run_as_documented(restoring, own_redis, database.url, programs)
    restore(own_redis)
    node.start()
    eventually(lambda: ended_between.get()["result"])
    assert is_refused(phone)
    assert (ada.history(2), ada.ratings()) == backed_up
    assert ada.me()["matches"] == []
    assert lose_one(3)[1] == latest[1]


def test_a_copy_of_the_data_folder_is_a_backup(tmp_path):
    with Server("--data-dir", tmp_path / "data") as server, Api(server.url) as api:
        ada = api.create()
        ada.answer(until="prompt")
        history, grace = ada.history(), sign_up(api)
        grace.create(rated=True).post("/resign")
        past = grace.history(1)
    shutil.copytree(tmp_path / "data", tmp_path / "backup")
    shutil.rmtree(tmp_path / "data")
    with Server("--data-dir", tmp_path / "backup") as server, Api(server.url) as api:
        assert (ada.via(api).history(), grace.via(api).history(1)) == (history, past)
        assert ada.via(api).play_out()["result"]["reason"] == "completed"
