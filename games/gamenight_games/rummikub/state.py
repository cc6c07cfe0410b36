"""A Rummikub match, secrets included."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from gamenight_games.rummikub.pieces import Table, Tile, in_order
from gamenight_games.wire import Seat

Racks = tuple[tuple[Tile, ...], ...]


class State(Struct, frozen=True, forbid_unknown_fields=True):
    hand: int  # from 1
    first_seat: Seat  # of this hand
    turn: Seat | None  # None after the last hand
    racks: Racks  # each in order
    stock: tuple[Tile, ...]  # the next to be drawn first
    opened: tuple[bool, ...]
    scores: tuple[int, ...]  # totals of the hands that have ended
    table: Table = ()
    passes: int = 0  # in a row
    winner: Seat | None = None  # of the last hand, once it has ended

    def racks_with(self, seat: Seat, rack: Iterable[Tile]) -> Racks:
        return (*self.racks[:seat], in_order(rack), *self.racks[seat + 1 :])


def share_out(tiles: Iterable[Tile], sizes: Sequence[int]) -> tuple[Racks, tuple[Tile, ...]]:
    """Racks of these sizes, filled in seat order, and the rest as the stock."""
    heap = iter(tiles)
    racks = tuple(in_order(islice(heap, size)) for size in sizes)
    return racks, tuple(heap)
