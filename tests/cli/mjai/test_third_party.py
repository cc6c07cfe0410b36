"""A bot that somebody else wrote. It is AGPL and pins an old `mahjong`, so it lives apart."""

import subprocess
import sys

import pytest

from loadtest.release import UV
from tests.games.mahjong.replays import check_match

pytestmark = pytest.mark.slow

START = "from mjai.bot.rulebase import RulebaseBot; RulebaseBot(player_id={seat}).start()"


def test_rulebase_bot_makes_every_decision_of_a_match(api, mjai, tmp_path):
    venv = tmp_path / "venv"
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    subprocess.run([UV, "pip", "install", "--quiet", "--python", venv, "mjai==0.2.1"], check=True)
    seats, options = ["open"] + ["bot:normal"] * 3, {"first_seat": 2}
    host = api.create("mahjong", seats, name=None, options=options, seed="rulebase 4")
    ran = mjai("--match", host.match, "--export", "-", "--", venv / "bin" / "python", "-c", START)
    assert ran.exit_code == 0, ran.stderr
    assert host.get()["result"]["reason"] == "completed"
    made = {event["type"] for event in host.history() if event.get("actor") == 0}
    assert {"dahai", "reach", "pon", "hora"} <= made
    assert check_match(ran.stdout)["hands"] >= 4
