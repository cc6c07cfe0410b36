"""A tournament through the page: its organiser, its entrants and its big screen."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.links import scan
from tests.browser.visitor import DESKTOP, SMALL_PHONE
from tests.harness.api import Api
from tests.harness.players import sign_up
from tests.harness.server import Server
from tests.harness.tournaments import Event

pytestmark = pytest.mark.slow

NAMES_IN = """async texts => {
    const { readPasted } = await import(document.querySelector("[href$='/pasted.js']").href);
    return texts.map(readPasted).map(({ rows, columns }) => rows.map(row => row[columns[0]]));
}"""
PASTED = {
    "\ufeffAda\r\n\r\n  Zoë \r\n": ["Ada", "Zoë"],
    "Ada\r\tGrace\r": ["Ada", "Grace"],
    'Byron, Ada\n"Doc" Watson\n"Hopper, Grace"': ["Byron, Ada", '"Doc" Watson', "Hopper, Grace"],
    '"Ada\nByron"\t1815\n\t\n"Al ""Ace"" Lee"\t1990': ["Ada Byron", 'Al "Ace" Lee'],
    "1\tada@example.org\tAda\n2\t\tGrace": ["Ada", "Grace"],
    "Club;Name\nLeeds;Ada\nYork;Grace": ["Ada", "Grace"],
    '"Byron, Ada",paid\nGrace,': ["Byron, Ada", "Grace"],
    "Ada\tplayer\nGrace\tplayer": ["Ada", "Grace"],
    "Members\t\n\nNo.\tName\n1\tAda": ["Ada"],
    "Name, Town\nAda, Leeds": ["Ada"],
    "Name\nAda": ["Ada"],
    " \n": [],
    '"Ada\nGrace': ['"Ada', "Grace"],
}


def confirm(visitor, name):
    visitor.button(name).click()
    visitor.page.locator("dialog .danger").click()


def test_names_are_found_however_they_were_pasted(visit):
    assert visit().open("tournaments").page.evaluate(NAMES_IN, list(PASTED)) == [*PASTED.values()]


def test_an_organiser_runs_a_duplicate_tournament_from_a_phone(visit, api):
    player = sign_up(api)
    host = visit(SMALL_PHONE).sign_in(player, "tournaments/new")
    page = host.page
    page.get_by_label("Name", exact=True).fill("<b>Cup</b>")
    page.get_by_label("Game").select_option(label="Farkle")
    page.get_by_label("Duplicate").check()
    host.check_screen()
    host.button("Create the tournament").click()
    host.button("Add guests").click()
    page.locator("textarea").fill("Name\tPaid\r\nZoë\tyes\r\n\t\r\n=Ada\tno\r\nzoë\tno\r\n")
    host.button("Add them").click()
    for said in ("Added 2 guests", "heading “Name, Paid”", "1 blank row", "1 repeat: zoë"):
        host.sees(said, "dialog")
    page.reload()
    host.button("Link for Zoë").click()
    address, _, key = scan(host).partition("/guest/")
    path = f"/v1/tournaments/{address.rpartition('/')[2]}"
    setup = player.get(path)["setup"]
    assert (setup["duplicate"], setup["break_seconds"], setup["table_size"]) == (True, 30, 4)

    # A key that another browser has replaced must not be printed.
    page.goto(f"{address}/links")
    expect(page.locator(".slips .qr")).to_have_count(2)
    player.post(f"{path}/entrants/e2/key")
    host.sees("This browser has no link for =Ada.")
    expect(page.locator(".slips h2")).to_have_text(["Zoë"])
    confirm(host, "Make new links")
    expect(page.locator(".slips h2")).to_have_text(["Zoë", "=Ada"])

    page.goto(f"{address}/guest/{key}")
    host.sees("This link is for Zoë")
    page.get_by_role("link", name="See the tournament").click()
    host.button("Start round 1").click()
    expect(page.locator(".fixture .urgent")).to_have_text(["missing"] * 2)
    zoe = api.guest(api.call("POST", f"{path}/seat", headers={"Authorization": f"Bearer {key}"}))
    expect(page.locator(".fixture li:has(.urgent) bdi")).to_have_text(["=Ada"])
    expect(page.get_by_role("link", name="Watch")).to_have_count(0)
    host.check_screen()
    host.button("Pause all").click()
    confirm(host, "Start table 1")
    host.sees("a bot plays", ".fixture")
    page.get_by_label("Announcement", exact=True).fill("Tea")
    host.button("Announce").click()
    host.sees("Tea", ".announcements")
    assert zoe.get()["paused"]
    assert zoe.history()[-1]["text"] == "Tea"

    def score(verb, scores):
        host.button(f"{verb} table 1").click()
        for name, value in scores.items():
            page.get_by_role("dialog").get_by_label(name).fill(value)
        host.button("Save the result").click()

    score("Settle", {"Zoë": "300", "=Ada": "200"})
    host.button("Start round 2").click()
    page.get_by_role("combobox", name="Round").select_option(label="Round 1")
    score("Correct", {"Zoë": "-5"})
    expect(page.locator(".placings tbody bdi")).to_have_text(["=Ada", "Zoë"])
    confirm(host, "End early")
    host.sees("Finished", ".lead")
    with page.expect_download() as saved:
        host.button("Standings as CSV").click()
    rows = csv.DictReader(Path(saved.value.path()).read_text("utf-8-sig").splitlines())
    assert [(row["name"], row["score"]) for row in rows] == [("'=Ada", "200"), ("Zoë", "-5")]
    host.open("tournaments").sees("<b>Cup</b>", ".yours")


def test_entrants_are_taken_from_table_to_table_through_a_restart_and_a_new_key(visit, tmp_path):
    with Server("--data-dir", tmp_path) as server, Api(server.url) as api:
        event = Event(sign_up(api), rounds=3, duplicate=True, turn_seconds=0)
        [entrant] = event.add_guests("Ada")
        home = f"tournament/{event.id}"
        ada = visit(SMALL_PHONE, api).open(f"{home}/guest/{event.keys[entrant]}")
        ada.sees("You are in", ".next")
        assert ada.page.url == f"{api.url}/#/{home}"
        ada.open().page.locator(".cups a").click()
        ada.sees("You are in", ".next")
        ada.page.reload()
        grace = visit(SMALL_PHONE, api).sign_in(sign_up(api), home)
        grace.button("Enter as a player").click()
        for each in (ada, grace):
            each.sees("You are in", ".next")
            each.excused += ["net::ERR_", "WebSocket", "status of 401", "status of 503"]
        server.kill()
        ada.sees("Reconnecting")
        server.start()

        event.post("/rounds")
        for each in (ada, grace):
            each.sees("Round 1, table 1", ".bar")
        event.post("/pause")
        ada.sees("The organiser paused the match.", ".log")
        expect(ada.button("Play on")).to_have_count(0)
        ada.button("Table").click()
        expect(ada.page.locator("dialog .body button")).to_have_text(["Resign"])
        ada.button("Close").click()
        event.post("/unpause")
        ada.page.get_by_role("link", name="Back to the tournament").click()
        ada.sees("Round 1: go to table 1", ".next")
        ada.check_screen()
        ada.button("Go to your table").click()
        ada.choose("Resign", confirm=True)
        ada.sees("Wait for round 2", ".next")
        expect(ada.button("Rematch")).to_have_count(0)
        ada.check_screen()
        grace.page.get_by_role("link", name="Review").click()

        event.post("/rounds")
        for each in (ada, grace):
            each.sees("Round 2, table 1", ".bar")
        onlooker = visit(api=api).open(f"match/{event.tables()[0]['match']}")
        onlooker.sees("nobody may watch a table until its round ends")
        key = event.post(f"/entrants/{entrant}/key")["key"]
        ada.sees("Your link no longer works")
        ada.open(f"{home}/guest/{event.keys[entrant]}").sees("This link doesn't work")
        ada.open(f"{home}/guest/{key}").sees("Round 2, table 1", ".bar")
        assert ada.guest.get()["seats"][ada.guest.seat] == {"kind": "player", "name": "Ada"}


def test_the_big_screen_follows_and_gives_intervals_after_ten_rounds(visit, api):
    event = Event(sign_up(api), rounds=11)
    ada, _ = event.add_guests("Ada", "Grace")
    wall = visit(DESKTOP).open(f"tournament/{event.id}/screen")
    for number in range(1, 11):
        [table] = event.post("/rounds")["rounds"][-1]["tables"]
        if number == 10:
            wall.sees("Round 10 of 11")
            expect(wall.page.locator(".fixture bdi")).to_have_count(2)
            expect(wall.page.locator(".interval")).to_have_count(0)
        scores = [int(each == ada) for each in table["entrants"]]
        event.post("/results", round=number, table=1, scores=scores)
    line = event.standings()[ada]
    wall.sees(re.compile(rf"Ada clear lead10.001.00 {line['low']:.2f}.1.00"), ".placings")
    wall.check_screen()
