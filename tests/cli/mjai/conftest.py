"""`gamenight mjai`, run in this process against the shared server."""

import json
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gamenight_cli import app


@pytest.fixture
def mjai(server):
    def run(*words):
        words = ["mjai", "--url", server.url, *map(str, words)]
        return CliRunner().invoke(app, words, catch_exceptions=False)

    return run


class ScriptedBot:
    def __init__(self, folder):
        self._diary = folder / "diary"
        self.struck = folder / "diary.struck"

    def command(self, dialect="batch", fault=""):
        script = Path(__file__).with_name("scripted_bot.py")
        return ["--", sys.executable, "-I", "-S", str(script), dialect, str(self._diary), fault]

    def runs(self):
        """What each of its processes has heard, in the order in which they started."""
        runs = {}
        for process, event in map(json.loads, self._diary.read_text().splitlines()):
            runs.setdefault(process, []).append(event)
        return list(runs.values())


@pytest.fixture
def bot(tmp_path):
    return ScriptedBot(tmp_path)
