"""Hints, the review and the advice page."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow


def percent(value):
    return f"{100 * value:.1f}%"


def enter(visitor, *names):
    for name in names:
        visitor.page.locator(".palette").get_by_role("button", name=name, exact=True).click()


def test_a_hint_points_at_the_board_and_can_be_played(visit, api):
    guest = api.create("heckmeck", seed="hint")
    guest.answer()
    best = guest.get("/hint")["moves"][0]
    ada = visit().sit(guest)
    ada.button("Hint").click()
    ada.sees(percent(best["value"]), ".hint .best")
    ada.sees(best["why"], ".hint .best")
    ada.sees("60 matches in 100", ".hint")
    expect(ada.page.locator(".faces.advised")).to_have_count(1)
    ada.check_screen()
    ada.page.locator(".hint .best button").click()
    ada.sees("You kept", ".log")
    assert set(guest.get()["view"]["kept"]) == {best["move"]["face"]}


def test_a_farkle_hint_marks_the_dice_and_what_follows_and_plays_both(visit, api):
    guest = api.create("farkle", seed="hint", bot_delay_ms=10_000)
    guest.answer()
    best = guest.get("/hint")["moves"][0]
    (then,) = best["then"]
    ada = visit().sit(guest)
    ada.button("Hint").click()
    expect(ada.page.locator(".throw .advised")).to_have_count(len(best["move"]["dice"]))
    expect(ada.page.locator(".action.advised")).to_have_attribute("data-action", then["type"])
    expect(ada.page.locator(".action.advised")).not_to_have_css("box-shadow", "none")
    expect(ada.page.locator(".throw .advised").first).to_be_in_viewport(ratio=1)
    ada.sees(f"then {then['type'].title()}", ".hint .best")
    ada.check_screen()
    ada.page.locator(".hint .best button").click()
    eventually(lambda: guest.get()["answered"] == 3)


def test_a_review_claims_no_luck_where_it_cannot_be_told(visit, api):
    guest = api.create("mahjong", ["open", *["bot:easy"] * 3], options={"length": "hand"}, seed="x")
    guest.play_out()
    ada = visit().sit(guest)
    ada.page.get_by_role("link", name="Review").click()
    expect(ada.page.locator(".luck dt")).to_have_text(["Your play", "All the rest"])
    ada.sees("can't be told apart", ".luck")
    ada.check_screen()


def test_a_review_lists_once_a_chance_that_was_missed_turn_after_turn(visit, api):
    guest = api.create("rummikub", ["open", "bot:easy"], seed="idle")
    state = guest.get(until="prompt")
    while not state["result"]:
        if prompt := state["prompt"]:
            guest.move(prompt["decision"], prompt["moves"][0])
        state = guest.get(until="prompt")
    missed = [decision.get("missed") for decision in guest.get("/review")["decisions"]]
    ada = visit().sit(guest)
    ada.page.get_by_role("link", name="Review").click()
    expect(ada.page.locator(".missed li")).to_have_count(1)
    ada.sees(f"decisions {missed.index('open') + 1} to {len(missed)}", ".missed")
    ada.page.locator(".missed button").click()
    ada.sees("You missed a chance to open. Opens with", ".judgement")
    ada.check_screen()


def test_the_advice_form_keeps_what_was_entered_until_it_is_cleared(visit):
    ada = visit().open("advice/farkle")
    enter(ada, "1", "5")
    points, held = ada.page.get_by_label("Points kept this turn"), ada.page.locator(".held .piece")
    ada.page.get_by_label("Your score").fill("700")
    ada.page.get_by_role("link", name="Heckmeck").click()
    enter(ada, "worm")
    ada.page.get_by_role("link", name="Farkle").click()
    ada.page.reload()
    expect(held).to_have_count(2)
    expect(ada.page.get_by_label("Your score")).to_have_value("700")
    ada.excused = ["400"]
    ada.button("Rank my moves").click()
    ada.sees("With no points kept, all six dice are left to roll, not 2.", ".answer")
    points.fill("75")
    ada.button("Clear").click()
    expect(points).to_have_value("0")
    ada.page.reload()
    expect(ada.page.get_by_label("Your score")).to_have_value("0")
    expect(held).to_have_count(0)
    ada.page.get_by_role("link", name="Heckmeck").click()
    expect(held).to_have_count(1)


def test_the_review_shows_the_costliest_decisions_and_parts_luck_from_play(visit, api):
    guest = api.create("heckmeck", ["open", "bot:easy"], seed="review")
    won = 0 in guest.play_out()["result"]["winners"]
    decisions = guest.get("/review")["decisions"]
    worst = sorted(decisions, key=lambda decision: -decision["cost"])[:3]
    ada = visit(DESKTOP).sit(guest)
    ada.page.get_by_role("link", name="Review").click()

    costs = [f"−{percent(decision['cost'])}" for decision in worst]
    expect(ada.page.locator(".costliest .value")).to_have_text(costs)
    expect(ada.page.locator(".graph .marker")).to_have_count(3)
    expect(ada.page.locator(".costliest .why")).to_have_count(3)
    shown = ada.page.locator(".luck .value").all_inner_texts()
    play, dice, rest = (float(text.replace("−", "-").strip("%")) for text in shown)
    assert play == round(-100 * sum(decision["cost"] for decision in decisions), 1)
    assert dice == round(100 * sum(decision["luck"] for decision in decisions), 1)
    start = round(100 * decisions[0]["best_value"], 1)
    assert start + play + dice + rest == pytest.approx(100 * won)
    real = [each for each in decisions if each["best_value"] - each["worst_value"] >= 0.0005]
    sound = sum(each["cost"] < 0.0005 for each in real)
    assert len(real) < len(decisions)
    ada.sees(f"in {sound} of {len(real)} real choices", ".costliest")

    for rank, decision in enumerate(worst):
        ada.page.locator(".costliest button").nth(rank).click()
        values = [percent(decision["value"]), percent(decision["best_value"])]
        expect(ada.page.locator(".judgement .value")).to_have_text(values)
        ada.sees(decision["why"], ".judgement")
        expect(ada.page.locator(".grill .lying")).to_have_count(len(decision["view"]["center"]))
        expect(ada.page.locator(".kept .die")).to_have_count(len(decision["view"]["kept"]))
    ada.check_screen()


def test_advice_on_farkle_is_for_the_scores_that_were_entered(visit, api):
    ada = visit().open("advice/farkle")
    enter(ada, "1", "5", "2", "3")
    ada.page.get_by_label("Points kept this turn").fill("200")
    ada.page.get_by_label("Player 2's score").fill("9000")
    ada.button("Rank my moves").click()
    view = {"scores": [0, 9000], "farkles": [0, 0], "turn_points": 200, "dice_left": 4}
    asked = {"view": view | {"rolled": [1, 2, 3, 5]}}
    moves = api.call("POST", "/v1/games/farkle/advice", json=asked)["moves"]
    expect(ada.page.locator(".answer .value")).to_have_text([percent(m["value"]) for m in moves])
    ada.check_screen()


def test_advice_on_heckmeck_sees_a_steal(visit):
    ada = visit().open("advice/heckmeck")
    ada.button("Add to kept so far").click()
    enter(ada, "worm", "worm", "5", "5", "4")
    ada.button("Add to player 2's stack, bottom first").click()
    enter(ada, "24, 1 worm")
    ada.button("Rank my moves").click()
    ada.sees("Steal 24", ".answer")
    ada.sees("Stop and take 23", ".answer")


def test_an_impossible_rack_is_explained_and_can_be_mended(visit):
    ada = visit().open("advice/rummikub")
    ada.excused = ["400"]
    enter(ada, "red 7", "red 7")
    ada.button("Add a meld from the table").click()
    enter(ada, "red 5", "red 6", "red 7", "red 8", "red 9")
    ada.button("Rank my moves").click()
    ada.sees("There are only two red 7s.", ".answer")
    ada.page.get_by_role("button", name="Remove red 7").first.click()
    ada.button("Rank my moves").click()
    ada.sees("Play 1 tile", ".answer .best")
    ada.check_screen()


def test_advice_on_mahjong_sees_a_win(visit):
    ada = visit().open("advice/mahjong")
    ada.button("Rank my moves").click()
    ada.sees("Pick or type your tiles.", ".answer")
    enter(ada, *(f"{number} of circles" for number in "123456789"))
    enter(ada, *["red dragon"] * 3, *["East wind"] * 2)
    ada.button("Rank my moves").click()
    ada.sees("Tsumo", ".answer .best")


def test_a_rummikub_hint_also_offers_the_most_tiles(visit, api):
    def most_and_listed(guest):
        question = {"view": guest.get()["view"], "bot": "normal"}
        most = api.call("POST", "/v1/games/rummikub/advice", json=question)["moves"][0]
        return most, [each["move"] for each in guest.get("/hint")["moves"]]

    for number in range(100):
        guest = api.create("rummikub", seed=f"plenty {number}", bot_delay_ms=10_000)
        most, listed = most_and_listed(guest)
        if most["move"] not in listed:
            break
    ada = visit().sit(guest)
    ada.button("Hint").click()
    ada.sees("The most that you can play", ".hint")
    ada.check_screen()
    ada.page.locator(".hint .note + .ranking button").click()
    assert len(guest.get(after=1, wait=30)["view"]["rack"]) == 14 - most["value"]
