"""The nodes behind nginx, with the configuration that ships."""

import httpx2
import pytest

from tests.deploy.nginx import Nginx
from tests.faults.club import assert_players_are_served
from tests.harness.api import Api, refused
from tests.harness.databases import Sqlite
from tests.harness.players import sign_up
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


def test_nginx_hides_metrics_counts_real_addresses_and_refuses_in_the_apis_form(
    start_server, tmp_path
):
    node = start_server("--trusted-proxy", "127.0.0.1", "--limit", "matches_per_minute=2")
    with Nginx(tmp_path / "nginx", node.port, node.port) as nginx, Api(nginx.url) as api:
        assert api.create().connect().answer()["ack"] == 1
        with refused("not_found"):
            api.call("GET", "/metrics")
        with refused("too_large"):
            api.call("POST", "/v1/matches", content=bytes(200_000))
        with refused("rate_limited"):
            for number in range(5):
                claim = {"X-Forwarded-For": f"192.0.2.{number}"}
                api.call("POST", "/v1/matches", json={"game": "farkle"}, headers=claim)
        node.stop()
        with refused("unavailable", retry_after=1):
            api.call("GET", "/v1/games")


def test_nginx_passes_what_players_need_and_a_broken_export_stays_broken(start_server, tmp_path):
    database = Sqlite(tmp_path)
    node = start_server("--database-url", database.url)
    with Nginx(tmp_path / "nginx", node.port, node.port) as nginx, Api(nginx.url) as api:
        assert_players_are_served(api, api)
        ada = sign_up(api, "Zoë 100%?")
        for count in (1, 2):
            ada.create(rated=True).post("/resign")
            ada.history(count)
        export = api.http.get(f"{ada.path}/records")
        assert (export.headers["Transfer-Encoding"], export.text.count("\n")) == ("chunked", 2)

        # Reading the older one now fails, once the newer has been sent.
        database.rows("ALTER TABLE states RENAME TO kept")
        failing = "CASE match WHEN (SELECT max(match) - 1 FROM kept) THEN json('?') ELSE state END"
        database.rows(f"CREATE VIEW states AS SELECT match, {failing} AS state FROM kept")
        with pytest.raises(httpx2.RemoteProtocolError):
            api.http.get(f"{ada.path}/records")


def test_a_node_that_is_told_to_stop_is_not_ready_and_serves_on_until_it_has_drained(start_server):
    node = start_server("--drain-seconds", 3)
    socket = node.api.create().connect()
    node.process.terminate()
    eventually(lambda: node.api.http.get("/readyz").status_code == 503)
    assert socket.answer()["ack"] == 1
    assert socket.close_code() == 1012
    assert node.process.wait(10) == 0
