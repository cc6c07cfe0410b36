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
        tuple[Count | None, ...] | None,
        Meta(description="Your own may be null. By default the others hold up to 14 each."),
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
    if table and not any(position.opened):
        raise InvalidValue("view.opened", "there are melds on the table, so somebody has opened")
    if position.rack_sizes and position.rack_sizes[seat] not in (None, len(rack)):
        message = f"your rack has {len(rack)} tiles, not {position.rack_sizes[seat]}"
        raise InvalidValue(f"view.rack_sizes.{seat}", message)
    unseen = unseen_beside(table, rack)
    racks, rest = share_out(unseen, _other_rack_sizes(position, seat, len(unseen)))
    if position.passes and rest:
        raise InvalidValue("view.passes", f"nobody can pass while the stock has {len(rest)} tiles")
    return State(
        hand=position.hand,
        first_seat=seat,
        turn=seat,
        racks=(*racks[:seat], rack, *racks[seat + 1 :]),
        stock=rest,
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
    left = unseen - stock
    if position.rack_sizes is None:
        shared = min(left, RACK * others) if position.stock is None else left
        sizes = [(shared + other) // others for other in range(others)]
        field = "view.rack" if position.stock is None else "view.stock"
    else:
        sizes = [
            size
            for other, size in enumerate(position.rack_sizes)
            if other != seat and size is not None
        ]
        field = "view.rack_sizes"
        if len(sizes) < others:
            raise InvalidValue(field, "only your own rack's size may be null")
    if sum(sizes) > left:
        raise InvalidValue(
            field, f"only {left} tiles are left for the other racks, not {sum(sizes)}"
        )
    if position.stock is not None and sum(sizes) < left:
        message = f"beside a stock of {stock}, the other racks hold {left} tiles, not {sum(sizes)}"
        raise InvalidValue(field, message)
    if not all(sizes):
        raise InvalidValue(field, "that leaves another rack empty, so the hand is over")
    return [*sizes[:seat], 0, *sizes[seat:]]
