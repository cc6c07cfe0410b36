"""Playing by clicks alone. The API is asked only what to play, and whether it was played."""

import re

from playwright.sync_api import expect

from tests.harness.waiting import eventually


def play(visitor, until=lambda state: False):
    """Play as the normal bot would, until the match ends or reaches such a state."""
    guest = visitor.guest
    while True:
        state = guest.get(until="prompt")
        visitor.catch_up(state)
        if state["result"] or until(state):
            return state
        make_move(visitor, guest, state)


def make_move(visitor, guest, state):
    decided = CLICKS[state["game"]](visitor, state, advice(guest, state)) or 1
    last = state["prompt"]["decision"] + decided - 1
    eventually(lambda: guest.get()["answered"] >= last)


def advice(guest, state):
    question = {"view": state["view"], "seat": state["seat"], "bot": "normal"}
    question["options"] = state["setup"]["options"]
    answer = guest.api.call("POST", f"/v1/games/{state['game']}/advice", json=question)
    return answer["moves"][0]["move"]


def heckmeck(visitor, state, move):
    if move["type"] == "keep":
        face = "worm" if move["face"] == 6 else move["face"]
        visitor.page.get_by_label(re.compile(rf"Keep \w+ {face}s?,")).click()
    else:
        visitor.action(move["type"]).click()


def farkle(visitor, state, move):
    """One button both keeps the dice and rolls or banks, which is two decisions."""
    if move["type"] != "keep":
        return visitor.action(move["type"]).click()
    rolled = state["view"]["rolled"]
    for place, face in enumerate(rolled):
        die = visitor.page.locator(".throw button").nth(place)
        wanted = rolled[:place].count(face) < move["dice"].count(face)
        if wanted and die.get_attribute("aria-pressed") == "false":
            die.click()
    visitor.action("roll" if len(rolled) - len(move["dice"]) in (0, 4, 5) else "bank").click()
    return 2


def rummikub(visitor, state, move):
    if move["type"] != "play":
        return visitor.action("draw").click()
    lay_out(visitor, move["table"])
    return visitor.action("play").click()


def lay_out(visitor, table):
    """Build each meld that isn't there yet, a tile at a time."""
    page, settled, missing = visitor.page, [], []
    lying = pieces_in(page, ".meld")
    for meld in table:
        same = next((pieces for pieces in lying if tiles_of(pieces) == meld), None)
        if same:
            lying.remove(same)
        else:
            missing.append(meld)
    free = [piece for row in lying + pieces_in(page, ".rack") for piece in row]
    for meld in missing:
        for place, tile in enumerate(meld):
            piece = free.pop(tiles_of(free).index(tile))
            page.locator(f'[data-piece="{piece}"]').click()
            target = (
                page.locator(f'[data-piece="{settled[-1]}"]') if place else visitor.action("new")
            )
            target.click()
            settled.append(piece)


def pieces_in(page, rows):
    names = "rows => rows.map(row => [...row.children].map(tile => tile.dataset.piece))"
    return page.locator(rows).evaluate_all(names)


def tiles_of(pieces):
    return [piece.split()[0] for piece in pieces]


def mahjong(visitor, state, move):
    if state["view"]["endings"] and visitor.action("onward").count():
        visitor.action("onward").click()
    if move["type"] != "dahai":
        return visitor.action(" ".join([move["type"], *move.get("consumed", [])])).click()
    copy = "drawn" if move["tsumogiri"] else 0
    tile = visitor.page.locator(f'[data-piece="hand {move["pai"]} {copy}"]')
    if not visitor.page.evaluate("navigator.maxTouchPoints"):
        return tile.click()
    tile.tap()
    expect(tile).to_contain_class("raised")
    return tile.tap()


CLICKS = {"heckmeck": heckmeck, "farkle": farkle, "rummikub": rummikub, "mahjong": mahjong}
