"""What a Farkle player can do."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from gamenight_games.farkle.pieces import DICE, FACES
from gamenight_games.wire import Move

Face = Annotated[int, Meta(ge=1, le=FACES)]


class Roll(Move, frozen=True):
    """Roll the dice that you haven't kept, or all six once all have scored. Every turn starts
    with this."""


class Keep(Move, frozen=True):
    """Keep some dice from the roll. Every one of them must score."""

    dice: Annotated[tuple[Face, ...], Meta(max_length=DICE, description="Faces, in any order.")]

    def __post_init__(self) -> None:
        force_setattr(self, "dice", tuple(sorted(self.dice)))


class Bank(Move, frozen=True):
    """Add the turn's points to your score, and end your turn."""


FarkleMove = Roll | Keep | Bank
