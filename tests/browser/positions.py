"""Matches that are played through the API up to a moment worth looking at."""

from itertools import combinations

from tests.browser.clicks import advice

ANY_OPENING = {"opening_minimum": 0, "rearrange_on_opening": True}


def play_until(seats, choose, reached):
    """Every seat plays `choose(guest, state)`, up to a state of the first's that has `reached`."""
    while not reached(state := seats[0].get()):
        for guest in seats:
            own = state if guest is seats[0] else guest.get()
            if own["prompt"]:
                guest.move(own["prompt"]["decision"], choose(guest, own))
                break
    return state


def idly(_, state):
    """In mahjong, pass every call and discard what was drawn."""
    moves = state["prompt"]["moves"]
    return next(move for move in moves if move["type"] == "none" or move.get("tsumogiri"))


def offers(state, kind):
    return any(move["type"] == kind for move in (state["prompt"] or {"moves": []})["moves"])


def crowded_rummikub(api, seed="crowded 7"):
    """All three draw up to 35 tiles. The first lays ten of them, and the others all they can."""
    first, *others = seats = api.table(
        "rummikub", 3, seed=seed, options=ANY_OPENING, turn_seconds=0
    )
    for decision in range(1, 22):
        for guest in seats:
            guest.move(decision, {"type": "draw"})
    choices = combinations(advice(first, first.get())["table"], 3)
    ten = next(melds for melds in choices if sum(map(len, melds)) == 10)
    first.move(22, {"type": "play", "table": ten})
    for guest in others:
        guest.move(22, advice(guest, guest.get()))
    return first
