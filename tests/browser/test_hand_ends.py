"""The score sheet, at the table and in a replay."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.clicks import advice
from tests.browser.positions import ANY_OPENING, idly, offers, play_until
from tests.browser.visitor import DESKTOP, SMALL_PHONE
from tests.harness.waiting import eventually

pytestmark = pytest.mark.slow

EVERY_STEP = """() => {
    const next = document.querySelector('[aria-label="Next step"]');
    const texts = (root, selector) => [...root.querySelectorAll(selector)].map(x => x.textContent);
    return Array.from({length: Number(document.querySelector('[type=range]').max) + 1}, () => {
        const step = {
            caption: document.querySelector('.commentary').textContent,
            sheet: document.querySelector('.sheet')?.textContent,
            ledger: [...document.querySelectorAll('.ledger :not(thead) > tr')]
                .map(row => texts(row, 'th, td')),
        };
        next.click();
        return step;
    });
}"""


def replayed(visit, api, game, bots, **fields):
    """What a spectator sees at each step of a match between bots, and its events."""
    guest = api.create(game, [f"bot:{bot}" for bot in bots], **fields)
    guest.connect().until(lambda state: state["result"])
    watcher = visit(DESKTOP).open(f"match/{guest.match}/review")
    watcher.sees("Step 1 of")
    steps = watcher.page.evaluate(EVERY_STEP)
    assert [number for number, step in enumerate(steps) if not step["caption"]] == []
    return [step for step in steps if step["sheet"]], guest.history()


def points(text):
    return int(re.sub(r"\D", "", text) or 0) * (-1 if text[0] in "-\N{MINUS SIGN}" else 1)


def test_a_mahjong_replay_has_one_sheet_for_each_hand_and_its_sums_add_up(visit, api):
    sheets, events = replayed(visit, api, "mahjong", ["normal", "easy"] * 2, seed="ledger 0")
    endings = [event for event in events if event["type"] in ("hora", "ryukyoku")]
    labels = set()
    for sheet, ending in zip(sheets, endings, strict=True):
        rows = {label: list(map(points, cells)) for label, *cells in sheet["ledger"]}
        now = rows.pop("Now")
        assert [sum(column) for column in zip(*rows.values(), strict=True)] == now
        if ending["type"] == "hora":
            assert rows["The win"][ending["actor"]] == ending["hora_points"]
            assert sum(rows["The win"]) == 0
        elif any(ending["deltas"]):
            assert "pay 3,000 in all" in sheet["sheet"]
        labels |= {re.sub(r"^\d+ |s$", "", label) for label in rows}
    assert now == events[-1]["result"]["scores"]
    assert {"Riichi bet", "The win", "The draw", "counter", "stick"} <= labels


def test_a_rummikub_replay_has_one_sheet_for_each_hand(visit, api):
    sheets, _ = replayed(visit, api, "rummikub", ["normal"] * 2, seed="two", options={"hands": 2})
    assert ["won the hand" in sheet["caption"] for sheet in sheets] == [True, True]


def test_rummikub_shows_the_winning_play_and_the_racks_until_all_are_ready(visit, api):
    options = ANY_OPENING | {"hands": 2}
    seats = api.table("rummikub", seed="two", options=options, break_seconds=300, turn_seconds=600)
    state = play_until(seats, advice, lambda state: state.get("on_break"))
    *_, played, ended, _ = seats[0].history()
    ada = visit(SMALL_PHONE).sit(seats[0])
    ada.sees("The winning play", ".sheet")
    expect(ada.page.locator(".winning .fresh")).to_have_count(len(played["tiles"]))
    expect(ada.page.locator(".racks svg")).to_have_count(sum(map(len, ended["racks"])))
    ada.sees(f"{ended['scores'][ended['winner']]} on the rack", ".racks")
    assert state["deadline"] is None
    assert ada.hidden(".sheet :is(.action, .winning, .racks li)") == []
    ada.check_screen()

    ada.button("Next hand").tap()
    eventually(lambda: seats[0].get()["on_break"]["ready"] == [0])
    ada.page.reload()
    expect(ada.page.locator(".rack .piece")).to_have_count(14)


def test_the_sheet_gives_way_when_the_break_ends_and_the_clock_runs(visit, api):
    seats = api.table("mahjong", 4, seed="wall 630", break_seconds=3, turn_seconds=600)
    state = play_until(seats, idly, lambda state: offers(state, "hora"))
    ada = visit(SMALL_PHONE).sit(seats[0])
    ada.catch_up(state)
    ada.action("hora").tap()
    ada.sees("You won by ron", ".sheet")
    expect(ada.page.locator(".hand .drawn")).to_be_enabled()
    assert seats[0].get()["deadline"]
