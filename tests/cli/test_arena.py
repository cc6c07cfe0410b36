import json
import sys

import pytest
import typer
from typer.testing import CliRunner

from gamenight_cli.commands.arena import arena

SAMPLES = "tests.ai.arena.sample_bots"
CAUTIOUS = f"{SAMPLES}:Cautious"


def run(*arguments):
    app = typer.Typer()
    app.command()(arena)
    return CliRunner().invoke(app, [*arguments, "--workers", "1"], env={"COLUMNS": "200"})


def test_the_table_shows_win_rates_with_intervals():
    result = run("Heckmeck", CAUTIOUS, CAUTIOUS, "--deals", "2")
    assert result.exit_code == 0
    assert "heckmeck: 4 games from 2 deals" in result.stdout
    assert result.stdout.count("50.0%") == 2
    assert "95% interval" in result.stdout


def test_json_is_all_that_is_printed_even_if_a_bot_prints():
    result = run("heckmeck", f"{SAMPLES}:Chatty", CAUTIOUS, CAUTIOUS, "--games", "4", "--json")
    report = json.loads(result.stdout)
    assert (report["deals"], report["games"]) == (2, 6)
    assert report["bots"][0]["bot"] == f"{SAMPLES}:Chatty"
    assert "thinking" in result.stderr


def test_options_override_the_preset():
    rules = ["--preset", "short", "--option", "first_seat=1", "--option", "bust = return"]
    result = run("heckmeck", CAUTIOUS, CAUTIOUS, "--deals", "1", "--json", *rules)
    options = json.loads(result.stdout)["options"]
    assert options == {"preset": "short", "first_seat": 1, "bust": "return"}


@pytest.mark.parametrize("name", ["my_own_bot:Mine", "./my_own_bot.py:Mine"])
def test_a_bot_is_found_in_the_current_directory(name, tmp_path, monkeypatch):
    (tmp_path / "my_own_bot.py").write_text(f"from {SAMPLES} import Cautious as Mine\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    assert run("heckmeck", name, CAUTIOUS, "--deals", "1").exit_code == 0
    del sys.modules["my_own_bot"]


def test_faults_and_capped_games_are_shown():
    result = run("heckmeck", f"{SAMPLES}:Thrower", CAUTIOUS, "--deals", "1", "--max-moves", "30")
    assert result.exit_code == 1
    assert "KeyError: '[bold]worms'" in result.stdout
    assert "Capped: 2 of the games had not ended after 30 moves" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chess", "easy", "easy"], "game must be one of"),
        (["heckmeck", "easy"], "takes 2 to 7 seats, not 1"),
        (["heckmeck", "genius", "easy"], "not 'genius'"),
        (["heckmeck", "easy", "easy", "--option", "bust"], "write KEY=VALUE"),
        (["heckmeck", "easy", "easy", "--option", "burst=flip"], "options.burst"),
        (["heckmeck", "easy", "easy", "--preset", "long"], "options.preset"),
        (["heckmeck", "easy", "easy", "--deals", "1", "--games", "2"], "not both"),
    ],
)
def test_a_mistake_is_named(arguments, words):
    result = run(*arguments)
    assert result.exit_code == 2
    assert words in result.stderr
