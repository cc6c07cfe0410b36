"""Other people's clients, with their own habits: these two offer `Upgrade: h2c` with a body."""

import json
from pathlib import Path

import pytest

from loadtest.programs import installed
from tests.harness.programs import output_of

pytestmark = [pytest.mark.slow, pytest.mark.timeout(500)]  # the first run installs them


def java(url, body, *token):
    program = installed("openjdk=21", "lib/jvm/bin/java")
    return output_of(program, Path(__file__).with_name("Post.java"), url, body, *token)


def curl(url, body, *token):
    login = ["--oauth2-bearer", *token] if token else []
    program = installed("curl", "bin/curl")
    return output_of(program, "-sS", "--http2", "--json", body, *login, url)


@pytest.mark.parametrize("client", [java, curl])
def test_a_client_that_offers_http_2_creates_joins_and_moves(api, client):
    def post(path, body, *token):
        answer = json.loads(client(f"{api.url}/v1/matches{path}", json.dumps(body), *token))
        assert answer.get("type") != "error", answer
        return answer

    match = post("", {"game": "heckmeck", "seats": ["open", "bot"], "seed": ""})["match"]
    ticket = post(f"/{match}/join", {"name": "Ada", "key": ""})
    state = api.guest(ticket).get(until="prompt")
    assert not state["setup"]["seeded"]
    move = {"decision": 1, "move": state["prompt"]["moves"][0], "mark": ""}
    assert post(f"/{match}/moves", move, ticket["token"])["ack"] == 1
