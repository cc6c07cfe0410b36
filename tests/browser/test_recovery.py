"""A reload or a restart costs nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import make_move, play

pytestmark = pytest.mark.slow


def test_a_reload_keeps_the_dice_that_were_picked(visit, api):
    guest = api.create("farkle", seed="reload")
    ada = visit().sit(guest)
    ada.action("roll").click()
    ada.page.locator(".throw button:enabled").first.click()
    ada.sees("These score")
    before = ada.page.locator(".stage").inner_text()
    ada.page.reload()
    expect(ada.page.locator(".stage")).to_have_text(before, use_inner_text=True)
    ada.action("bank").click()
    ada.sees("You banked", ".log")


def test_a_move_made_while_the_server_is_down_is_sent_once_it_is_back(visit, start_server):
    server = start_server("--no-rate-limits")
    guest = server.api.create("heckmeck", seed="restart")
    ada = visit(api=server.api).sit(guest)
    ada.excused = ["WebSocket connection"]
    state = play(ada, until=lambda state: state["view"]["rolled"])

    server.kill()
    ada.sees("Reconnecting")
    ada.page.locator(".faces:enabled").first.click()
    expect(ada.page.locator(".faces:enabled")).to_have_count(0)
    server.start()

    ada.sees("You kept", ".log")
    expect(ada.page.locator(".offline")).to_have_count(0)
    assert guest.get()["answered"] == state["prompt"]["decision"]
    make_move(ada, guest, guest.get())
    expect(ada.page.locator(".log li", has_text="You rolled")).to_have_count(2)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("match/gone4ever", "This match isn't here"),
        ("match/gone4ever/review", "This match isn't here"),
        ("nowhere", "There is no such page"),
    ],
)
def test_what_is_missing_is_explained(visit, path, words):
    ada = visit()
    ada.excused = ["404"]
    ada.open(path).sees(words)
    ada.page.get_by_role("link", name="Choose a game").click()
    ada.sees("What shall we play?")
