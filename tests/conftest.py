"""Real servers on a real Redis, for any test that asks for them."""

import os
import sys
from contextlib import ExitStack

import pytest

from tests.harness.api import Api
from tests.harness.databases import Postgres, Sqlite
from tests.harness.redis_server import RedisServer
from tests.harness.server import Server

# Container images often forbid bytecode files, and uv installs none. Each of the hundreds of
# processes that tests start would then compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# `make test ARGS=...` would hand pytest's flags on to the make commands that tests run.
for inherited in ("MAKEFLAGS", "ARGS"):
    os.environ.pop(inherited, None)


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="session")
def shared_database(tmp_path_factory):
    return Sqlite(tmp_path_factory.mktemp("database"))


@pytest.fixture(scope="session")
def shared_stores(shared_redis, shared_database):
    """The flags of a node on the shared Redis and database."""
    return "--redis-url", shared_redis.url, "--database-url", shared_database.url


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="session")
def server(shared_stores):
    """A node that many tests share. To harm a node or its Redis, use `start_server`."""
    with Server(*shared_stores, "--no-rate-limits") as server:
        yield server


@pytest.fixture(scope="session")
def other_server(shared_stores):
    """A second node on the same Redis and database."""
    with Server(*shared_stores, "--no-rate-limits") as server:
        yield server


@pytest.fixture
def api(server):
    with Api(server.url) as api:
        yield api


@pytest.fixture
def other_api(other_server):
    with Api(other_server.url) as api:
        yield api


@pytest.fixture
def own_redis(tmp_path):
    """A Redis for this test alone."""
    with RedisServer(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture
def start_server(own_redis):
    """Starts a node on `own_redis` with the given flags, and returns it with an `api`."""
    with ExitStack() as stack:

        def start(*flags):
            server = stack.enter_context(Server("--redis-url", own_redis.url, *flags))
            server.api = stack.enter_context(Api(server.url))
            return server

        yield start
