"""What a Rummikub player can do."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from gamenight_games.rummikub.pieces import Table, spelt
from gamenight_games.wire import Move


class Play(Move, frozen=True):
    """Add tiles from your rack to the table, and rearrange it as you need.

    Every tile of the old table must be on the new one. A meld has three or more tiles: a run of
    one colour, lowest first, or a set of one number in different colours. In a run, a joker's
    place says what it stands for. Your first play must reach `opening_minimum` with new melds
    from your rack alone, in which a joker counts as the tile that it stands for.

    A tile is `k`, `b`, `r` or `o` (black, blue, red, orange) and 1 to 13, or `J` for a joker.
    """

    table: Annotated[Table, Meta(description="The whole new table, as a list of melds.")]

    def __post_init__(self) -> None:
        force_setattr(self, "table", tuple(map(spelt, self.table)))


class Draw(Move, frozen=True):
    """Take a tile from the stock, which ends your turn."""


class Pass(Move, frozen=True):
    """End your turn without playing, once the stock is empty."""


RummikubMove = Play | Draw | Pass
