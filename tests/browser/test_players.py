"""Challenges, rated matches, profiles and leaderboards."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import clicks
from tests.browser.visitor import DESKTOP, SMALL_PHONE
from tests.harness.players import sign_up
from tests.harness.waiting import eventually
from tests.server.players.stores import drop_from_redis

pytestmark = pytest.mark.slow


def test_a_rated_match_moves_a_rating_and_is_found_again_after_redis_drops_it(
    visit, api, shared_redis
):
    player = sign_up(api)
    ada = visit(SMALL_PHONE).sign_in(player)
    ada.page.get_by_role("button", name="Heckmeck").click()
    ada.button("More players").click(click_count=4)
    ada.page.get_by_text("House rules").click()
    ada.page.get_by_label("Preset").select_option(index=1)
    ada.page.get_by_label("Rated").check()
    ada.sees("Leaving, or being away at the end, loses.", "dialog")
    ada.sees("4", ".stepper output")
    ada.button("Fewer players").click(click_count=2)
    ada.check_screen()
    ada.button("Play").click()
    ada.sees("Your turn", ".status")
    seated = ada.guest
    clicks.make_move(ada, seated, seated.get())
    expect(ada.button("Hint")).to_have_count(0)
    ada.button("Table").click()
    expect(ada.page.locator("dialog .buttons button")).to_have_text(["Share", "Resign", "Leave"])
    ada.choose("Resign", confirm=True)
    [past] = player.history(1)
    change = f"\N{MINUS SIGN}{-round(past['rating_change'])}"
    ada.sees(f"Rating {round(past['rating'])} {change}", ".result")
    expect(ada.button("Rematch")).to_be_visible()

    drop_from_redis(shared_redis.client, seated.match)
    later = visit(DESKTOP).sign_in(player.link())
    later.link("Your ratings and matches").click()
    later.sees(f"Heckmeck · Forfeited {change}", ".past")
    expect(later.page.get_by_role("img", name="Rating after each of 1 match")).to_be_visible()
    later.check_screen()
    with later.page.expect_download() as saved:
        later.button("Export the records").click()
    assert json.loads(saved.value.path().read_text()) == seated.get("/record")
    later.page.locator(".past .about").click()
    later.sees(change, ".result")
    expect(later.button("Rematch").or_(later.button("Send"))).to_have_count(0)
    later.link("Review").click()
    expect(later.page.locator(".side .graph")).to_be_visible()


def test_turns_and_invitations_show_at_another_table_and_a_guest_is_marked(visit, api):
    player, rival = sign_up(api), sign_up(api)
    here = player.create("heckmeck")
    ada = visit(SMALL_PHONE).sign_in(player, f"match/{here.match}")
    ada.sees("Your turn", ".status")
    expect(ada.page.locator(".bar waiting-count a")).to_have_count(0)
    impostor = api.create(seats=["open", f"player:{player.name}"], name=rival.name)
    real = rival.challenge(player, rated=True, turn_seconds=3600)
    program = sign_up(api, bot=True)
    program.challenge(player)
    player.create("farkle")
    count = ada.link("Your turn in 1 match · 3 invitations")
    expect(count).to_be_in_viewport(ratio=1)
    ada.check_screen()
    count.click()

    false, true = (ada.page.locator(".invited li").nth(place) for place in range(2))
    expect(false.locator("small")).to_have_text(f"from {rival.name} guest")
    expect(false.get_by_role("link", name=rival.name)).to_have_count(0)
    expect(true.get_by_role("link", name=rival.name)).to_be_visible()
    ada.sees(f"from {program.name} bot", ".invited")
    ada.check_screen()
    true.get_by_role("button", name="Accept").click()
    ada.sees(rival.name, ".stage")
    assert real.get()["seats"][1]["player"] == player.id
    expect(ada.page.locator(".mark")).to_have_count(0)
    ada.button("Table").click()
    ada.link(rival.name).click()
    ada.sees(rival.name, "h1")

    ada.open(f"match/{impostor.match}").button("Accept").click()
    impostor.post("/chat", text="It is really me")
    ada.sees(f"{rival.name} guest It is really me", ".chat")
    expect(ada.page.locator(".nameplate .mark")).to_have_text("guest")
    player.at(impostor.match).post("/leave")  # on another device
    ada.sees("You no longer have a seat here.")


def test_a_bot_that_is_online_is_challenged_declines_and_then_plays(visit, api):
    player, bot, absent = sign_up(api), sign_up(api, bot=True), sign_up(api, bot=True)
    desk = bot.follow()
    eventually(lambda: bot.get(bot.path)["online"])
    ada = visit(SMALL_PHONE).sign_in(player, "players")
    ada.sees(bot.name, ".bots")
    expect(ada.page.locator(".bots")).not_to_contain_text(absent.name)
    ada.check_screen()

    def challenge():
        ada.button(f"Challenge {bot.name}").click()
        ada.button("Farkle").click()
        ada.page.get_by_label("Rated").check()
        ada.button("Send the challenge").click()
        ada.sees("kept for invited players")
        [invitation] = desk.until(lambda me: me["invitations"])["invitations"]
        assert (invitation["from_player"], invitation["rated"]) == (player.id, True)
        return invitation["match"]

    declined = challenge()
    bot.at(declined).post("/decline", reason="<b>too busy</b>")
    ada.sees("was declined: “<b>too busy</b>”", ".waiting")
    desk.until(lambda me: not me["invitations"])
    ada.open().sees("Declined", ".pressing")
    guest = visit().open(f"match/{declined}")
    expect(guest.button("Sign in to take a seat")).to_be_visible()

    ada.link("Opponents and leaderboards").click()
    ada.page.get_by_label("Name", exact=True).fill(f" {bot.name.upper()} ")
    ada.button("Find").click()
    ada.sees("A bot · online")
    bot.join(challenge())
    expect(ada.page.locator(".nameplate", has_text=bot.name).locator(".mark")).to_have_text("bot")


def test_a_rated_quick_match_seats_two_players_and_its_rematch_is_an_invitation(visit, api):
    player, rival = sign_up(api), sign_up(api)
    ada = visit().sign_in(player)
    ada.page.get_by_role("button", name="Farkle").click()
    ada.page.get_by_label("Quick match").check()
    ada.page.get_by_label("Group").fill(player.id)
    ada.page.get_by_label("Rated").check()
    other = api.guest(rival.post("/v1/quickmatch", game="farkle", pool=player.id, rated=True))
    ada.button("Find a table").click()
    ada.sees(rival.name, ".stage")
    other.post("/leave")
    ada.sees("You won by forfeit", ".result")
    expect(ada.page.locator(".result .change.gain, .result .change.loss")).to_have_count(2)

    friendly = rival.challenge(player)
    player.join(friendly.match)
    friendly.post("/resign")
    rematch = friendly.post("/rematch")["match"]
    ada.link("1 invitation").click()
    ada.button("Accept").click()
    expect(ada.page).to_have_url(re.compile(rematch))
    ada.sees(rival.name, ".stage")


def test_a_leaderboard_ranks_players_among_the_servers_bots_page_by_page(
    visit, api, shared_database
):
    players = [sign_up(api, bot=not place) for place in range(20)]
    for place, each in enumerate(players):
        values = f"'{each.id}', 'farkle', 3, {1705 - 20 * place}, 50, 12, 1, {int(not place)}, 0"
        shared_database.rows(f"INSERT INTO ratings VALUES ({values})")
    ada = visit(SMALL_PHONE).open("players")
    ada.page.get_by_label("Game").select_option(label="Farkle")
    ada.page.get_by_label("3 players").check()
    rows = ada.page.locator(".leaders tbody tr")
    expect(rows.first).to_have_text(f"1{players[0].name} bot121705")
    ada.button("Show more").click()
    expect(rows.last).to_have_text(f"20{players[-1].name}121325")
    anchors = ada.page.locator(".leaders .anchor th")
    expect(anchors).to_have_text(["Expert bot", "Normal bot", "Easy bot"])
    ada.check_screen()
    ada.link(players[1].name).click()
    ada.sees("1685 ± 50")

    # A link from before a name changed hands doesn't lead to its new holder.
    players[1].call("DELETE", "/v1/me")
    sign_up(api, players[1].name)
    ada.page.reload()
    ada.sees("This player isn't here")
