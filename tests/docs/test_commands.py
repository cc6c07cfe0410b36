"""What the manual tells a reader to type works as it stands."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.docs.pages import ROOT, USUAL_URL, blocks
from tests.harness.players import sign_up
from tests.harness.programs import output_of, path_with_jq
from tests.harness.redis_server import free_port
from tests.harness.server import Server
from tests.harness.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow


def shell(script, folder=ROOT):
    variables = os.environ | {"PATH": path_with_jq()}
    return output_of("sh", "-ec", script, cwd=folder, env=variables)


def test_the_readmes_first_commands_lead_to_a_finished_match(tmp_path):
    start, play, *_ = blocks("README.md", "sh")
    port = free_port()
    variables = {"GAMENIGHT_PORT": str(port), "GAMENIGHT_DATA_DIR": str(tmp_path)}
    command = ["sh", "-c", f"exec {start}", "--port"]  # only a $0, so that `Server` adds no port
    with Server(command=command, cwd=ROOT, env=os.environ | variables) as server:
        assert server.port == port
        assert "reason='completed'" in shell(play.replace(USUAL_URL, server.url))


@pytest.mark.parametrize("page", ["docs/api.md", "docs/players.md", "docs/tournaments.md"])
def test_the_curl_session_prints_what_it_says(server, page):
    script = "".join(blocks(page, "sh")).replace(USUAL_URL, server.url)
    assert shell(script).splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)


def test_the_tutorials_bots_play_on_a_server_and_in_the_arena(server, tmp_path):
    client, contender, _ = blocks("docs/write-a-bot.md", "python")
    (tmp_path / "client.py").write_text(client.replace(USUAL_URL, server.url))
    assert "reason='completed'" in shell(f"{shlex.quote(sys.executable)} client.py", tmp_path)
    (tmp_path / "mine.py").write_text(contender)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    report = shell(blocks("docs/write-a-bot.md", "sh")[0], tmp_path)
    assert ("mine:Banker" in report, "client:banker" in report) == (True, True)


@pytest.fixture
def started(server, tmp_path):
    """Starts a command in a folder with the tutorial's files, and a home of its own."""
    programs = blocks("docs/write-a-bot.md", "python") + blocks("docs/bot-contests.md", "python")
    for name, code in zip(("client", "mine", "online", "contest"), programs, strict=True):
        code = code.replace(USUAL_URL, server.url).replace("rounds=100", "rounds=3")
        (tmp_path / f"{name}.py").write_text(code)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    variables = os.environ | {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)

    @contextmanager
    def start(line):
        command = shlex.split(line.replace(USUAL_URL, server.url))
        with subprocess.Popen(command, cwd=tmp_path, env=variables, text=True, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def test_the_tutorials_bots_stay_online(started, api):
    def online():
        return {each["name"] for each in api.pages("/v1/players", "players", online=True)}

    command = blocks("docs/write-a-bot.md", "sh")[1]
    with started(command) as first, started(".venv/bin/python online.py") as second:
        eventually(lambda: {"Banker", "The banker"} <= online(), 2 * PATIENCE)
        seats = ["player:Banker", "player:The banker"]
        table = sign_up(api).create(seats=seats, options={"target": 500})
        for process in (first, second):
            assert any(table.match in line for line in process.stdout)


def test_the_teachers_contest_runs(started, server, api, tmp_path):
    enter, fetch = blocks("docs/bot-contests.md", "sh")
    with started(".venv/bin/python contest.py") as teacher:
        contest = teacher.stdout.readline().strip()
        with started(enter.replace("ID", contest)) as author:
            path = f"/v1/tournaments/{contest}"
            eventually(lambda: len(api.call("GET", path)["entrants"]) == 2, 2 * PATIENCE)
            assert "Ada's banker" in teacher.communicate("\n", 2 * PATIENCE)[0]
            assert "from 3 tables" in author.communicate(timeout=PATIENCE)[0]
    shell(fetch.replace(USUAL_URL, server.url).replace("ID", contest), tmp_path)
    assert len((tmp_path / "records.ndjson").read_text().splitlines()) == 3
    assert "Ada's banker" in (tmp_path / "standings.csv").read_text(encoding="utf-8")
