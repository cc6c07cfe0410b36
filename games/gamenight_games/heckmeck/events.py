"""What happens in Heckmeck. All of it is public."""

from typing import Annotated

from msgspec import Meta

from gamenight_games.wire import Actor, Event, Seat


class Rolled(Event, frozen=True):
    """A seat rolled these dice; 6 is the worm."""

    seat: Actor
    dice: Annotated[tuple[int, ...], Meta(description="The faces, lowest first.")]


class Kept(Event, frozen=True):
    """A seat kept `count` dice of one face."""

    seat: Actor
    face: Annotated[int, Meta(description="1 to 5, or 6 for the worm.")]
    count: Annotated[int, Meta(description="How many dice showed it.")]


class Took(Event, frozen=True):
    """A seat stopped, and took a tile from the centre."""

    seat: Actor
    tile: Annotated[int, Meta(description="The tile's number, from 21 to 36.")]


class Stole(Event, frozen=True):
    """A seat took the top tile of the victim's stack."""

    seat: Actor
    tile: Annotated[int, Meta(description="The tile's number, from 21 to 36.")]
    victim: Annotated[Seat, Meta(description="The seat that lost it.")]


class Busted(Event, frozen=True):
    """A turn failed. `returned` went back to the centre, and `flipped` was turned down."""

    seat: Actor
    returned: Annotated[int | None, Meta(description="The seat's own top tile, if it lost one.")]
    flipped: Annotated[int | None, Meta(description="The tile that left the game, if any did.")]


HeckmeckEvent = Rolled | Kept | Took | Stole | Busted
