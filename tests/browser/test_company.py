"""Playing with other people."""

import pytest
from playwright.sync_api import expect

from gamenight_games import GAMES
from tests.browser.visitor import DESKTOP

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_friend_joins_by_the_link_and_markup_stays_text(visit):
    ada = visit(DESKTOP, permissions=["clipboard-read", "clipboard-write"]).open()
    ada.page.get_by_role("button", name="Heckmeck").click()
    ada.page.get_by_label("Friends").check()
    ada.button("Create the table").click()
    ada.sees("Waiting for 1 player")
    ada.check_screen()
    ada.button("Copy").click()
    ada.sees("copied", "#toasts")

    friend = visit()
    friend.page.goto(ada.page.evaluate("navigator.clipboard.readText()"))
    friend.page.get_by_label("Your name").fill(MARKUP)
    friend.button("Take a seat").click()
    ada.sees(MARKUP, ".players")
    friend.page.get_by_label("Message").fill(f"<b>hi</b> {MARKUP}")
    friend.button("Send").click()
    ada.sees(f"{MARKUP} guest <b>hi</b> {MARKUP}", ".chat")

    mover, other = (ada, friend) if ada.guest.get()["prompt"] else (friend, ada)
    expect(other.action("roll")).to_be_disabled()
    mover.action("roll").click()
    other.sees("rolled", "#announcer")
    for visitor in (ada, friend):
        expect(visitor.page.locator("main img, main b, #toasts img")).to_have_count(0)
    friend.check_screen()

    friend.choose("Leave", confirm=True)
    friend.sees("What shall we play?")
    ada.sees(f"{MARKUP} left, and the bot Finch took the seat.", ".log")
    ada.sees(MARKUP, ".chat .speaker")


@pytest.mark.parametrize("game", GAMES)
def test_a_full_table_of_the_longest_names_fits_a_phone(visit, api, game):
    name, size = "W" * 32, GAMES[game].max_seats
    first = api.create(game, ["open"] * size, name=name)
    ada = visit().sit(first.invite(name))
    ada.sees(name, ".sitters")
    ada.check_width()
    for _ in range(size - 2):
        first.invite(name)
    first.answer()
    ada.catch_up(first.post("/chat", text="W" * 500))
    ada.check_width()


def test_a_listed_table_is_found_in_the_lobby(visit, api):
    host = api.create("farkle", ["open", "open"], public=True, name="Listed host")
    grace = visit().open()
    grace.page.get_by_role("link", name="Listed host").click()
    grace.button("Take a seat").click()
    expect(grace.page.locator(".board")).to_be_visible()
    assert (grace.guest.match, grace.guest.seat) == (host.match, 1)


def test_two_who_ask_for_a_quick_match_meet(visit):
    visitors = [visit().open(), visit().open()]
    for visitor in visitors:
        visitor.page.get_by_role("button", name="Rummikub").click()
        visitor.page.get_by_label("Quick match").check()
    for visitor in visitors:
        visitor.button("Find a table").click()
    assert visitors[0].guest.match == visitors[1].guest.match
