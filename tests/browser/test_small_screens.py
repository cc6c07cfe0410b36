"""At 360 by 640, what a decision needs is in sight or a swipe away."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import crowded_rummikub, idly, offers, play_until
from tests.browser.visitor import SMALL_PHONE

pytestmark = pytest.mark.slow

DICE_AND_SUMS = ".throw button, .kept, .player, .grill li, .action"


def keeping(visit, api, game, size):
    """Ada has kept dice from her first roll, and is to choose from her second."""
    seats = api.table(game, size, seed="small", turn_seconds=600, hints=True)
    for kind in ("roll", "keep", "roll"):
        prompt = seats[0].get()["prompt"]
        seats[0].move(prompt["decision"], next(m for m in prompt["moves"] if m["type"] == kind))
    ada = visit(SMALL_PHONE).sit(seats[0])
    expect(ada.page.locator(".throw button:enabled").first).to_be_visible()
    return ada, seats


@pytest.mark.parametrize(("game", "size"), [("farkle", 4), ("farkle", 16), ("heckmeck", 7)])
def test_a_full_table_of_dice_fits(visit, api, game, size):
    ada, _ = keeping(visit, api, game, size)
    assert ada.hidden(DICE_AND_SUMS) == []
    ada.check_screen()


def test_neither_a_pause_nor_a_long_message_covers_the_dice(visit, api):
    ada, seats = keeping(visit, api, "farkle", 16)
    seats[0].post("/pause")
    ada.sees("Paused", ".status")
    assert ada.hidden(".throw button, .kept, .player.active, .action") == []
    seats[1].post("/chat", text="a long story " * 38)
    toast = ada.page.locator(".toasts p").bounding_box()
    assert toast["y"] + toast["height"] <= ada.page.locator(".centre").bounding_box()["y"] + 1
    assert toast["x"] + toast["width"] <= ada.button("Play on").bounding_box()["x"]


def test_four_rummikub_seats_and_the_stock_take_one_row(visit, api):
    first, *_ = api.table("rummikub", 4, options={"hands": 2})
    ada = visit(SMALL_PHONE).sit(first)
    plates = ada.page.locator(".players li")
    expect(plates).to_have_count(5)
    expect(plates.locator(".namesake")).to_have_text(["(2)", "(3)", "(4)"])
    assert ada.hidden(".namesake") == []
    assert len({plate.bounding_box()["y"] for plate in plates.all()}) == 1
    assert plates.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")


def test_all_discards_show_under_a_late_call(visit, api):
    seats = api.table("mahjong", 4, seed="calls", turn_seconds=0)
    play_until(seats, idly, lambda s: offers(s, "none") and len(s["view"]["rivers"][0]) > 14)
    ada = visit(SMALL_PHONE).sit(seats[0])
    assert ada.hidden(".river .piece, .compass, .hand .piece, .action") == []
    ada.check_screen()


def swipe(visitor, box, down):
    screen = visitor.page.context.new_cdp_session(visitor.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, share in (("Start", 0), *(("Move", step / 8) for step in range(1, 9))):
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y + down * share}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_long_rummikub_table_scrolls_by_a_swipe_and_to_what_is_moved_or_refused(visit, api):
    guest = crowded_rummikub(api)
    view = guest.get()["view"]
    assert sum(map(len, view["table"])) >= 65
    assert len(view["rack"]) == 25
    ada = visit(SMALL_PHONE).sit(guest)
    page = ada.page
    assert ada.hidden(".meld .piece, .rack .piece, .action") == []
    ada.check_screen()

    page.set_viewport_size({"width": 360, "height": 540})
    assert ada.hidden(".meld .piece")
    swipe(ada, page.locator(".meld .piece").nth(30).bounding_box(), -110)
    page.wait_for_function("() => document.querySelector('.melds').scrollTop > 0")
    expect(ada.button("Undo")).to_be_disabled()

    def scroll_to_top():
        page.locator(".melds").evaluate("melds => melds.scrollTo(0, 0)")

    page.locator(".rack .piece").first.tap()
    scroll_to_top()
    ada.action("new").tap()
    assert ada.hidden(".meld .laid") == []
    scroll_to_top()
    ada.action("play").tap()
    assert ada.hidden(".piece.refused") == []
