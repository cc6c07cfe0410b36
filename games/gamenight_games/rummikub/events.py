"""What happens in Rummikub. Only its own seat sees a rack or a drawn tile."""

from typing import Annotated

from msgspec import Meta

from gamenight_games.rummikub.pieces import Table, Tile
from gamenight_games.rummikub.steps import PlayStep
from gamenight_games.wire import Actor, Event, Seat


class Dealt(Event, frozen=True):
    """A hand began. `rack` is your own, and null for spectators."""

    hand: Annotated[int, Meta(description="The number of this hand, from 1.")]
    first_seat: Annotated[Seat, Meta(description="The seat that starts it.")]
    rack: Annotated[tuple[Tile, ...] | None, Meta(description="By colour, then number.")]


class Played(Event, frozen=True):
    """A seat played `tiles` from its rack, and left this table."""

    seat: Actor
    tiles: Annotated[tuple[Tile, ...], Meta(description="Those that left the rack.")]
    table: Annotated[Table, Meta(description="The whole table, as a list of melds.")]
    steps: Annotated[
        tuple[PlayStep, ...],
        Meta(description="The changes, one by one. A play stored by version 0.1 has none."),
    ] = ()


class Drew(Event, frozen=True):
    """A seat drew from the stock. `tile` is null for everyone else."""

    seat: Actor
    tile: Tile | None


class Passed(Event, frozen=True):
    """A seat passed, with the stock empty."""

    seat: Actor


class HandEnded(Event, frozen=True, tag="hand_ended"):
    """A hand was won. The racks are now public, and `scores` are for this hand alone."""

    winner: Annotated[Seat, Meta(description="The seat that won the hand.")]
    racks: Annotated[tuple[tuple[Tile, ...], ...], Meta(description="What each seat had left.")]
    scores: Annotated[tuple[int, ...], Meta(description="What each seat gains or pays.")]


RummikubEvent = Dealt | Played | Drew | Passed | HandEnded
