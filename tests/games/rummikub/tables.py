"""Rummikub positions, written briefly: tiles apart by spaces, and melds by commas."""

import msgspec
import pytest

from gamenight_games import Chance, IllegalMove
from gamenight_games.rummikub.moves import Play
from tests.games.walk import game_with


def tiles(written):
    return tuple(written.split())


def melds(written):
    return tuple(map(tiles, written.split(","))) if written else ()


def play(written):
    return Play(melds(written))


class Table:
    """Seat 0 is to move. By default there are two seats, and both have opened."""

    def __init__(self, table="", rack="k1", opened=(True, True), options=None, **view):
        self.game = game_with("rummikub", len(opened), **options or {})
        view = {"table": melds(table), "rack": tiles(rack), "opened": opened, **view}
        self.state = self.game.suppose(msgspec.convert(view, self.game.position_type), 0)

    view = property(lambda self: self.game.view(self.state, 0))
    choices = property(lambda self: self.game.choices(self.state, self.state.turn))
    outcome = property(lambda self: self.game.outcome(self.state))

    def holding(self, *racks, **changes):
        """The same table with these racks, from seat 0 on."""
        self.state = msgspec.structs.replace(self.state, racks=tuple(map(tiles, racks)), **changes)
        return self

    def make(self, move):
        """Returns the move's events."""
        step = self.game.apply(self.state, self.state.turn, move, Chance("next hand"))
        self.state = step.state
        return step.events

    def refusal(self, move):
        with pytest.raises(IllegalMove) as caught:
            self.make(move)
        return caught.value
