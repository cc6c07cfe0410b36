"""Migrations, and what a server makes of its database as it starts."""

import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from gamenight_server.database.database import Database
from gamenight_server.database.schema import REVISION, metadata
from gamenight_server.hosting import databases
from gamenight_server.settings import CannotStart
from tests.harness.api import Api
from tests.harness.databases import Sqlite
from tests.harness.players import sign_up
from tests.harness.server import GAMENIGHT, Server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path):
    if request.param == "sqlite":
        return Sqlite(tmp_path)
    return request.getfixturevalue("postgres").database()


def test_the_migrations_give_the_schema_that_the_queries_use(database):
    async def differences():
        opened = Database(database.url)
        try:
            return await opened.read(
                lambda it: compare_metadata(MigrationContext.configure(it), metadata)
            )
        finally:
            await opened.close()

    assert asyncio.run(differences()) == []


@pytest.mark.slow
def test_nodes_that_start_at_once_all_get_the_schema(database, shared_redis):
    def start(_):
        with Server("--redis-url", shared_redis.url, "--database-url", database.url) as server:
            return server.logs

    with ThreadPoolExecutor(4) as threads:
        logs = [line for lines in threads.map(start, range(4)) for line in lines]
    assert [line for line in logs if line["level"] == "error"] == []
    assert database.rows("SELECT version_num FROM alembic_version") == [(REVISION,)]


def test_a_newer_schema_is_refused_untouched(database):
    databases.prepare(database.url)
    database.rows("UPDATE alembic_version SET version_num = '99'")
    database.rows("UPDATE duties SET due = 7")
    with pytest.raises(CannotStart, match=r"schema 99.*upgrade gamenight"):
        databases.prepare(database.url)
    assert database.rows("SELECT DISTINCT version_num, due FROM alembic_version, duties") == [
        ("99", 7)
    ]


@pytest.mark.parametrize(
    "url", ["mysql://ada:sesame@127.0.0.1/x", "postgres://ada:sesame@127.0.0.1:x/"]
)
def test_a_url_that_cannot_be_read_is_refused_without_its_password(url):
    with pytest.raises(CannotStart, match="--database-url can't be read") as caught:
        databases.prepare(url)
    assert "sesame" not in str(caught.value)


@pytest.mark.slow
def test_a_database_that_postgresql_does_not_have_is_named(postgres):
    with pytest.raises(CannotStart, match="does not exist"):
        databases.prepare(postgres.database().url + "_misspelt")


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / databases.FILE).write_bytes(b"Not SQLite" * 100)
    with pytest.raises(CannotStart, match=r"gamenight\.sqlite: file is not a database"):
        databases.own_database(tmp_path, salvage=False)
    assert (tmp_path / databases.FILE).read_bytes() == b"Not SQLite" * 100


@pytest.mark.slow
def test_the_data_folder_keeps_players_and_misses_its_database(tmp_path):
    folder = tmp_path / "a folder, 100% odd?"
    with Server("--data-dir", folder, "--workers", 2) as server, Api(server.url) as api:
        ada = sign_up(api)
        server.stop()
        server.start()
        assert ada.get(ada.path)["player"] == ada.id
    for file in folder.glob(f"{databases.FILE}*"):
        file.unlink()
    command = [GAMENIGHT, "serve", "--port", "0", "--data-dir", folder]
    refusal = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert refusal.returncode == 1
    assert "--salvage" in refusal.stderr
