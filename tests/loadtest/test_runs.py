"""The load test and the benchmark really run. Locust patches its process, so it gets its own."""

import json
import re
import subprocess
import sys
from contextlib import suppress

import httpx2
import pytest

from gamenight_games import GAMES
from loadtest.bench.plan import TARGETS
from loadtest.servers import ROOT, running
from tests.chaos import planted
from tests.harness.redis_server import free_port
from tests.harness.server import Server
from tests.harness.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

UNTIMED = ("--max-p99-ms", "0", "--stall-seconds", "60")


def run(module, *arguments):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_every_kind_of_user_plays_every_game_in_two_processes(tmp_path):
    report = tmp_path / "report.html"
    done = run("loadtest.crowd", *UNTIMED, "--run-time", 12, "--processes", 2, "--html", report)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.endswith("PASSED\n")
    assert "rate limits" not in done.stdout
    for name in (
        *("move to ack", "move to ack (REST)", "move to other seats", "move to spectators"),
        *("bot lateness", "connect", "reconnect and catch up", "quick match", "lobby page"),
    ):
        assert re.search(rf"^{re.escape(name)}\s+[1-9]\d*\s+0\s", done.stdout, re.MULTILINE), name
    assert all(game in report.read_text() for game in GAMES)


def test_a_server_that_skips_a_version_fails_and_its_rate_limits_are_pointed_out(own_redis):
    command = planted.command(planted.skips_a_version)
    with Server("--redis-url", own_redis.url, command=command) as server:
        flags = ["-f", "loadtest/locustfile.py", "--config", "loadtest/crowd/short.conf", *UNTIMED]
        flags += ["--host", server.url, "--run-time", 5, "--users", 4, "--mix", "solo"]
        done = run("locust", *flags, "--games", "heckmeck")
    assert done.returncode == 1
    assert "FAILED: skipped version" in done.stdout
    assert "rate limits are on" in done.stdout


def test_locusts_page_offers_the_options():
    port = free_port()
    command = [sys.executable, "-m", "locust", "-f", "loadtest/locustfile.py"]
    with running([*command, "--web-host", "127.0.0.1", "--web-port", str(port)]):

        def page():
            with suppress(httpx2.TransportError):
                return httpx2.get(f"http://127.0.0.1:{port}", trust_env=False).text

        assert '"think_ms"' in eventually(page)


def test_the_benchmark_drives_every_target(tmp_path):
    out = tmp_path / "figures.json"
    parts = ["comparison", "rest", "bots", "sockets", "spectators"]
    done = run("loadtest.bench", *parts, "--tiny", "--out", out)
    assert done.returncode == 0, done.stderr
    figures = json.loads(out.read_text())
    assert all(figures["comparison"]["flat_out"][name][0]["moves"] for name in TARGETS)
    assert all(figures[way]["release"][0]["moves"] for way in ("rest", "bots"))
    assert figures["spectators"]["most_encodings"] == 1
    assert "| colyseus |" in done.stdout
