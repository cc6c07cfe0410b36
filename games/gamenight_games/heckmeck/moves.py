"""What a Heckmeck player can do."""

from typing import Annotated

from msgspec import Meta

from gamenight_games.wire import Move

Face = Annotated[int, Meta(ge=1, le=6, description="1 to 5, or 6 for the worm.")]


class Roll(Move, frozen=True):
    """Roll the dice that you haven't kept. Every turn starts with this."""


class Keep(Move, frozen=True):
    """Keep all the dice of one face from the roll."""

    face: Face


class Stop(Move, frozen=True):
    """Take the highest centre tile that is not above your total, or bust if there is none."""


class Steal(Move, frozen=True):
    """Take the top tile of another player's stack, which must equal your total."""


HeckmeckMove = Roll | Keep | Stop | Steal
