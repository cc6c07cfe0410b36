"""Heckmeck positions, written briefly."""

from tests.games.loaded_dice import Table
from tests.games.walk import game_with


def table(kept="", rolled="", stacks=((), ()), center=None, seat=0, **options):
    """By default, the centre has every tile that is in no stack."""
    if center is None:
        center = [tile for tile in range(21, 37) if not any(tile in stack for stack in stacks)]
    view = {
        "center": center,
        "stacks": stacks,
        "kept": list(map(int, kept)),
        "rolled": list(map(int, rolled)),
    }
    return Table(game_with("heckmeck", len(stacks), **options), view, seat)
