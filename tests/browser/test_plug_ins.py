"""Pig, installed outside the checkout as its reader would, beside boards that misbehave."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from loadtest.release import UV
from loadtest.servers import ROOT
from tests.browser.visitor import DESKTOP
from tests.harness.programs import output_of
from tests.harness.server import Server
from tests.plugins.packages import PIG, install

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

STRANGERS = {
    "nim": "strangers.nim:Nim",
    "crashing": "strangers.crashing:Crashing",
    "scribbling": "strangers.scribbling:Scribbling",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    shutil.copytree(PIG, home / "pig")
    output_of(UV, "venv", "--quiet", "--python", sys.executable, home / "venv")
    packages = ROOT, home / "pig", "pytest"
    output_of(UV, "pip", "install", "--quiet", "--python", home / "venv", *packages)
    return home


@pytest.fixture(scope="module")
def server(home, shared_redis):
    flags = ["--redis-url", f"{shared_redis.url}/2", "--no-rate-limits"]
    command = [home / "venv/bin/gamenight", "serve"]
    variables = install(home / "site", "odds", STRANGERS)
    with Server(*flags, command=command, cwd=home, env=variables) as server:
        yield server


@pytest.fixture
def ada(visit):
    ada = visit()
    ada.excused += ["The board of crashing failed", "The board of scribbling failed"]
    return ada


def click_to_the_end(ada, guest, label_for):
    while not (state := guest.get(until="prompt"))["result"]:
        ada.catch_up(state)
        ada.button(label_for(state["view"])).click()
        guest.get(after=state["version"], wait=30)
    ada.sees("won")


def test_pig_is_played_hinted_reviewed_and_verified(ada, api, home):
    guest = api.create("pig", ["open", "bot"], options={"target": 20}, hints=True, seed="pig")
    ada.sit(guest).sees("0 of 20")
    ada.button("Hint").click()
    ada.sees("The normal bot's advice")
    expect(ada.page.locator(".action.advised")).to_have_text("Roll")
    ada.check_screen()
    click_to_the_end(ada, guest, lambda view: "Hold" if view["points"] >= 8 else "Roll")
    ada.open(f"match/{guest.match}/review").sees("Points")
    assert api.metric("gamenight_bot_fallbacks_total") == 0
    assert "PigRolled" in api.http.get("/openapi.json").text
    output_of(home / "venv/bin/gamenight", "verify", f"{api.url}/v1/matches/{guest.match}")


def test_a_game_with_no_board_and_no_normal_bot_is_set_up_and_played(ada):
    ada.open().page.get_by_role("button", name="Nim").click()
    ada.button("Play").click()
    ada.sees("<b>last stick wins</b>", within=".stage")
    guest = ada.guest
    ada.check_screen()
    click_to_the_end(ada, guest, lambda view: f"Take, count {min(3, view['sticks'])}")
    ada.sees("You: Taken, count")


def test_advice_for_a_game_with_no_form_is_asked_in_json(ada):
    ada.open("advice/pig").page.get_by_label("The view").fill('{"scores": [0, 0], "points": 25}')
    ada.button("Rank my moves").click()
    expect(ada.page.locator(".answer li").first).to_contain_text("Hold")


def test_a_board_that_fails_to_load_is_shown_plainly(ada, api):
    ada.sit(api.create("crashing", ["open", "bot"])).sees("own board failed")
    ada.button("Take, count 2").click()
    ada.sees("You: Taken, count 2")


def test_styles_stay_on_their_side_and_a_board_that_fails_in_play_gives_way(visit, api):
    ada = visit(DESKTOP)
    ada.excused.append("The board of")
    expect(ada.open().page.locator(".card:visible")).to_have_count(8)
    expect(ada.page.locator(".picture-pig")).to_have_css("--cloth", "#a8456b")
    expect(ada.page.locator(".picture-farkle")).not_to_have_css("--cloth", "")
    guest = api.create("scribbling", ["open", "bot"])
    heading = ada.sit(guest).page.get_by_text("Thirteen sticks")
    expect(heading).to_have_css("color", "rgb(255, 255, 1)")
    expect(heading).to_have_css("display", "block")  # not the flex of mahjong's rivers
    guest.answer(guest.get())
    ada.sees("own board failed")


def test_pig_passes_the_shipped_suite_and_plays_in_the_arena(home):
    assert " passed" in output_of(home / "venv/bin/pytest", "-q", cwd=home / "pig")
    arena = ["arena", "pig", "easy", "normal", "--deals", "5", "--workers", "1"]
    assert "pig: 10 games" in output_of(home / "venv/bin/gamenight", *arena, cwd=home)


def test_the_shipped_suite_passes_sound_games_and_fails_faulty_ones(home, tmp_path):
    games = STRANGERS | {"cheating": "strangers.nim:Cheating"}
    games |= {name.lower(): f"strangers.noughts:{name}" for name in ("Noughts", "Tangled")}
    variables = install(tmp_path, "odds", games, {"noughts.first": "strangers.bots:first"})
    (tmp_path / "test_games.py").write_text(
        "from gamenight_conformance import Bots, Rules\n"
        "class TestNim(Rules, Bots): game_id = 'nim'\n"
        "class TestNoughts(Rules, Bots): game_id = 'noughts'\n"
        "class TestCheating(Rules): game_id = 'cheating'\n"
        "class TestTangled(Rules): game_id = 'tangled'\n"
    )
    command = [home / "venv/bin/pytest", "-q", "--tb=no", "-rfE", "test_games.py"]
    ran = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert "FAILED test_games.py::TestCheating::test_every_listed_move_is_legal" in ran.stdout
    assert "FAILED test_games.py::TestTangled::test_the_specs_can_describe" in ran.stdout
    assert ("TestNim" in ran.stdout, "TestNoughts" in ran.stdout) == (False, False), ran.stdout
