"""These tests run on SQLite and, among the slow ones, again on PostgreSQL."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.harness.api import Api
from tests.harness.databases import Sqlite
from tests.harness.redis_server import RedisServer
from tests.harness.server import Server
from tests.server.players.stores import OPERATOR

KINDS = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]


def new_database(request, tmp_path_factory):
    if request.param == "sqlite":
        return Sqlite(tmp_path_factory.mktemp("database"))
    return request.getfixturevalue("postgres").database()


@pytest.fixture(scope="session", params=KINDS)
def club(request, tmp_path_factory):
    """Two nodes on one Redis and one database."""
    database = new_database(request, tmp_path_factory)
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(tmp_path_factory.mktemp("redis")))
        flags = "--redis-url", redis.url, "--database-url", database.url, "--admin-key", OPERATOR
        nodes = [stack.enter_context(Server(*flags, "--no-rate-limits")) for _ in range(2)]
        yield SimpleNamespace(redis=redis.client, database=database, nodes=nodes)


@pytest.fixture
def api(club):
    with Api(club.nodes[0].url) as api:
        yield api


@pytest.fixture
def other_api(club):
    with Api(club.nodes[1].url) as api:
        yield api


@pytest.fixture(params=KINDS)
def own_database(request, tmp_path_factory):
    return new_database(request, tmp_path_factory)
