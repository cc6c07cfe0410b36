import pytest

from tests.harness.api import Api


@pytest.fixture(scope="session")
def openapi(server):
    with Api(server.url) as api:
        return api.call("GET", "/openapi.json")


@pytest.fixture(scope="session")
def asyncapi(server):
    with Api(server.url) as api:
        return api.call("GET", "/asyncapi.json")
