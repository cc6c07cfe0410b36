"""Taking a name, a player's devices, and a server whose database is missing or away."""

import json
import secrets

import pytest
from playwright.sync_api import expect

from tests.browser import clicks, links
from tests.browser.visitor import DESKTOP, SMALL_PHONE
from tests.harness.api import refused
from tests.harness.players import sign_up
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


def submit(visitor, label, text):
    field = visitor.page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def keys_in(visitor):
    stored = visitor.page.evaluate("[{...localStorage}, {...sessionStorage}]")
    return sum(map(json.dumps(stored).count, ("gnp_", "gnt_")))


def test_a_name_is_taken_recovered_by_its_saved_code_and_given_up(visit, api):
    name, other = f"Ada <b>? #{secrets.token_hex(3)}", sign_up(api)
    ada = visit(SMALL_PHONE).open()
    ada.excused = ["409", "403"]
    ada.button("Sign in").click()
    submit(ada, "Name", other.name.upper())
    ada.sees(other.name.upper(), "dialog .failure")
    ada.check_screen()
    submit(ada, "Name", name)
    code = ada.page.get_by_label("Recovery code", exact=True).inner_text()
    with ada.page.expect_download() as saved:
        ada.button("Save as a file").click()
    assert code in saved.value.path().read_text()
    assert code not in ada.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    ada.check_screen()
    expect(ada.page.locator(".reminder")).to_be_attached()
    ada.button("I have kept it").click()
    expect(ada.page.locator(".reminder")).not_to_be_attached()

    first_key = ada.account["key"]
    ada.link(f"{name}: profile").click()
    ada.sees(name, "h1")
    ada.link("Account").click()
    ada.sees("This one")
    ada.check_screen()
    ada.button("Sign out").click()
    ada.sees("This is your only device", "dialog")
    ada.page.locator("dialog .danger").click()
    ada.button("Sign in").click()
    with refused("bad_token"):
        api.call("GET", "/v1/me", headers={"X-Gamenight-Token": first_key})

    ada.page.get_by_label("Recover", exact=True).check()
    submit(ada, "Recovery code", "0" * 24)
    ada.sees("This is no player's recovery code.", "dialog")
    submit(ada, "Recovery code", code.lower().replace("-", " "))
    ada.sees(f"You are signed in as {name}.", "#toasts")
    ada.open("account").button("Delete my account").click()
    submit(ada, "Type your name to confirm", "Grace")
    ada.sees(f"Your name is {name}", "dialog")
    submit(ada, "Type your name to confirm", name.lower())
    ada.sees("Your account is deleted.", "#toasts")
    assert not keys_in(ada)
    assert sign_up(api, name).name == name


def test_a_linked_device_plays_the_same_match_until_it_is_revoked(visit, api):
    player = sign_up(api)
    seated = player.create("heckmeck", title="On the train")
    phone, laptop = visit(SMALL_PHONE).sign_in(player), visit(DESKTOP).open()
    laptop.button("Sign in").click()
    laptop.page.get_by_label("Link a device").check()
    code = laptop.page.get_by_label("Link code").inner_text()
    laptop.check_screen()
    phone.page.goto(links.decode(laptop))
    expect(phone.page.get_by_label("Its code")).to_have_value(code)
    assert len(player.get("/v1/me/devices")["devices"]) == 1  # a link alone approves nothing
    phone.button("Link").click()

    laptop.page.locator(".pressing a", has_text="On the train").click()
    laptop.sees("Your turn", ".status")
    clicks.make_move(laptop, seated, seated.get())
    laptop.button("Table").click()
    expect(laptop.button("Pause")).to_be_visible()
    expect(laptop.button("Move to another device")).to_have_count(0)

    phone.button("Revoke Chrome on Linux").click()
    phone.page.locator("dialog .danger").click()
    laptop.sees("its key has been revoked", "#toasts")
    laptop.sees("Watching", ".status")
    assert not keys_in(laptop)
    expect(phone.page.locator(".devices li")).to_have_count(1)


def test_a_server_without_a_database_offers_nothing_about_players(start_server, visit, api):
    ada = visit(api=start_server().api).sign_in(sign_up(api))  # from when it had one
    ada.page.get_by_role("button", name="Farkle").click()
    ada.page.get_by_label("Friends").check()
    for words in ("Sign in", "Take a name", "Rated", "Challenge", "leaderboard"):
        expect(ada.page.locator("body")).not_to_contain_text(words)
    ada.button("Create the table").click()
    ada.sees("Guest", ".sitters")
    expect(ada.page.locator(".mark")).to_have_count(0)
    ada.open("players").sees("There is no such page")


def test_play_goes_on_while_the_database_is_away_and_the_rating_follows(
    postgres, start_server, visit
):
    api = start_server("--database-url", postgres.database().url).api
    player = sign_up(api)
    ada = visit(api=api).sign_in(player)
    ada.excused = ["503"]
    with postgres.killed():
        ada.link(f"{player.name}: profile").click()
        ada.sees("The database can't be reached, though play goes on.")
        ada.open().page.get_by_role("button", name="Heckmeck").click()
        ada.page.get_by_label("Rated").check()
        ada.button("Play").click()
        ada.sees("Your turn", ".status")
        clicks.make_move(ada, ada.guest, ada.guest.get())
        ada.choose("Resign", confirm=True)
        ada.sees("Rating to come", ".result")
    eventually(lambda: ada.page.locator(".result .change.loss").count())
    assert ada.account["key"] == player.key
