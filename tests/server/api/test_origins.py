"""One policy for which sites' pages may call, over REST and sockets alike."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.harness.api import refused

PREFLIGHT = {"Access-Control-Request-Method": "POST"}
ASKED = {"Access-Control-Request-Headers": "authorization, content-type, idempotency-key"}


def test_by_default_any_site_may_call(api):
    origin = {"Origin": "https://anywhere.example"}
    assert api.http.options("/v1/matches", headers=origin | PREFLIGHT | ASKED).is_success
    refusal = api.http.get("/v1/matches/none", headers=origin)
    assert refusal.headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in refusal.headers["Access-Control-Expose-Headers"]


def test_a_list_of_origins_binds_requests_and_sockets(start_server):
    server = start_server("--origin", "HTTPS://Club.example:443/")
    ada = server.api.create()
    for origin in ["https://club.example", server.url, None]:
        assert ada.call("GET", headers={"Origin": origin} if origin else {})["seat"] == 0
        socket = ada.dial(origin=origin)
        socket.send(type="hello")
        assert socket.read()["type"] == "state"
    for origin in ["https://club.example.org", "http://club.example", "null"]:
        with refused("forbidden"):
            ada.call("POST", "/leave", {"Origin": origin})
        with pytest.raises(InvalidStatus, match="403"):
            ada.dial(origin=origin)
    assert ada.get()["status"] == "playing"
