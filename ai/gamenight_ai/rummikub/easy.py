"""The bot that sees what a casual player does."""

from collections.abc import Iterator
from itertools import chain

from gamenight_ai.rummikub.additions import tables_with
from gamenight_ai.rummikub.normal import Normal
from gamenight_games import Seat
from gamenight_games.rummikub.moves import Play
from gamenight_games.rummikub.openings import openings
from gamenight_games.rummikub.pieces import Table, Tile, without
from gamenight_games.rummikub.view import View


class Easy(Normal):
    """Lays melds from its rack, highest first, and adds tiles to melds. It never rearranges."""

    def _find_play(self, view: View, seat: Seat) -> Play | None:
        minimum = self.game.options.opening_minimum
        return plain_play(view.table, view.rack or (), view.opened[seat], minimum)


def plain_play(table: Table, rack: tuple[Tile, ...], opened: bool, minimum: int) -> Play | None:
    laid, left, needed = table, rack, 1 if opened else max(1, minimum)
    while melds := next(openings(left, needed), None):
        laid, left, needed = laid + melds, without(left, chain(*melds)), 1
    while added := next(_additions(laid, 0 if opened else len(table), left), None):
        laid, left = added
    return None if left == rack else Play(laid)


def _additions(
    table: Table, first: int, rack: tuple[Tile, ...]
) -> Iterator[tuple[Table, tuple[Tile, ...]]]:
    for tile in rack:
        for longer in tables_with(table, tile, first):
            yield longer, without(rack, [tile])
