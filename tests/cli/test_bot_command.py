"""`gamenight bot`, as a user runs it."""

import json
import os
import secrets
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.harness.api import Api
from tests.harness.databases import Sqlite
from tests.harness.players import Player, sign_up
from tests.harness.server import GAMENIGHT, Server
from tests.harness.waiting import PATIENCE, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path):
    """Starts the command in a user's folder, with a home of its own."""
    (tmp_path / "mine.py").write_text(Path(__file__).with_name("own_bots.py").read_text())
    variables = os.environ | {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path / "config")}
    with ExitStack() as stack:

        def start(url, *words):
            log = tmp_path / f"{secrets.token_hex(4)}.log"
            command = [GAMENIGHT, "bot", *words, "--url", url, "--seek", "0"]
            with log.open("w") as output:
                process = subprocess.Popen(
                    command, cwd=tmp_path, env=variables, stdout=output, stderr=output
                )
            stack.enter_context(process)
            stack.callback(process.kill)
            return SimpleNamespace(process=process, said=log.read_text)

        yield start


def wait_for(bot, words):
    def has_said():
        is_running = bot.process.poll() is None
        assert words in bot.said() or is_running, bot.said()
        return words in bot.said()

    eventually(has_said, 2 * PATIENCE)


def error_of(bot):
    assert bot.process.wait(2 * PATIENCE) == 2, bot.said()
    assert "Traceback" not in bot.said()
    return bot.said()


def test_it_survives_its_own_restart_and_the_servers(run, own_redis, tmp_path):
    stores = "--redis-url", own_redis.url, "--database-url", Sqlite(tmp_path).url
    with Server(*stores) as server, Api(server.url) as api:
        bot = run(server.url, "mine.py:banker")
        wait_for(bot, "Playing farkle as 'banker'")
        setup = {"options": {"target": 4000}, "turn_seconds": 1, "away_after": 1, "seed": "again"}
        ada = sign_up(api).create(seats=["player:banker", "open", "reserved"], **setup)
        wait_for(bot, f"{ada.match}: seated")
        bot.process.kill()
        ada.post("/start")
        eventually(lambda: ada.get()["seats"][0]["kind"] == "away")
        ada.post("/pause")

        bot = run(server.url, "mine.py:banker")
        eventually(lambda: ada.get()["seats"][0]["kind"] == "player", 2 * PATIENCE)
        server.kill()
        eventually(lambda: "trying again" in bot.said())
        server.start()
        second = sign_up(api).create(seats=["player:banker", "bot:easy"], options={"target": 500})
        wait_for(bot, f"{second.match} farkle: ")
        bot.process.send_signal(signal.SIGINT)
        wait_for(bot, "Finishing")
        ada.post("/unpause")
        ada.post("/resign")
        assert bot.process.wait(2 * PATIENCE) == 0
        assert 0 not in ada.get()["result"]["forfeits"]
        assert f"{ada.match} farkle: " in bot.said()


def test_a_bot_that_crashes_hangs_raises_or_cheats_still_finishes(run, server, api, tmp_path):
    bot = run(server.url, "mine:moody", "--game", "Farkle", "--think-seconds", "3")
    wait_for(bot, "Playing farkle")
    long_enough = {"target": 9000}  # for five choices, however lucky the other side is
    table = sign_up(api).create(seats=["player:moody", "bot:easy"], options=long_enough)
    wait_for(bot, f"{table.match} farkle: ")
    assert table.get()["result"]["reason"] == "completed"
    assert len(list(tmp_path.glob("fault*"))) == 5
    assert "the cautious move is made: its process died" in bot.said()


def test_a_users_slips_are_explained(run, server, api, start_server, tmp_path):
    assert "has no class or function 'bnaker'" in error_of(run(server.url, "mine:bnaker"))
    wrong_game = error_of(run(server.url, "mine:banker", "--game", "heckmeck"))
    assert "can't play heckmeck" in wrong_game
    assert "KeyError: 'turn_points'" in wrong_game
    assert "--database-url" in error_of(run(start_server().url, "easy"))
    assert "choose another --name" in error_of(run(server.url, "easy", "--name", sign_up(api).name))
    assert not list(tmp_path.rglob("*.json"))

    words = server.url, "easy", "--key-file", "key.json"
    bot = run(*words)
    wait_for(bot, "Playing heckmeck, farkle")
    kept = json.loads((tmp_path / "key.json").read_text())
    player = Player(api, "", kept["name"], kept["key"], kept["recovery"])
    player.call("DELETE", f"/v1/me/devices/{player.get('/v1/me/devices')['devices'][0]['device']}")
    assert "--recover" in error_of(bot)
    bot = run(*words, "--recover")
    wait_for(bot, "as 'easy bot'")
    bot.process.terminate()
    assert bot.process.wait(PATIENCE) == 0
