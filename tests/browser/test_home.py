"""The first screen's lists, the set-up, and being called back to a table."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import SMALL_PHONE, TICKETS
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow

# Headless Chromium never hides a tab, and has no desktop to notify.
OUT_OF_SIGHT = """
    Object.defineProperty(document, "hidden", { get: () => window.outOfSight ?? false });
    window.notified = [];
    window.Notification = class {
        static get permission() { return sessionStorage.permission ?? "default"; }
        static async requestPermission() { return (sessionStorage.permission = "granted"); }
        constructor(title, { body } = {}) {
            if (Notification.permission === "granted") notified.push([title, body]);
        }
        close() { notified.pop(); }
    };
"""


def test_an_old_match_that_waits_for_you_comes_first_and_above_the_fold(visit, api):
    old = api.create("farkle", title="Since Monday")
    newer = [api.create("heckmeck", ["open", "open"]) for _ in range(21)]
    held = [{"match": each.match, "seat": 0, "token": each.token} for each in [*newer, old]]
    over = [{"match": f"m{n}", "token": f"secret{n}", "status": "finished"} for n in range(120)]
    ada = visit(SMALL_PHONE).open("advice")
    ada.excused = ["404"]
    store = "([key, value]) => localStorage.setItem(key, value)"
    ada.page.evaluate(store, [TICKETS, json.dumps(over + held)])
    ada.open().page.get_by_role("button", name="Heckmeck").click()
    ada.page.get_by_label("Friends").check()
    ada.button("Create the table").click()
    ada.sees("Waiting for 1 player")

    ada.open()
    expect(ada.page.locator(".pressing a", has_text="Since Monday")).to_be_in_viewport(ratio=1)
    expect(ada.page.locator(".yours li")).to_have_count(22)
    ada.check_screen()


def test_a_preset_a_seat_count_and_the_company_keep_what_was_chosen(visit):
    ada = visit().open()
    ada.page.get_by_role("button", name="Farkle").click()
    ada.button("More players").click(click_count=2)
    ada.page.get_by_text("Seats and clock").click()
    ada.page.get_by_role("combobox", name="Clock").select_option(label="3 days a move")
    ada.page.get_by_text("House rules").click()
    ada.page.get_by_label("Target").fill("2000")
    ada.page.get_by_label("Teams").select_option(label="Seats 1+3 v 2+4")
    ada.page.get_by_label("Preset").select_option(label="Low")
    ada.button("Fewer players").click(click_count=2)
    ada.sees("Teams with 2 players: none.", "dialog")
    ada.button("More players").click(click_count=4)
    ada.sees("Teams with 6 players: Seats 1+3+5 v 2+4+6.", "dialog")
    ada.page.get_by_label("Friends").check()
    ada.button("Create the table").click()

    setup = ada.guest.get()["setup"]
    chosen = {"target": 2000, "three_pairs": 750, "teams": [[0, 2, 4], [1, 3, 5]]}
    assert chosen.items() <= setup["options"].items()
    assert setup["turn_seconds"] == 3 * 24 * 3600


def test_the_times_for_a_call_and_a_break_are_chosen_and_shown(visit):
    ada = visit(SMALL_PHONE).open()
    ada.page.get_by_role("button", name="Mahjong").click()
    ada.page.get_by_label("Friends").check()
    ada.page.get_by_text("Seats and clock").click()
    ada.page.get_by_label("Time for a call").select_option(label="20 seconds")
    ada.page.get_by_label("Between hands").select_option(label="5 minutes")
    ada.check_screen()
    ada.button("Create the table").click()
    ada.sees("20 seconds a call", ".terms")
    assert {"call_seconds": 20, "break_seconds": 300}.items() <= ada.guest.get()["setup"].items()


def test_a_hidden_tab_notifies_of_your_turn_once_it_is_allowed_to(visit, api):
    first, second = api.table("rummikub", title="Friday")
    grace = visit()
    grace.page.add_init_script(OUT_OF_SIGHT)
    grace.sit(second).page.evaluate("window.outOfSight = true")
    first.answer()
    grace.sees("Your turn", ".status")
    assert grace.page.evaluate("notified") == []

    grace.button("Table").click()
    grace.page.get_by_label("Notify me of my turn").check()
    second.answer()
    first.answer()
    assert eventually(lambda: grace.page.evaluate("notified")) == [["Your turn", "Friday"]]
    second.answer()
    eventually(lambda: not grace.page.evaluate("notified"))
