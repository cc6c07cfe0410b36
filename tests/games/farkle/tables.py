"""Farkle positions, written briefly."""

from tests.games.loaded_dice import Table
from tests.games.walk import game_with


def table(scores=(0, 0), rolled="", seat=0, options=None, **view):
    view = {
        "scores": scores,
        "farkles": [0] * len(scores),
        "turn_points": 0,
        "dice_left": len(rolled) or 6,
        "rolled": list(map(int, rolled)),
        **view,
    }
    return Table(game_with("farkle", len(scores), **options or {}), view, seat)
