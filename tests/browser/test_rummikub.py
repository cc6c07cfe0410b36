"""Rearranging the table, following a play step by step, and asking for advice."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import pieces_in, tiles_of
from tests.browser.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.slow

RUN = ["r9", "r10", "r11", "r12", "r13"]


@pytest.fixture
def guest(api):
    """To move, with k11, b11, k13 and b13 on the rack. The other seat has just laid the run."""
    options = {"opening_minimum": 0, "rearrange_on_opening": True}
    first, second = api.table("rummikub", seed="rack 2415", options=options, turn_seconds=0)
    first.move(1, {"type": "play", "table": [RUN]})
    return second


def tile(visitor, name):
    return visitor.page.locator(f'button[data-piece^="{name} "]')


def melds(visitor):
    return [tiles_of(pieces) for pieces in pieces_in(visitor.page, ".meld")]


def drag(visitor, name, target):
    """Drop a tile on the right half of the target, with a finger if the device has no mouse."""
    page = visitor.page
    start, end = tile(visitor, name).bounding_box(), target.bounding_box()
    path = [
        {"x": box["x"] + box["width"] * share, "y": box["y"] + box["height"] / 2}
        for box, share in ((start, 0.5), (end, 0.7), (end, 0.8))
    ]
    if page.evaluate("navigator.maxTouchPoints"):
        screen = page.context.new_cdp_session(page)
        touches = zip(["Start", "Move", "Move", "End"], [*([at] for at in path), []], strict=True)
        for kind, points in touches:
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    else:
        page.mouse.move(**path[0])
        page.mouse.down()
        page.mouse.move(**path[2], steps=3)
        page.mouse.up()
    expect(page.locator("[data-dragged]")).to_have_count(0)


def make_set(visitor, number):
    drag(visitor, f"r{number}", visitor.button("New meld"))
    drag(visitor, f"k{number}", tile(visitor, f"r{number}"))
    drag(visitor, f"b{number}", tile(visitor, f"k{number}"))


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["finger", "mouse"])
def test_the_table_is_rearranged_by_dragging(visit, guest, device):
    ada = visit(device).sit(guest)
    expect(ada.page.locator(".reworked .fresh")).to_have_count(len(RUN))
    make_set(ada, 11)
    assert melds(ada) == [RUN[:2], RUN[3:], ["r11", "k11", "b11"]]
    expect(ada.page.locator(".meld.invalid")).to_have_count(2)

    ada.action("play").click()
    ada.sees("Red 9, red 10 is too short", ".guidance")
    expect(ada.page.locator(".meld:first-child .refused")).to_have_count(2)
    expect(ada.page.locator(".piece.refused")).to_have_count(2)
    ada.button("Undo").click()
    assert melds(ada)[-1] == ["r11", "k11"]
    expect(ada.page.locator(".refused")).to_have_count(0)
    ada.button("Reset").click()
    assert melds(ada) == [RUN]

    make_set(ada, 13)
    ada.page.reload()
    ada.action("play").click()
    ada.sees("You played black 13 and blue 13.", ".log")
    assert guest.get()["view"]["table"] == [RUN[:4], ["r13", "k13", "b13"]]


def test_melds_are_split_and_joined_by_taps(visit, guest):
    ada = visit().sit(guest)
    for name in ("r13", "r12"):
        tile(ada, name).tap()
    ada.button("Split off").tap()
    assert melds(ada) == [RUN[:3], RUN[3:]]
    tile(ada, "r10").tap()
    ada.button("Pick all").tap()
    tile(ada, "r13").tap()
    assert melds(ada) == [RUN]


def test_the_rack_is_sorted_and_the_opening_is_counted(visit, api):
    first, _ = api.table("rummikub", seed="rack 2415")
    ada = visit().sit(first)
    ada.button("Sort by number").click()
    assert tiles_of(pieces_in(ada.page, ".rack")[0])[:5] == ["r2", "o2", "k4", "k5", "o5"]
    for name in ("k6", "k4", "k5"):
        tile(ada, name).tap()
    ada.action("new").tap()
    assert melds(ada) == [["k4", "k5", "k6"]]
    ada.sees("Opening: 15 of 30")


def test_a_turn_is_played_by_keyboard(visit, guest):
    ada = visit(DESKTOP).sit(guest)
    keyboard = ada.page.keyboard

    def reach(target, key):
        for _ in range(30):
            if target.evaluate("element => element === document.activeElement"):
                return keyboard.press("Enter")
            keyboard.press(key)
        pytest.fail(f"{key} never reaches {target}")

    reach(ada.button("New meld"), "Tab")
    keyboard.press("Shift+Tab")
    for name in ("r13", "k13", "b13"):
        reach(tile(ada, name), "ArrowRight")
    reach(ada.action("new"), "Tab")
    reach(ada.action("play"), "Tab")
    ada.sees("You played black 13 and blue 13.", "#announcer")


def test_another_seats_play_is_shown_step_by_step_with_its_rack_tiles_marked(visit, api):
    options = {"opening_minimum": 0, "rearrange_on_opening": True}
    first, second = api.table("rummikub", seed="rack 2415", options=options, turn_seconds=0)
    first.move(1, {"type": "play", "table": [RUN]})
    table = [RUN[:4], ["r13", "k13", "b13"]]
    second.move(1, {"type": "play", "table": table})
    ada = visit().sit(first)
    ada.page.get_by_role("button", name="play step by step").click()
    ada.sees("Take red 13 from the red run 9–13, and add black 13 and blue 13.", ".walkthrough")
    assert tiles_of(pieces_in(ada.page, ".meld.reworked")[0]) == table[1]
    expect(ada.page.locator(".meld .laid")).to_have_count(2)
    ada.check_screen()
    ada.button("Step back").click()
    ada.sees("The table before the play.", ".walkthrough")
    assert melds(ada) == [RUN]
    ada.button("Next").click()
    ada.button("Done").click()
    expect(ada.action("draw")).to_be_enabled()
    assert melds(ada) == table


def test_a_hint_is_walked_through_on_the_board_and_leaves_the_turn_alone(visit, api):
    for number in range(100):
        guest = api.create("rummikub", seed=f"steps {number}", bot_delay_ms=10_000)
        if len(steps := guest.get("/hint")["moves"][0].get("steps") or []) > 1:
            break
    ada = visit().sit(guest)
    ada.button("Hint").click()
    expect(ada.page.locator(".hint .best .play-steps li")).to_have_count(len(steps))
    ada.button("Show the coach's play step by step").click()
    ada.sees(f"Step 1 of {len(steps)}. Lay", ".walkthrough")
    assert melds(ada) == [steps[0]["meld"]]
    expect(ada.page.locator(".rack .piece")).to_have_count(14 - len(steps[0]["meld"]))
    ada.check_screen()
    ada.page.locator(".walkthrough").get_by_role("button", name="Close").click()
    expect(ada.page.locator(".rack button.piece")).to_have_count(14)


def test_advice_takes_typed_tiles_the_stock_and_the_other_racks_and_keeps_them(visit):
    ada = visit().open("advice/rummikub")
    ada.excused = ["400"]
    page = ada.page
    page.get_by_label("Or type your tiles").fill("red 11, B11, 11 yellow, k2")
    page.get_by_label("You have made your opening").uncheck()
    page.get_by_label("Player 2's tiles").select_option(label="40")
    page.get_by_label("Tiles in the stock").select_option(label="50")
    ada.button("Rank my moves").click()
    ada.sees("the other racks hold 52 tiles, not 40", ".answer")
    page.reload()
    page.get_by_label("Tiles in the stock").select_option(label="62")
    ada.button("Rank my moves").click()
    ada.sees("Opens with 33 points", ".answer .best")
    ada.check_screen()
