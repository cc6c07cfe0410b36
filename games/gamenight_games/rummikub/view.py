"""Rummikub as a seat sees it, and as people describe it when they ask for advice."""

from typing import Annotated

from msgspec import Meta, Struct

from gamenight_games.errors import IllegalMove, InvalidValue
from gamenight_games.rummikub.melds import arranged
from gamenight_games.rummikub.pieces import (
    COPIES,
    JOKER,
    RACK,
    TILES,
    Table,
    Tile,
    in_order,
    spelt,
    tiles_on,
    unseen_beside,
)
from gamenight_games.rummikub.state import State, share_out
from gamenight_games.wire import Seat

Count = Annotated[int, Meta(ge=0, le=len(TILES))]
Melds = Annotated[Table, Meta(description="The melds on the table.")]
Opened = Annotated[tuple[bool, ...], Meta(description="Whether each seat has made its opening.")]


class View(Struct, frozen=True):
    """The Rummikub table, and your own rack."""

    table: Melds
    rack: Annotated[tuple[Tile, ...] | None, Meta(description="Null for spectators.")]
    opened: Opened
    rack_sizes: Annotated[tuple[int, ...], Meta(description="How many tiles each seat holds.")]
    stock: Annotated[int, Meta(description="How many tiles are left to draw.")]
    hand: Annotated[int, Meta(description="The number of this hand, from 1.")]
    scores: Annotated[tuple[int, ...], Meta(description="Totals of the hands that have ended.")]
    passes: Annotated[int, Meta(description="Passes in a row; a full round ends the hand.")]


class Position(Struct, frozen=True):
    """The part of a Rummikub view that advice needs, and what else it can use."""

    table: Melds
    rack: Annotated[tuple[Tile, ...], Meta(description="The tiles of the seat to move.")]
    opened: Opened
    rack_sizes: Annotated[
        tuple[Count, ...] | None, Meta(description="By default the others hold up to 14 each.")
    ] = None
    stock: Annotated[
        Count | None, Meta(description="By default, all the tiles that are nowhere else.")
    ] = None
    hand: Annotated[int, Meta(ge=1, description="The number of this hand.")] = 1
    scores: Annotated[tuple[int, ...] | None, Meta(description="Totals so far; by default 0.")] = (
        None
    )
    passes: Annotated[int, Meta(ge=0, description="Passes in a row.")] = 0

    @property
    def seats(self) -> int:
        return len(self.opened)


def state_behind(position: Position, seat: Seat) -> State:
    """A state that the position describes, if the tiles allow it."""
    table, rack = _tiles_in_sight(position)
    seats = position.seats
    for field, values in (("rack_sizes", position.rack_sizes), ("scores", position.scores)):
        if values is not None and len(values) != seats:
            message = f"{field} needs one entry for each of the {seats} seats, not {len(values)}"
            raise InvalidValue(f"view.{field}", message)
    if position.passes >= seats:
        raise InvalidValue("view.passes", "a full round of passes has ended the hand")
    unseen = unseen_beside(table, rack)
    racks, rest = share_out(unseen, _other_rack_sizes(position, seat, len(unseen)))
    return State(
        hand=position.hand,
        first_seat=seat,
        turn=seat,
        racks=(*racks[:seat], rack, *racks[seat + 1 :]),
        stock=rest[: position.stock],
        opened=position.opened,
        scores=position.scores or (0,) * seats,
        table=table,
        passes=position.passes,
    )


def _tiles_in_sight(position: Position) -> tuple[Table, tuple[Tile, ...]]:
    table, rack = tuple(map(spelt, position.table)), in_order(spelt(position.rack))
    for field, heaps in (("view.table", table), ("view.rack", (*table, rack))):
        for tile, count in tiles_on(heaps).items():
            if count > COPIES:
                name = "jokers" if tile == JOKER else tile
                raise InvalidValue(field, f"there are only two {name}")
    if not rack:
        raise InvalidValue("view.rack", "the rack is empty, so the hand is over")
    try:
        return tuple(map(arranged, table)), rack
    except IllegalMove as error:
        raise InvalidValue("view.table", str(error)) from None


def _other_rack_sizes(position: Position, seat: Seat, unseen: int) -> list[int]:
    """How many of the unseen tiles each seat holds, which for `seat` is none."""
    stock, others = position.stock or 0, position.seats - 1
    if stock > unseen:
        raise InvalidValue("view.stock", f"only {unseen} tiles are left for a stock of {stock}")
    if position.rack_sizes is None:
        share = (unseen - stock) // others
        sizes = [min(RACK, share) if position.stock is None else share] * position.seats
    else:
        sizes = list(position.rack_sizes)
    sizes[seat] = 0
    if sum(sizes) > unseen - stock:
        message = f"only {unseen - stock} tiles are left for the other racks, not {sum(sizes)}"
        raise InvalidValue("view.rack_sizes", message)
    return sizes
