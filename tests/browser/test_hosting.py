"""An evening's mishaps: a pause, a break, a dead phone, a substitute and a resignation."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.links import scan
from tests.browser.visitor import DESKTOP
from tests.harness.api import refused

pytestmark = pytest.mark.slow


def offered(visitor):
    """The buttons of the table's dialog."""
    visitor.button("Table").click()
    buttons = visitor.page.locator("dialog .body button").all_inner_texts()
    visitor.button("Close").click()
    return set(buttons) - {"Share", "Leave", "Move to another device"}


def test_the_host_pauses_and_any_player_plays_on(visit, api):
    host, guest = api.table("farkle", turn_seconds=300)
    ada, grace = visit().sit(host), visit().sit(guest)
    assert offered(grace) == {"Resign"}
    ada.choose("Pause")
    grace.sees("Paused", ".status")
    expect(grace.page.get_by_role("timer")).to_have_count(0)
    grace.check_screen()
    grace.button("Play on").click()
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"5:00|4:\d\d"))

    grace.choose("Resign", confirm=True)
    ada.sees("You won by resignation", ".result h2")
    ada.sees("Grace forfeited", ".result tr:has-text('Grace')")


def test_a_substitute_scans_in_and_everybody_keeps_the_credit_for_their_own_moves(visit, api):
    host, leaver = api.table("farkle", options={"target": 500, "first_seat": 1}, seed="credit")
    leaver.answer()
    host.post("/pause")
    leaver.post("/leave")
    ada = visit().sit(host)
    ada.sees("Grace left, and the bot Finch took the seat.", ".log")
    ada.choose("Substitute for seat 2")
    link = scan(ada)
    ada.check_screen()

    lin = visit()
    lin.page.goto(link)
    lin.page.get_by_label("Your name").fill("Lin")
    lin.check_screen()
    lin.button("Take over").click()
    lin.sees("You took over seat 2 from Finch.", ".log")
    ada.sees("Lin has the seat now", "dialog")
    assert lin.page.url == f"{api.url}/#/match/{host.match}"
    expect(lin.page.locator(".log li", has_text="rolled")).to_have_text([re.compile("^Grace ")])

    host.post("/unpause")
    others = api.threads.submit(host.play_out)
    lin.catch_up(lin.guest.play_out())
    others.result()
    spells = re.compile(r"Grace until .+, then Finch \(a bot\) until .+, then Lin")
    expect(lin.page.locator(".result tr", has_text="You")).to_contain_text(spells)
    expect(lin.page.locator(".result")).not_to_contain_text("forfeited")
    # In Lin's own review, the coach speaks at this step, as the keep was Lin's.
    ada.open(f"match/{host.match}/review").button("Next step").click()
    ada.sees("Grace rolled", ".commentary")
    ada.sees("Grace", ".stage .players")
    ada.sees("then Lin", ".panel:has-text('Who sat where')")
    ada.button("Last step").click()
    expect(ada.page.locator(".stage .players")).not_to_contain_text("Grace")


def test_a_seat_moves_to_another_device_once(visit, api):
    host, _ = api.table()
    old = visit(DESKTOP).sit(host)
    old.choose("Move to another device")
    link = old.page.get_by_label("Link to the seat").input_value()
    old.button("Close").click()
    old.choose("Move to another device")
    expect(old.page.get_by_label("Link to the seat")).to_have_value(link)
    old.button("Replace this link").click()
    old.sees("The old link has stopped working.", "dialog")
    link = old.page.get_by_label("Link to the seat").input_value()

    new = visit()
    requests = []
    new.page.on("request", lambda request: requests.append(request.url))
    new.page.goto(link)
    new.button("Continue as Ada").click()
    new.sees("You moved to another device.", ".log")
    assert not any(link.split("/")[-2] in url for url in requests)
    old.sees("Your seat has moved to another device.")
    assert "Pause" in offered(new)
    with refused("bad_token"):
        host.get()

    old.page.goto(link)
    old.sees("This link has been used")
    expect(old.page.locator(".arrival")).to_have_count(0)


def test_an_away_player_is_told_truly_whether_a_bot_plays(visit, api):
    host, _ = api.table("farkle", turn_seconds=1, away_after=1, bot_delay_ms=10_000)
    host.post("/pause")
    ada = visit().sit(host)
    assert offered(ada) == {"Play on", "Resign"}
    ada.button("Play on").click()
    ada.sees("a bot is playing for you", ".banner")
    ada.sees("You ran out of time.", ".log")
    ada.sees("Your bot rolled", ".log")
    ada.choose("Pause")
    ada.sees("After the pause, a bot will play for you", ".banner")

    alone = api.create("farkle", turn_seconds=1, away_after=1)
    ada.sit(alone).sees("The match rests until a player is back", ".banner")
    ada.sees("Resting", ".status")
    ada.button("I'm back").click()
    ada.sees("You came back.", ".log")


def test_the_host_removes_a_player_whose_phone_has_died(visit, api):
    options = {"first_seat": 1}
    host, _ = api.table(
        "farkle", options=options, turn_seconds=1, away_after=1, bot_delay_ms=10_000
    )
    ada = visit().sit(host)
    ada.choose("Remove Grace", confirm=True)
    ada.sees("The host removed Grace", ".log")
    expect(ada.page.locator(".log li", has_text="rolled").first).to_contain_text("Grace's bot")
    expect(ada.button("Substitute for seat 2")).to_be_visible()
    ada.check_screen()


def test_without_a_clock_the_wait_for_a_removal_is_counted_down(visit, api):
    host, *_ = api.table("farkle", 3, options={"first_seat": 1}, turn_seconds=0)
    ada = visit()
    ada.page.clock.install()
    ada.sit(host).button("Table").click()
    expect(ada.page.locator("dialog .soon")).to_have_text([re.compile(r"Removable in (2:00|1:)")])
    expect(ada.button("Remove Grace (2)")).to_have_count(0)
    ada.page.clock.set_system_time(host.get()["time"] + 125)
    expect(ada.button("Remove Grace (2)")).to_be_visible()
    expect(ada.button("Remove Grace (3)")).to_have_count(0)


def test_who_has_resigned_watches_a_bot_and_may_still_chat(visit, api):
    host, *_ = api.table("heckmeck", 3, hints=True)
    host.answer()
    ada = visit().sit(host)
    ada.choose("Resign", confirm=True)
    ada.sees("You resigned, and the bot Wren took the seat.", ".log")
    ada.sees("Wren kept", ".log")
    ada.sees("You rolled", ".log")
    ada.sees("Grace (2) became the host.", ".log")
    assert offered(ada) == set()
    expect(ada.button("Hint")).to_have_count(0)
    ada.page.get_by_label("Message").fill("Good night")
    ada.button("Send").click()
    ada.sees("Ada Good night", ".chat")


def test_a_host_without_a_seat_hands_seats_out_and_announces(visit):
    host = visit(DESKTOP).open()
    host.page.get_by_role("button", name="Heckmeck").click()
    host.page.get_by_label("Friends").check()
    host.page.get_by_label("Title").fill("Club <final>")
    host.page.get_by_label("Host without playing").check()
    host.page.get_by_text("Seats and clock").click()
    host.page.get_by_role("combobox", name="Clock").select_option(label="1 week a move")
    host.button("Create the table").click()
    host.button("Link for seat 2").click()
    grace = visit()
    grace.page.goto(scan(host))
    grace.sees("Club <final>", "h1")
    grace.page.get_by_label("Your name").fill("Grace")
    grace.button("Take a seat").click()
    host.sees("Grace has the seat now", "dialog")
    host.button("Close").click()
    host.button("Start now, with bots").click()

    host.sees("Hosting", ".status")
    expect(grace.page.get_by_role("timer")).to_have_text(re.compile("7 d 0 h|6 d 23 h"))
    assert grace.guest.get()["setup"]["break_seconds"] == 30
    host.page.get_by_label("Message").fill("Last round")
    host.button("Send").click()
    grace.sees("The host: Last round", "#toasts")
    assert offered(host) == {"Pause", "Call off", "Link", "Remove"}
    host.check_screen()
    host.choose("Pause")
    grace.sees("Paused", ".status")
    expect(grace.button("Play on")).to_have_count(0)


def test_a_host_without_a_seat_gives_a_dead_phones_player_a_new_link(visit, api):
    ticket = api.call("POST", "/v1/matches", json={"game": "farkle", "seats": ["reserved"] * 2})
    spectator = api.guest(ticket).spectator
    dead, _ = (spectator.invite("Grace", key=each["key"]) for each in ticket["invites"])
    dead.answer()
    host = visit().sit(api.guest(ticket), reserved=[0, 1])
    host.button("Link for seat 1").click()
    grace = visit()
    grace.page.goto(scan(host))
    grace.button("Continue as Grace").click()
    grace.sees("You rolled", ".log")
    assert "earlier" not in grace.guest.get()["seats"][0]
    with refused("bad_token"):
        dead.get()


def test_a_break_is_counted_down_until_everybody_is_ready(visit, api):
    players = api.table("rummikub", options={"hands": 2}, break_seconds=300, seed="break")
    while not (state := players[0].get()).get("on_break"):
        players[state["turn"]].answer()
    ada = visit().sit(players[0])
    ada.sees("Break", ".status")
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile("5:00|4:"))
    board = ada.page.locator(".stage").bounding_box()
    # The bar has a button only once the sheet's own is gone, and has not got through.
    expect(ada.button("Ready")).to_have_count(0)
    ada.excused = ["ERR_FAILED"]
    ada.page.route("**/ready", lambda route: route.abort())
    ada.button("Next hand").click()
    expect(ada.page.locator("#toasts .error")).to_be_visible()
    ada.page.unroute("**/ready")
    ada.page.locator(".bar").get_by_role("button", name="Ready").click()
    ada.sees("Waiting for Grace", ".status")
    players[1].post("/ready")
    ada.sees("turn", ".status")
    assert ada.page.locator(".stage").bounding_box()["y"] == board["y"]
