"""Installed outside the checkout, the server has all its files and works the same."""

import subprocess
import sys
import zipfile

import pytest

from gamenight_games import GAMES
from loadtest.release import UV
from loadtest.servers import ROOT
from tests.harness.api import Api
from tests.harness.programs import output_of
from tests.harness.server import Server
from tests.loadtest.flags import BRIEF

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

PACKAGES = ["ai/gamenight_ai", "cli", "conformance", "games", "server"]
PACKAGES += ["loadtest/gamenight_loadtest", "protocol/gamenight_protocol"]


def built_wheel(folder):
    output_of(UV, "build", "--quiet", "--out-dir", folder, cwd=ROOT)  # by way of the source archive
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        paths = output_of("git", "ls-files", *PACKAGES, cwd=ROOT).split()
        tracked = {path.partition("/")[2] for path in paths}
        assert tracked <= set(archive.namelist())
    return wheel


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_server_plays_every_game(tmp_path, source):
    requirement = built_wheel(tmp_path) if source == "wheel" else f"git+{ROOT.as_uri()}"
    venv = tmp_path / "venv"
    output_of(UV, "venv", "--quiet", "--python", sys.executable, venv)
    output_of(UV, "pip", "install", "--quiet", "--python", venv, requirement)
    command = [venv / "bin" / "gamenight", "serve"]
    with (
        Server("--data-dir", "data", command=command, cwd=tmp_path) as server,
        Api(server.url) as api,
    ):
        for page in ("/", "/docs", "/openapi.json"):
            assert api.http.get(page).status_code == 200
        for game in GAMES.values():
            ada = api.create(game.id, ["open"] + ["bot:expert"] * (game.min_seats - 1))
            state = ada.get(until="prompt")
            for _ in range(6):
                move = ada.get("/hint")["moves"][0]["move"]
                state = ada.move(state["prompt"]["decision"], move, until="prompt")
        assert api.metric("gamenight_bot_fallbacks_total") == 0

        load_test = [venv / "bin" / "gamenight", "loadtest", "--host", server.url, *BRIEF]
        without_extra = subprocess.run(load_test, capture_output=True, text=True)
        assert (without_extra.returncode, "extra `loadtest`" in without_extra.stderr) == (2, True)
        if source == "wheel":
            output_of(UV, "pip", "install", "--quiet", "--python", venv, f"{requirement}[loadtest]")
            assert output_of(*load_test, cwd=tmp_path).endswith("PASSED\n")
