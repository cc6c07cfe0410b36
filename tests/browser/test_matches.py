"""Every game from the first screen to the review, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import make_move, play
from tests.browser.visitor import DESKTOP
from tests.harness.matches import short_match

pytestmark = pytest.mark.slow

NAMES = {"heckmeck": "Heckmeck", "farkle": "Farkle", "rummikub": "Rummikub", "mahjong": "Mahjong"}
OPTIONS = {"farkle": {"target": 4000}, "mahjong": {"length": "hand"}}


@pytest.mark.parametrize("game", NAMES)
def test_two_clicks_start_a_match_against_bots(visit, game):
    ada = visit(reduced_motion="no-preference").open()
    ada.page.get_by_role("button", name=NAMES[game]).click()
    ada.button("Play").click()
    expect(ada.page.locator(".board")).to_be_visible()
    state = ada.guest.get()
    assert (state["game"], state["status"]) == (game, "playing")
    assert {seat["kind"] for seat in state["seats"][1:]} == {"bot"}
    ada.button("How to play").click()
    ada.sees(f"How to play {NAMES[game]}", "dialog")


@pytest.mark.timeout(600)  # hundreds of clicks, each of which waits for a frame
@pytest.mark.parametrize("game", NAMES)
def test_a_whole_match_is_played_by_clicks(visit, api, game):
    seats = ["open", *(["bot:easy"] * 3 if game == "mahjong" else ["bot:normal"])]
    guest = api.create(game, seats, seed="clicks", options=OPTIONS.get(game, {}))
    ada = visit().sit(guest)
    play(ada, until=lambda state: state["prompt"]["decision"] > 2)
    expect(ada.page).to_have_title(re.compile("Your turn"))
    ada.check_screen()

    state = play(ada)
    assert state["result"]["reason"] == "completed"
    ada.sees("You won" if 0 in state["result"]["winners"] else "won", ".result h2")
    ada.sees(f"{abs(state['result']['scores'][0]):,}", ".result tr:has-text('You')")
    expect(ada.page).not_to_have_title(re.compile("Your turn"))
    ada.page.emulate_media(color_scheme="dark")
    ada.check_screen()

    ada.button("Rematch").click()
    expect(ada.page).not_to_have_url(re.compile(guest.match))
    assert ada.guest.match == guest.get()["rematch"]


@pytest.mark.parametrize("game", NAMES)
def test_a_spectator_gets_the_board_without_controls_and_then_a_replay(visit, api, game):
    guest = short_match(api, game, seed="watched")
    state = guest.get(until="prompt")
    watcher = visit(DESKTOP).open(f"match/{guest.match}")
    watcher.catch_up(state)
    watcher.sees("Watching")
    expect(watcher.page.locator(".stage .player").first).to_be_visible()
    expect(watcher.page.locator(".stage button:enabled, .rack, .hand")).to_have_count(0)

    watcher.catch_up(guest.play_out())
    last_board = watcher.page.locator(".stage").inner_text()
    watcher.page.get_by_role("link", name="Replay").click()
    watcher.sees("Step 1 of")
    assert watcher.page.locator(".stage").inner_text() != last_board
    watcher.page.keyboard.press("ArrowRight")
    watcher.sees("Step 2 of")
    watcher.button("Last step").click()
    expect(watcher.page.locator(".stage")).to_have_text(last_board, use_inner_text=True)


def test_the_setup_reaches_the_server(visit):
    ada = visit().open()
    ada.sees("Open tables")
    ada.check_screen()
    ada.page.get_by_role("button", name="Farkle").click()
    ada.page.get_by_label("Your name").fill("  Ada ")
    ada.button("More players").click(click_count=2)
    ada.page.get_by_label("Easy", exact=True).check()
    ada.page.get_by_text("Seats and clock").click()
    ada.page.get_by_role("combobox", name="Clock").select_option(label="5 minutes a move")
    ada.page.get_by_text("House rules").click()
    ada.page.get_by_label("Preset").select_option(label="Low")
    ada.page.get_by_label("Target").fill("2000")
    ada.page.get_by_label("First seat").select_option(label="You")
    ada.page.get_by_label("Teams").select_option(label="Seats 1+3 v 2+4")
    ada.check_screen()
    ada.button("Play").click()

    state = ada.guest.get()
    chosen = {"target": 2000, "three_pairs": 750, "teams": [[0, 2], [1, 3]]}
    assert chosen.items() <= state["setup"]["options"].items()
    assert [seat.get("bot", seat["name"]) for seat in state["seats"]] == ["Ada", *["easy"] * 3]
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"5:00|4:\d\d"))
    expect(ada.page.locator(".player")).to_have_count(2)
    ada.open()
    ada.sees("Your turn", ".pressing")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_pieces_move_unless_motion_is_reduced(visit, api, motion, moves):
    guest = api.create("heckmeck", seed="motion")
    ada = visit(reduced_motion=motion).sit(guest)
    ada.page.evaluate(
        """() => new MutationObserver(() => {
            window.moved ||= document.getAnimations().length > 0;
        }).observe(document.body, { subtree: true, childList: true })"""
    )
    for _ in range(2):
        make_move(ada, guest, guest.get())
    ada.catch_up(guest.get())
    assert ada.page.evaluate("window.moved") is moves
