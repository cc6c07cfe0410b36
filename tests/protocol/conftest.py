"""The Python client, on a link to the shared server that fails on request."""

import pytest

from gamenight_protocol import Client
from tests.harness.proxy import Proxy


@pytest.fixture
def link(server):
    with Proxy(server.port) as proxy:
        yield proxy
        assert not proxy.traps


@pytest.fixture
async def client(link):
    async with Client(f"127.0.0.1:{link.port}/", timeout=2) as client:
        yield client
