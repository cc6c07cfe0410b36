"""A bot that speaks as akochan's `pipe` mode does: piped_bot.py PLAYER [terse]

It calls every pon that it can. A `terse` one leaves out the discard that must follow.
"""

import json
import sys

PLAYER, TERSE = int(sys.argv[1]), "terse" in sys.argv


def discard(tile):
    return {"type": "dahai", "actor": PLAYER, "pai": tile, "tsumogiri": False}


def answer(event, hand):
    tile = event["pai"]
    if event["type"] == "tsumo":
        return [discard(tile) | {"tsumogiri": True}]
    others = [each for each in hand if each[:2] != tile[:2]]
    if hand.count(tile) < 2 or not others:
        return [{"type": "none", "actor": PLAYER}]
    call = {"type": "pon", "actor": PLAYER, "target": event["actor"], "pai": tile}
    return [call | {"consumed": [tile] * 2}, discard(min(others))][: 1 if TERSE else 2]


def main():
    hand = []
    for event in map(json.loads, sys.stdin):
        if not isinstance(event, dict):
            continue
        kind, own = event["type"], event.get("actor") == PLAYER
        if kind == "start_kyoku":
            hand = event["tehais"][PLAYER]
        elif own and kind == "tsumo":
            hand.append(event["pai"])
        elif own and kind in ("dahai", "pon"):
            for tile in event.get("consumed", [event["pai"]]):
                hand.remove(tile)
        if event.get("can_act", True) and kind == ("tsumo" if own else "dahai"):
            print(json.dumps(answer(event, hand)), flush=True)


main()
