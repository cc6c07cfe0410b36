"""Under a path and behind a password, with the manual's lines for nginx."""

import re
from urllib.parse import urljoin

import httpx2
import pytest

from gamenight_protocol.client import Client
from gamenight_protocol.errors import ApiError
from tests.cli.records.records import verify
from tests.deploy.nginx import LOGIN, PASSWORD, USER, under_a_path_with_a_password

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def url(server):
    with under_a_path_with_a_password(server) as url:
        yield url


@pytest.fixture
def http():
    with httpx2.Client(auth=(USER, PASSWORD), follow_redirects=True, timeout=60) as http:
        yield http


@pytest.mark.parametrize("path", ["/docs", "/docs/"])
def test_the_references_links_stay_under_the_path(url, http, path):
    page = http.get(url + path)
    links = [urljoin(str(page.url), each) for each in re.findall('<a href="([^#].*?)"', page.text)]
    assert links == [f"{url}/openapi.json", f"{url}/asyncapi.json"]
    assert all(http.get(link).is_success for link in links)


def test_the_openapi_document_leads_to_the_routes_and_metrics_stay_hidden(url, http):
    (server,) = http.get(f"{url}/openapi.json").json()["servers"]
    base = urljoin(f"{url}/openapi.json", server["url"]).rstrip("/")
    assert http.get(f"{base}/v1/games").json()["games"]
    assert http.get(f"{url}/metrics").status_code == 404
    assert http.get(url).url == f"{url}/"


async def test_the_python_client_plays_and_verify_checks_the_record(url):
    with_login = url.replace("://", f"://{LOGIN}")
    async with Client(with_login) as client:
        match = await client.create("heckmeck", name="Ada", bot_delay_ms=0)
        async with match.connect() as socket:
            state = await socket.receive()
            await socket.move(state, state.prompt.moves[0])
        await match.leave()  # which needs the token, over REST
    run = verify(f"{with_login}/v1/matches/{match.id}")
    assert (run.exit_code, "abandoned" in run.stdout) == (0, True), run.output


async def test_a_wrong_password_is_explained_and_never_shown(url):
    wrong = url.replace("://", f"://{USER}:hunter2@")
    async with Client(wrong) as client:
        with pytest.raises(ApiError, match="HTTP 401: if it wants a password"):
            await client.games()
    run = verify(f"{wrong}/v1/matches/any")
    assert (run.exit_code, "HTTP 401" in run.output, "hunter2" in run.output) == (2, True, False)
