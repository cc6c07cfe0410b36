"""What the manual tells a reader to type works as it stands."""

import os
import re
import shlex
import sys

import pytest

from tests.docs.pages import ROOT, USUAL_URL, blocks
from tests.harness.programs import output_of, path_with_jq
from tests.harness.redis_server import free_port
from tests.harness.server import Server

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
    client, contender = blocks("docs/write-a-bot.md", "python")
    (tmp_path / "client.py").write_text(client.replace(USUAL_URL, server.url))
    assert "reason='completed'" in shell(f"{shlex.quote(sys.executable)} client.py", tmp_path)
    (tmp_path / "mine.py").write_text(contender)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    report = shell(*blocks("docs/write-a-bot.md", "sh"), tmp_path)
    assert ("mine:Banker" in report, "client:banker" in report) == (True, True)
