"""The result's places."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def tied_match(api):
    """One whose order neither the scores nor the seats' numbers give."""
    options = {"length": "hand", "first_seat": 2}
    for more in range(40):
        host = api.create("mahjong", ["bot:easy"] * 4, options=options, seed="tie" + "!" * more)
        state = host.get(until="prompt")
        scores, places = state["result"]["scores"], state["result"]["places"]
        by_place = sorted(range(4), key=places.__getitem__)
        if by_place != sorted(range(4), key=lambda seat: -scores[seat]):
            return state, by_place
    pytest.fail("no seed gave such a tie")


def test_places_follow_the_tie_break_and_say_what_it_was(visit, api):
    state, by_place = tied_match(api)
    ada = visit().open(f"match/{state['match']}")
    expect(ada.page.locator(".result td.place")).to_have_text(["1st", "2nd", "3rd", "4th"])
    names = [state["seats"][seat]["name"] for seat in by_place]
    expect(ada.page.locator(".result tbody th")).to_have_text(names)
    ada.sees("have equal scores. The higher place goes to whoever was the dealer sooner.")
    ada.check_screen()
