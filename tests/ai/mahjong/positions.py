"""Positions for seat 0, typed as players do. By default it is not the dealer."""

from random import Random

from msgspec import convert

from gamenight_ai.mahjong import BOTS
from gamenight_games.mahjong import Mahjong, MahjongOptions
from gamenight_games.mahjong.notation import read_tiles

GAME = Mahjong(MahjongOptions(length="east"))
PINFU = "45m 234p 678p 345s 88s"
FAR = "258m 3468p 247s 9s EW 5p"  # a hand with one lone honour or two, and a long way to go


def state_of(hand, **view):
    view = {"hand": hand, "oya": 1, "dora_markers": "F"} | view
    return GAME.suppose(convert(GAME.read_typed(view), GAME.position_type), 0)


def question(state):
    return GAME.view(state, 0), 0, GAME.choices(state, 0), Random(1)


def advice(hand, level="expert", **view):
    return BOTS[level](GAME).explain(*question(state_of(hand, **view)))


def riichi_after(river):
    """The dealer has declared riichi with the last of these discards."""
    discards = [{"pai": tile, "order": 4 * turn + 1} for turn, tile in enumerate(read_tiles(river))]
    discards[-1]["riichi"] = True
    table = {"rivers": [[], discards, [], []], "riichi": [None, "accepted", None, None]}
    return table | {"kyotaku": 1, "scores": [25_000, 24_000, 25_000, 25_000], "tiles_left": 42}
