"""A second tap, a key pressed out of habit or a reload costs nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import ANY_OPENING, idly, offers, play_until
from tests.browser.visitor import DESKTOP, SMALL_PHONE
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


def double_tap(visitor, button):
    box = button.bounding_box()
    for _ in range(2):
        visitor.page.touchscreen.tap(box["x"] + box["width"] * 0.6, box["y"] + box["height"] / 2)


def test_all_that_a_tap_on_bank_meant_outlives_a_reload_with_the_link_down(visit, api):
    guest = api.create("farkle", seed="reload")
    ada = visit()
    link_is_up = True

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: link_is_up and server.send(frame))

    ada.page.route_web_socket("**/ws", relay)
    ada.sit(guest).action("roll").tap()
    ada.page.locator(".throw button:enabled").first.tap()
    link_is_up = False
    ada.action("bank").tap()
    ada.page.reload()
    assert guest.get()["answered"] == 1
    ada.open("advice").page.reload()
    link_is_up = True
    ada.open(f"match/{guest.match}").sees("You banked", ".log")


def test_no_second_tap_ends_a_rummikub_turn(visit, api):
    first, _ = api.table("rummikub", seed="rack 2415", options=ANY_OPENING, turn_seconds=0)
    ada = visit(SMALL_PHONE).sit(first)
    for name in ("k4", "k5", "k6"):
        ada.page.locator(f'button[data-piece^="{name} "]').tap()
    double_tap(ada, ada.action("new"))
    expect(ada.page.locator(".meld .piece")).to_have_count(3)

    ada.action("draw").tap()
    ada.sees("The tiles that you have moved go back", "dialog")
    ada.button("Cancel").tap()
    expect(ada.page.locator(".meld .piece")).to_have_count(3)
    assert first.get()["answered"] == 0

    # On a phone the question's own Draw comes up where the first was.
    at_once = "draw => { draw.click(); document.querySelector('dialog .danger').click() }"
    ada.action("draw").evaluate(at_once)
    expect(ada.page.locator("dialog .danger")).to_be_enabled()
    assert first.get()["answered"] == 0
    ada.page.locator("dialog .danger").tap()
    ada.sees("You drew", ".log")


@pytest.fixture
def seats(api):
    """The dealer waits on the white and green dragons, and the last seat will draw a green one.

    If the dealer lets that pass, their own next draw wins.
    """
    return api.table("mahjong", 4, seed="wall 630", turn_seconds=0, options={"length": "hand"})


def test_enter_takes_a_winning_draw(visit, seats):
    ada = visit(DESKTOP).sit(seats[0])
    ada.page.locator(".hand .drawn").focus()
    won = play_until(seats, idly, lambda state: offers(state, "hora") and state["view"]["drawn"])
    ada.catch_up(won)
    expect(ada.action("hora")).to_be_focused()
    ada.page.keyboard.press("Enter")
    ada.sees("You won by tsumo", ".sheet")


def test_a_tile_that_riichi_forbids_is_put_down(visit, seats):
    ada = visit().sit(seats[0])
    ada.page.locator('[data-piece="hand F 0"]').tap()
    ada.sees("Tap again to discard", ".guidance")
    ada.button("Riichi").tap()
    ada.sees("Riichi! Now discard a bright tile.", ".guidance")
    expect(ada.page.locator(".hand .raised")).to_have_count(0)


def test_the_switches_outlive_a_reload_and_take_a_win_but_never_pass_one(visit, seats):
    ada = visit().sit(seats[0])
    ada.page.get_by_role("switch", name="Pass calls").tap()
    ada.page.reload()
    expect(ada.page.get_by_role("switch", name="Pass calls")).to_be_checked()
    ada.page.clock.install()
    ada.catch_up(play_until(seats, idly, lambda state: offers(state, "hora")))
    ada.page.clock.run_for(5000)
    expect(ada.action("hora")).to_be_enabled()
    ada.page.get_by_role("switch", name="Take wins").tap()
    ada.sees("You won by ron", ".sheet")


def test_a_call_is_passed_by_its_switch_but_not_so_soon_that_others_could_tell(visit, api):
    seats = api.table("mahjong", 4, seed="calls", turn_seconds=0)
    ada = visit().sit(seats[0])
    ada.page.get_by_role("switch", name="Pass calls").tap()
    asked = play_until(seats, idly, lambda state: offers(state, "none"))
    eventually(lambda: seats[0].get()["answered"] == asked["prompt"]["decision"])
    settled = play_until(seats, idly, lambda state: state["version"] > asked["version"])
    times = {event["version"]: event["time"] for event in seats[0].history()}
    assert times[asked["version"] + 1] - times[asked["version"]] >= 0.8
    assert settled["view"]["melds"][0] == []
