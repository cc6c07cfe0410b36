"""What happens in Farkle. All of it is public."""

from typing import Annotated

from msgspec import Meta

from gamenight_games.wire import Actor, Event


class Rolled(Event, frozen=True):
    """A seat rolled these dice."""

    seat: Actor
    dice: Annotated[tuple[int, ...], Meta(description="The faces, lowest first.")]


class Kept(Event, frozen=True):
    """A seat kept these dice, which add `points` to its turn."""

    seat: Actor
    dice: Annotated[tuple[int, ...], Meta(description="The faces, lowest first.")]
    points: Annotated[int, Meta(description="What these dice score.")]


class Banked(Event, frozen=True):
    """A seat added its turn's points to its score."""

    seat: Actor
    points: Annotated[int, Meta(description="What the turn was worth.")]


class Farkled(Event, frozen=True):
    """A roll scored nothing. `penalty` is what was lost beyond the turn's points."""

    seat: Actor
    penalty: Annotated[int, Meta(description="0, unless it was the third in a row.")]


FarkleEvent = Rolled | Kept | Banked | Farkled
