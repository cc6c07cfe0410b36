"""The database fails, or a node dies while archiving, and nothing is lost or doubled."""

import asyncio
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import asyncpg
import psutil
import pytest

from gamenight_server.database.connecting import PATIENCE as DATABASE_PATIENCE
from gamenight_server.hosting import databases
from gamenight_server.players import ratings
from gamenight_server.store import keys
from tests.chaos import planted
from tests.faults.players import insisting
from tests.harness.api import Api, refused
from tests.harness.databases import Postgres, Sqlite
from tests.harness.players import sign_up
from tests.harness.server import Server
from tests.harness.waiting import PATIENCE, eventually
from tests.server.players.stores import drop_from_redis, is_held

pytestmark = pytest.mark.slow

FARKLE = ("farkle", 2)


@pytest.fixture(scope="module")
def postgres():
    """One that these tests may harm."""
    with Postgres() as postgres:
        yield postgres


@contextmanager
def locked(database, node):
    with closing(sqlite3.connect(database.path, PATIENCE, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(database, node):
    """None of the node's files may grow past the present size of SQLite's log."""
    process = psutil.Process(node.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    size = database.path.with_name(f"{database.path.name}-wal").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (size, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


def finish_two_and_outwait_their_expiry(api, ada, redis):
    """A rated match and a guest's. Gives each with its history."""
    finished = ada.create(rated=True), api.create(turn_seconds=600)
    for seated in finished:
        seated.connect().answer()
        seated.post("/resign")
    never_archived = api.create("farkle", ["bot:easy"] * 2, options={"target": 500})
    eventually(lambda: not redis.exists(keys.head(never_archived.match)))
    return [(seated, seated.history()) for seated in finished]


def assert_archived_once(finished, ada, database, redis):
    for seated, history in finished:
        drop_from_redis(redis, seated.match)
        assert insisting(seated.history) == history
    filed = database.rows("SELECT id FROM matches")
    assert sorted(filed) == sorted((seated.match,) for seated, _ in finished)
    before = [ratings.first(*FARKLE), ratings.anchors(*FARKLE)["easy"]]
    own, due = ada.ratings()[FARKLE], ratings.rate("farkle", before, [2, 1], ())[0]
    assert (own["matches"], own["rating"]) == (1, due.rating)


@pytest.mark.parametrize("outage", [Postgres.killed, Postgres.frozen])
def test_play_goes_on_without_postgresql(postgres, own_redis, start_server, outage):
    database, redis = postgres.database(), own_redis.client
    flags = "--database-url", database.url, "--keep-seconds", 1
    first = start_server(*flags)
    ada = sign_up(first.api)
    with outage(postgres):
        sign_up_refused = first.api.threads.submit(sign_up, first.api)
        second = start_server(*flags)  # which has never seen her key
        finished = finish_two_and_outwait_their_expiry(first.api, ada.via(second.api), redis)
        assert ada.follow().until()["matches"] == []
        assert ada.post("/v1/quickmatch", game="farkle", rated=True)["seat"] == 0
        assert first.api.call("GET", "/readyz")
        with refused("unavailable"):
            sign_up_refused.result()
        with refused("unavailable"):
            ada.ratings()
        for _ in range(3):
            with refused("unavailable", retry_after=2) as refusal:
                ada.ratings()
            assert refusal.value.response.elapsed.total_seconds() < DATABASE_PATIENCE
    assert_archived_once(finished, ada.via(second.api), database, redis)
    assert insisting(lambda: sign_up(first.api))
    assert first.api.metric("gamenight_database_failures_total")


@pytest.mark.parametrize("outage", [locked, full])
def test_while_sqlite_cannot_be_written_it_is_still_read(tmp_path, own_redis, start_server, outage):
    database, redis = Sqlite(tmp_path), own_redis.client
    node = start_server("--database-url", database.url, "--keep-seconds", 1)
    ada = sign_up(node.api)
    with outage(database, node):
        finished = finish_two_and_outwait_their_expiry(node.api, ada, redis)
        for _ in range(2):
            with refused("unavailable"):
                sign_up(node.api)
            assert ada.ratings() == {}
    assert_archived_once(finished, ada, database, redis)
    said = [line["message"] for line in node.logs if "database" in line["message"]]
    assert said == ["the database has failed", "the database is back"]


def test_a_postgresql_that_is_stopping_keeps_no_node_from_starting(postgres, caplog):
    url = postgres.database().url

    def is_refused_and_goes_on():
        databases.prepare(url)
        return any("shutting down" in getattr(each, "cause", "") for each in caplog.records)

    with asyncio.Runner() as runner:
        connection = runner.run(asyncpg.connect(url))
        postgres.process.terminate()  # it waits for that connection, and refuses others
        eventually(is_refused_and_goes_on)
        runner.run(connection.close())
    postgres.process.wait(PATIENCE)
    postgres.start()


def test_a_node_stops_cleanly_while_postgresql_is_frozen(postgres, start_server):
    node = start_server("--database-url", postgres.database().url)
    players = list(node.api.threads.map(sign_up, [node.api] * 8))  # which leaves idle connections
    with postgres.frozen():
        players[0].create(rated=True).post("/resign")
        assert node.stop() == 0


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_nodes_that_die_at_each_step_of_archiving_leave_it_done_once(
    kind, tmp_path, postgres, own_redis, start_server
):
    database = Sqlite(tmp_path) if kind == "sqlite" else postgres.database()
    flags, redis = ("--redis-url", own_redis.url, "--database-url", database.url), own_redis.client

    def stage():
        counts = (
            database.rows(f"SELECT count(*) FROM {it}")[0][0] for it in ("matches", "ratings")
        )
        return (*counts, is_held(redis, seated.match))

    command = planted.command(planted.dies_before_filing)
    with Server(*flags, command=command) as node, Api(node.url) as api:
        ada = sign_up(api)
        seated = ada.create(rated=True)
        api.threads.submit(seated.post, "/resign")
        assert node.process.wait(PATIENCE) == -signal.SIGKILL
    assert stage() == (0, 0, True)
    for fault, filed in ((planted.dies_while_filing, 0), (planted.dies_after_filing, 1)):
        command = [*planted.command(fault), "--port", "0", *flags]
        done = subprocess.run(command, capture_output=True, timeout=3 * PATIENCE)
        assert (done.returncode, stage()) == (-signal.SIGKILL, (filed, filed, True))
    api = start_server("--database-url", database.url).api
    seated = seated.via(api)
    assert_archived_once([(seated, seated.history())], ada.via(api), database, redis)
