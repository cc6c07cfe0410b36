"""Getting to your seat, and to no other: invitations, quick matches and rematches."""

import re

import pytest
from playwright.sync_api import expect

from gamenight_server.api import pages
from tests.browser.links import scan
from tests.browser.visitor import MODULES
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow

COUNTDOWN = re.compile(r"empty seats in \d+:\d\d")


def people(guest):
    return [seat["name"] for seat in guest.get()["seats"] if seat["kind"] == "player"]


def test_the_qr_library_is_the_published_one():
    published = MODULES / "uqr"
    ours = (pages.FOLDER / "vendor" / "uqr.js").read_text(encoding="utf-8")
    heading, code = ours.split("*/\n", 1)
    assert code == (published / "dist" / "index.mjs").read_text(encoding="utf-8")
    assert (published / "LICENSE").read_text(encoding="utf-8") in heading


def test_when_the_host_leaves_the_next_player_starts_and_an_empty_table_is_unlisted(visit, api):
    host = api.create("farkle", ["open"] * 3, public=True, title="Left behind")
    grace = visit(color_scheme="dark").sit(host.invite())
    grace.button("Show a QR code").click()
    assert scan(grace) == grace.page.url
    grace.button("Close").click()
    expect(grace.button("Start now, with bots")).to_have_count(0)
    host.post("/leave")
    expect(grace.button("Start now, with bots")).to_be_visible()

    api.create("farkle", ["open"] * 2, public=True, title="Still here")
    grace.choose("Leave", confirm=True)
    grace.sees("Still here")
    expect(grace.page.locator("main")).not_to_contain_text("Left behind")


def test_an_invitation_in_two_tabs_gives_one_seat(visit, api):
    host = api.create("farkle", ["open"] * 4)
    grace = visit().open(f"match/{host.match}")
    tabs = [grace.page, grace.page.context.new_page()]
    tabs[1].goto(grace.page.url)
    held = []
    grace.page.context.route("**/join", lambda route: held.append(route))
    for tab in tabs:
        tab.get_by_role("button", name="Take a seat").click()
    eventually(lambda: grace.page.title() and held)
    held[0].continue_()
    for tab in tabs:
        expect(tab.locator(".sitters li", has_text="you")).to_have_count(1)
    assert (len(held), people(host)) == (1, ["Ada", "Guest"])

    key = host.post("/invite", seat=2)["key"]
    grace.open(f"match/{host.match}/seat/2/{key}").sees("This browser already has a seat")
    expect(grace.button("Take a seat")).to_have_count(0)


def test_a_withdrawn_link_is_explained_and_not_offered_again(visit, api):
    ticket = api.call("POST", "/v1/matches", json={"game": "farkle", "seats": ["reserved"] * 2})
    api.guest(ticket).post("/invite", seat=0)
    grace = visit().open(f"match/{ticket['match']}/seat/0/{ticket['invites'][0]['key']}")
    grace.excused = ["403"]
    grace.button("Take a seat").click()
    grace.sees("This link has been used or withdrawn")
    expect(grace.button("Take a seat")).to_have_count(0)


def test_a_second_quick_match_leads_back_to_the_first(visit):
    ada = visit().open()
    seats = []
    for _ in range(2):
        ada.page.get_by_role("button", name="Farkle").click()
        ada.page.get_by_label("Quick match").check()
        ada.button("More players").click()
        ada.button("Find a table").click()
        expect(ada.page.locator(".filling")).to_have_text(COUNTDOWN)
        seats.append(ada.guest)
        ada.page.go_back()
    assert seats[0] == seats[1]
    assert people(seats[0]) == ["Guest"]


def test_each_group_has_a_queue_of_its_own_however_it_is_typed(visit):
    ada = visit().open()
    for group in ("chess club", " Tea Room "):
        ada.page.get_by_role("button", name="Heckmeck").click()
        ada.page.get_by_label("Quick match").check()
        ada.button("More players").click()
        ada.page.get_by_label("Group").fill(group)
        with ada.page.expect_request("**/quickmatch") as asked:
            ada.button("Find a table").click()
        assert asked.value.post_data_json["pool"] == group.strip().lower()
        expect(ada.page.locator(".filling")).to_have_text(COUNTDOWN)
        ada.page.go_back()


def finished_table(api):
    host, friend = api.table("farkle")
    friend.post("/resign")
    return host, friend


def test_a_rematch_link_leads_a_friend_to_their_seat(visit, api):
    host, friend = finished_table(api)
    grace = visit().sit(friend)
    again = api.guest(host.post("/rematch"))
    expect(grace.page.locator(".result")).to_contain_text(COUNTDOWN)
    grace.open(f"match/{again.match}").sees("Your seat is kept for you")
    expect(grace.page.locator(".filling")).to_have_text(COUNTDOWN)
    grace.button("Take your seat").click()
    expect(grace.page.locator(".board")).to_be_visible()
    assert people(again) == ["Ada", "Grace"]


def test_a_rematch_that_has_started_can_only_be_watched(visit, api):
    host, friend = finished_table(api)
    again = api.guest(host.post("/rematch"))
    grace = visit().sit(friend)
    expect(grace.button("Join the rematch")).to_be_visible()
    again.post("/start")
    grace.sees("The rematch has started without you.")
    expect(grace.button("Join the rematch")).to_have_count(0)
    grace.page.get_by_role("link", name="Watch the rematch").click()
    grace.sees("Watching", ".status")
