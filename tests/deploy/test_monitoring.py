"""Each alert rings for its fault, and every query asks for series that a server really gives."""

import json
import os
import re
import shutil
import subprocess
from contextlib import suppress

import httpx2
import pytest
import yaml

from loadtest.programs import installed
from loadtest.servers import ROOT
from tests.docs.pages import blocks
from tests.harness.api import Api, refused
from tests.harness.programs import output_of
from tests.harness.redis_server import free_port
from tests.harness.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow

ALERTS = ROOT / "deploy" / "monitoring" / "alerts.yaml"
RULES = yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]
PANELS = json.loads(ALERTS.with_name("dashboard.json").read_text())["panels"]
NODE = 'job="gamenight",instance="node1"'


def timing(name, quick):
    """A hundred samples a minute, of which `quick` take under 5 ms and the rest over 2.5 s."""
    counts = {"0.005": quick, "2.5": quick, "5.0": 100, "+Inf": 100}
    bucket = f"gamenight_{name}_seconds_bucket"
    return {f'{bucket}{{{NODE},le="{bound}"}}': f"0+{n}x30" for bound, n in counts.items()}


SOUND = {
    f"up{{{NODE}}}": "1x30",
    f'gamenight_refusals_total{{{NODE},code="unavailable"}}': "0+1x30",
    f'gamenight_refusals_total{{{NODE},code="illegal_move"}}': "0+600x30",
    f'gamenight_bot_fallbacks_total{{{NODE},cause="overran"}}': "0x15 1x15",
    f"gamenight_database_failures_total{{{NODE}}}": "0x15 4x15",
    f"process_open_fds{{{NODE}}}": "500x30",
    f"process_max_fds{{{NODE}}}": "1000x30",
    **timing("loop_lag", 100),
    **timing("commit", 100),
    **timing("lateness", 100),
}
FAULTS = {
    "GamenightNodeDown": {f"up{{{NODE}}}": "0x30"},
    "GamenightUnavailable": {f'gamenight_refusals_total{{{NODE},code="unavailable"}}': "0+60x30"},
    "GamenightDatabaseFails": {f"gamenight_database_failures_total{{{NODE}}}": "0+10x30"},
    "GamenightEventLoopLags": timing("loop_lag", 80),
    "GamenightCommitsSlow": timing("commit", 95),
    "GamenightBotsLate": timing("lateness", 95),
    "GamenightBotsFallBack": {f'gamenight_bot_fallbacks_total{{{NODE},cause="overran"}}': "0+5x30"},
    "GamenightFilesRunOut": {f"process_open_fds{{{NODE}}}": "900x30"},
}


def test_each_alert_rings_for_its_own_fault_alone(tmp_path):
    promtool = shutil.which("promtool", path=f"{os.environ['PATH']}:{ROOT}/.tools/debian/usr/bin")
    assert promtool, "this needs promtool, which .ci/run fetches"
    assert FAULTS.keys() == {rule["alert"] for rule in RULES}

    def case(series, *ringing):
        expected = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in ringing]
        query = 'count by (alertname) (ALERTS{alertstate="firing"})'
        return {
            "interval": "1m",
            "input_series": [{"series": name, "values": each} for name, each in series.items()],
            "promql_expr_test": [{"expr": query, "eval_time": "28m", "exp_samples": expected}],
        }

    cases = [case(SOUND), *(case(SOUND | fault, name) for name, fault in FAULTS.items())]
    (tmp_path / "cases.yaml").write_text(yaml.dump({"rule_files": [str(ALERTS)], "tests": cases}))
    output_of(promtool, "check", "rules", "--lint-fatal", ALERTS)
    output_of(promtool, "test", "rules", tmp_path / "cases.yaml")


def test_every_query_finds_series_in_a_prometheus_that_scrapes_two_workers(start_server, tmp_path):
    server, port = start_server("--workers", "2"), free_port()
    (shown,) = (each for each in blocks("docs/deploying.md", "yaml") if "scrape_configs" in each)
    config = yaml.safe_load(shown) | {"global": {"scrape_interval": "1s"}}
    config["scrape_configs"][0]["static_configs"] = [{"targets": [f"127.0.0.1:{server.port}"]}]
    (tmp_path / "prometheus.yml").write_text(yaml.dump(config))
    shutil.copy(ALERTS, tmp_path)
    unanswered = {re.sub(r" (>|==) [\d.]+$", "", rule["expr"]) for rule in RULES}
    unanswered |= {
        re.sub(r"\$(job|instance)", ".+", target["expr"]).replace("$__rate_interval", "1m")
        for panel in PANELS
        for target in panel["targets"]
    }

    def all_are_answered():
        ada = server.api.create("farkle", ["open", "bot:easy"], options={"target": 1000})
        ada.play_out()
        with refused("wrong_status"):
            ada.post("/resign")
        with suppress(httpx2.TransportError):
            for query in list(unanswered):
                answer = prometheus.http.get("/api/v1/query", params={"query": query})
                assert answer.status_code != 400, answer.text
                found = answer.json()["data"]["result"] if answer.is_success else []
                if any(each["value"][1] != "NaN" for each in found):
                    unanswered.remove(query)
        return not unanswered

    command = [installed("prometheus", "bin/prometheus"), f"--web.listen-address=127.0.0.1:{port}"]
    with (
        subprocess.Popen(command, cwd=tmp_path) as process,
        Api(f"http://127.0.0.1:{port}") as prometheus,
    ):
        try:
            eventually(all_are_answered, 2 * PATIENCE)
        finally:
            process.kill()
            print(*unanswered, sep="\n")
