"""Real runs, on sound servers and faulty ones. Locust patches its process, so it gets its own."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx2
import psutil
import pytest

from gamenight_games import GAMES
from loadtest.servers import ROOT
from tests.chaos import planted
from tests.docs.pages import blocks
from tests.harness.api import Api
from tests.harness.redis_server import free_port
from tests.harness.server import GAMENIGHT, Server
from tests.harness.waiting import PATIENCE, eventually
from tests.loadtest.flags import BRIEF, FEW, UNTIMED
from tests.plugins.packages import install
from tests.server.api.test_admin import KEY, survey

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

OURS = GAMENIGHT, "loadtest"
RELEASED = sys.executable, "-m", "locust", "-f", ROOT / "loadtest" / "locustfile.py"


class Locust(ExitStack):
    def __init__(self, *flags, command=OURS, **variables):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        log = self.enter_context((self.folder / "output").open("w"))
        self.process = subprocess.Popen(
            list(map(str, (*command, *flags))),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=self.folder,
            env=os.environ | variables,
        )
        self.callback(self.process.wait)
        self.callback(self.process.kill)

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def until_playing(self, api):
        eventually(lambda: "All users spawned" in self.output, 4 * PATIENCE)
        moves = api.metric("gamenight_moves_total")
        eventually(lambda: api.metric("gamenight_moves_total") > moves + 40)

    def ends_with(self, status, words):
        assert self.process.wait(10 * PATIENCE) == status, self.output
        assert re.search(words, self.output, re.MULTILINE), self.output

    def has_timed(self, name):
        return re.search(rf"^{re.escape(name)}\s+[1-9]\d*\s+0\s", self.output, re.MULTILINE)


def test_a_worker_elsewhere_plays_every_game_past_the_limits_and_leaves_nothing(tmp_path):
    plugged = install(tmp_path, "nim", games={"nim": "strangers.nim:Nim"})
    limits = "--limit", "requests_per_second=1,watchers_per_address=1,matches_per_minute=1"
    key, port = {"GAMENIGHT_ADMIN_KEY": KEY}, free_port()
    flags = "--config", ROOT / "loadtest" / "short.conf", "--users", 26, "--spawn-rate", 50
    flags += *UNTIMED, "--think-ms", 200, "--cut-rate", 0.5, "--run-time", 10, "--html", "out.html"
    flags += "--master", "--master-bind-host", "127.0.0.1", "--master-bind-port", port
    with (
        Server("--data-dir", tmp_path / "data", *limits, env=plugged | key) as server,
        Api(server.url, headers={"Authorization": f"Bearer {KEY}"}) as operator,
        Locust("--host", server.url, *flags, **key) as run,
        Locust("-f", "-", "--worker", "--master-port", port, **key),
    ):
        run.ends_with(0, "^PASSED$")
        for name in (
            *("move to ack", "move to ack (REST)", "move to other seats", "move to spectators"),
            *("bot lateness", "connect", "reconnect and catch up", "quick match", "lobby page"),
            *("sign up", "match in /v1/me", "leaderboard", "history"),
        ):
            assert run.has_timed(name), name
        for game in (*GAMES, "nim"):
            assert re.search(rf"^{game}\s+move to ack\s", run.output, re.MULTILINE), game
        assert KEY not in run.output + (run.folder / "out.html").read_text()
        operator.http.headers["X-Gamenight-Load-Test"] = KEY
        assert operator.call("GET", "/v1/players")["players"] == []
        left = survey(operator).values()
        assert not any(each["public"] for each in left)
        unfinished = [each for each in left if each["status"] != "finished"]
        assert {seat["kind"] for each in unfinished for seat in each["seats"]} <= {"open"}


def test_with_no_host_it_searches_a_server_of_its_own_and_stops_it():
    search = "--find-capacity", "--max-users", 8, "--step-seconds", 3, "--out", "ci/found.json"
    with Locust(*FEW, *UNTIMED, *search) as run:
        eventually(lambda: "Ramping" in run.output, 4 * PATIENCE)
        helpers = psutil.Process(run.process.pid).children(recursive=True)
        run.ends_with(0, "^Capacity: at least 8 users")
        found = json.loads((run.folder / "ci" / "found.json").read_text())
        assert (found["outcome"], found["users"], found["gave_way"]) == ("passed", 8, None)
        assert found["steps"][0]["users"] == 4
        assert (run.folder / "ci" / "found.png").read_bytes().startswith(b"\x89PNG")
        assert helpers
        eventually(lambda: not any(each.is_running() for each in helpers))


def test_the_manuals_own_scenario_runs(server, tmp_path):
    (scenario,) = blocks("docs/load-testing.md", "python")
    (tmp_path / "mine.py").write_text(scenario)
    with Locust("-f", tmp_path / "mine.py", "--host", server.url, *BRIEF) as run:
        run.ends_with(0, "^PASSED$")
        assert run.has_timed("resign")


def test_a_server_that_freezes_just_before_the_end_fails(start_server):
    server = start_server("--no-rate-limits")
    with Locust("--host", server.url, *FEW, *UNTIMED, "--stall-seconds", 6) as run:
        run.until_playing(server.api)
        server.process.send_signal(signal.SIGSTOP)
        run.callback(server.process.send_signal, signal.SIGCONT)
        sent_at = time.monotonic()
        eventually(lambda: time.monotonic() > sent_at + 1)  # in which something is asked of it
        run.process.terminate()
        run.ends_with(1, "^FAILED: (unanswered at the end|stalled match|no answer)")


def test_a_run_without_a_move_fails_and_one_without_a_database_does_without(start_server):
    server = start_server("--no-rate-limits")
    flags = "--think-ms", 30_000, "--mix", "solo,member,reader"
    with Locust("--host", server.url, *BRIEF, *flags) as run:
        run.ends_with(1, "has no database.*\nFAILED: no move was made")


def test_late_bots_fail(own_redis):
    with (
        Server(
            "--redis-url", own_redis.url, command=planted.command(planted.has_late_bots)
        ) as node,
        Locust("--host", node.url, *BRIEF, "--max-late-ms", 2000, "--users", 12) as run,
    ):
        run.ends_with(1, r"^FAILED: bot lateness: p99 is \d+ ms")


def test_a_run_whose_workers_die_is_inconclusive(server, api):
    port = free_port()
    flags = "--processes", 2, "--master-bind-port", port, "--master-port", port
    with Locust("--host", server.url, *FEW, *UNTIMED, *flags) as run:
        run.until_playing(api)
        for worker in psutil.Process(run.process.pid).children():
            worker.kill()
        run.process.terminate()
        run.ends_with(3, "^INCONCLUSIVE: (. of . locust processes died|only 0 of 4 users)")


def test_after_ctrl_c_an_open_ended_run_is_judged_and_its_workers_clean_up(server, api):
    port = free_port()
    flags = "--processes", 2, "--master-bind-port", port, "--master-port", port
    with Locust("--host", server.url, *FEW, *UNTIMED, *flags) as run:
        run.until_playing(api)
        for each in (*psutil.Process(run.process.pid).children(), run.process):
            each.send_signal(signal.SIGINT)
        run.ends_with(0, "^PASSED$")
        assert "left on the server" not in run.output


def test_the_locustfile_fails_a_skipped_version_and_points_out_rate_limits(own_redis):
    command = planted.command(planted.skips_a_version)
    with (
        Server("--redis-url", own_redis.url, command=command) as server,
        Locust("--host", server.url, *BRIEF, "--games", "heckmeck", command=RELEASED) as run,
    ):
        run.ends_with(1, "^FAILED: skipped version")
        assert "rate limits are on" in run.output


def test_a_wrong_key_is_a_mistake_in_the_command(server):
    with Locust("--host", server.url, *BRIEF, GAMENIGHT_ADMIN_KEY=KEY) as run:
        run.ends_with(2, "GAMENIGHT_ADMIN_KEY is not this server's key")


def test_locusts_page_offers_the_options_and_a_host_typed_there_is_not_sent_the_key(server, api):
    """This server has no key, and would refuse a request that had one."""
    port = free_port()
    flags = "--web-host", "127.0.0.1", "--web-port", port, *UNTIMED
    with (
        Locust(*flags, command=RELEASED, GAMENIGHT_ADMIN_KEY=KEY) as run,
        Api(f"http://127.0.0.1:{port}") as page,
    ):

        def text():
            with suppress(httpx2.TransportError):
                return page.http.get("/").text

        shown = eventually(text, 4 * PATIENCE)
        assert ('"think_ms"' in shown, '"server_flags"' in shown, KEY in shown) == (1, 0, 0)
        form = {"host": server.url, "user_count": 4, "spawn_rate": 100, "think_ms": "50"}
        page.call("POST", "/swarm", data=form | {"games": "farkle", "bot_delay_ms": 50})
        run.until_playing(api)
        page.call("POST", "/stop")
        assert run.output.endswith("PASSED\n"), run.output
