"""Riichi, calls and the win screen. The other three seats are played through the API."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import mahjong
from tests.browser.visitor import DESKTOP

pytestmark = pytest.mark.slow


@pytest.fixture
def seats(api):
    """The dealer waits on the white and green dragons, and the last seat will draw a green one."""
    return api.table("mahjong", 4, seed="wall 630", turn_seconds=0)


def let_others_play(seats):
    """They pass every call and discard what they draw, until the dealer must decide."""
    while not (state := seats[0].get())["prompt"]:
        for guest in seats[1:]:
            prompt = guest.get()["prompt"]
            if prompt:
                idle = (m for m in prompt["moves"] if m["type"] == "none" or m.get("tsumogiri"))
                guest.move(prompt["decision"], next(idle))
                break
    return state


def discard_drawn(ada, seats):
    mahjong(ada, seats[0].get(), {"type": "dahai", "pai": "3p", "tsumogiri": True})
    ada.sees("You discarded 3 of circles.", ".log")


def names_in(visitor, selector):
    return visitor.page.locator(f"{selector} svg").evaluate_all("all => all.map(x => x.ariaLabel)")


def test_riichi_shows_its_waits_and_a_win_its_yaku(visit, seats):
    ada = visit().sit(seats[0])
    ada.button("Riichi").tap()
    ada.sees("Riichi", ".side-own")
    expect(ada.page.locator(".hand button:enabled")).to_have_count(2)
    discard_drawn(ada, seats)
    assert names_in(ada, ".guidance") == ["white dragon", "green dragon"]

    ada.catch_up(let_others_play(seats))
    ada.sees("1 stick", ".compass")
    assert names_in(ada, ".side-own .sideways") == ["3 of circles"]
    assert names_in(ada, ".side-left .latest") == ["green dragon"]
    ada.button("Ron: win").tap()
    ada.sees("You won by ron from Grace", ".sheet")
    (win,) = seats[0].get()["view"]["endings"]
    expect(ada.page.locator(".yaku tr")).to_have_count(len(win["yakus"]))
    ada.sees("Green dragons", ".yaku")
    ada.sees(f"{win['hora_points']:,}", ".worth")
    ada.check_screen()
    ada.button("Next hand").tap()
    ada.sees("1 counter", ".compass")


def test_giving_wins_up_is_warned_of_and_shows_furiten(visit, seats):
    ada = visit(DESKTOP).sit(seats[0])
    ada.button("Riichi").click()
    discard_drawn(ada, seats)
    let_others_play(seats)
    ada.button("Pass").click()
    ada.page.locator(".hand .drawn").hover()
    ada.sees("A discard gives up the win.", ".guidance")
    ada.page.locator(".hand .drawn").click()
    ada.sees("Furiten: no ron", ".guidance")


def test_a_called_tile_joins_a_meld(visit, seats):
    ada = visit().sit(seats[0])
    discard_drawn(ada, seats)
    let_others_play(seats)
    ada.action("pon F F").tap()
    ada.sees("You called pon on green dragon.", ".log")
    assert names_in(ada, ".side-own .called-melds") == ["green dragon"] * 3
    assert names_in(ada, ".side-left .called") == ["green dragon"]
    expect(ada.page.locator(".hand button")).to_have_count(11)


def pick(ada, heap, *tiles):
    ada.button(f"Add to {heap}").click()
    for tile in tiles:
        ada.page.locator(".palette").get_by_role("button", name=tile, exact=True).click()


def test_the_advice_form_takes_a_typed_hand_and_anothers_riichi(visit):
    ada = visit().open("advice/mahjong")
    ada.page.get_by_label("Or type your tiles").fill("258m 34568p 2479s 13z")
    ada.page.get_by_text("Player 3, across").click()
    pick(ada, "player 3's discards, oldest first", "North wind", "1 of bamboo", "5 of characters")
    ada.page.get_by_label("Player 3's riichi").select_option(label="With discard 3")
    ada.button("Rank my moves").click()
    ada.sees("Safe against Player 3's riichi", ".answer")
    safe = """.answer li:has-text("Safe against Player 3's riichi"):not(:has-text("Nearly"))"""
    assert names_in(ada, safe) == ["5 of characters"]
    ada.check_screen()


def test_the_advice_form_takes_melds_scores_and_a_discard_to_win_on(visit):
    ada = visit().open("advice/mahjong")
    ada.page.get_by_label("Or type your tiles").fill("45m 234p 678p 88s")
    ada.page.get_by_label("Round").select_option(label="East 4")
    ada.page.locator("summary", has_text="You").first.click()
    ada.page.get_by_label("Your points").fill("40000")
    pick(ada, "your open melds, one after the other", *["red dragon"] * 3)
    ada.page.get_by_label("Deciding on").select_option(label="Player 2's discard")
    ada.page.locator(".palette").get_by_role("button", name="6 of characters").click()
    ada.button("Rank my moves").click()
    ada.sees("Ron: win", ".answer .best")
    ada.sees("3.00", ".answer .best")
