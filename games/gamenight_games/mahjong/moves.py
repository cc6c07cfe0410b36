"""What a mahjong player can do, under mjai's names and with its fields."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple, force_setattr

from gamenight_games.mahjong.table import TableSeat
from gamenight_games.mahjong.tiles import Tile, in_order, read_tile
from gamenight_games.wire import Move

Pai = Annotated[
    Tile,
    Meta(
        description="A tile: 1 to 9 and a suit (m, p or s), as in 3p; a red five (5mr, 5pr, 5sr); "
        "a wind (E, S, W, N); or a dragon (P white, F green, C red)."
    ),
]
Target = Annotated[TableSeat | None, Meta(description="The seat that the tile comes from.")]
Two = Annotated[tuple[Pai, ...], Meta(min_length=2, max_length=2, description="Your two tiles.")]
Three = Annotated[
    tuple[Pai, ...], Meta(min_length=3, max_length=3, description="Your three tiles.")
]
Four = Annotated[tuple[Pai, ...], Meta(min_length=4, max_length=4, description="Your four tiles.")]


class MjaiMove(Move, frozen=True, kw_only=True, omit_defaults=True):
    """A move whose optional fields only repeat what the table shows.

    Leaving one out is another spelling of the same move, so it is equal to any value.
    """

    actor: Annotated[TableSeat | None, Meta(description="Your own seat.")] = None

    def __post_init__(self) -> None:
        if (pai := getattr(self, "pai", None)) is not None:
            force_setattr(self, "pai", read_tile(pai))
        if consumed := getattr(self, "consumed", None):
            force_setattr(self, "consumed", in_order(map(read_tile, consumed)))

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return False
        pairs = zip(astuple(self), astuple(other), strict=True)
        return all(mine == theirs or mine is None or theirs is None for mine, theirs in pairs)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(type(self))


class Dahai(MjaiMove, frozen=True, tag="dahai"):
    """Discard a tile. `tsumogiri` says that it is the one just drawn, and not one like it."""

    pai: Pai
    tsumogiri: Annotated[bool | None, Meta(description="Whether it is the tile just drawn.")] = None


class Reach(MjaiMove, frozen=True, tag="reach"):
    """Declare riichi. Your next move is a discard that leaves your hand ready."""


class Chi(MjaiMove, frozen=True, tag="chi"):
    """Call the discard of the seat before yours, for a run with two tiles of your hand."""

    consumed: Two
    pai: Pai | None = None
    target: Target = None


class Pon(MjaiMove, frozen=True, tag="pon"):
    """Call a discard, for a triplet with two tiles of your hand."""

    consumed: Two
    pai: Pai | None = None
    target: Target = None


class Daiminkan(MjaiMove, frozen=True, tag="daiminkan"):
    """Call a discard, for a kan with three tiles of your hand."""

    consumed: Three
    pai: Pai | None = None
    target: Target = None


class Ankan(MjaiMove, frozen=True, tag="ankan"):
    """Lay down four tiles of your hand as a closed kan."""

    consumed: Four


class Kakan(MjaiMove, frozen=True, tag="kakan"):
    """Add a tile of your hand to your pon, whose tiles are `consumed`."""

    pai: Pai
    consumed: Three | None = None


class Hora(MjaiMove, frozen=True, tag="hora"):
    """Win: on your own draw (tsumo), when `target` is you, or on another seat's tile (ron)."""

    pai: Pai | None = None
    target: Target = None


class Ryukyoku(MjaiMove, frozen=True, tag="ryukyoku"):
    """Call the hand off on your first draw, with nine different terminals and honours."""


class NoCall(MjaiMove, frozen=True, tag="none"):
    """Let the tile pass."""


Call = Chi | Pon | Daiminkan
Answer = Call | Hora | NoCall
MahjongMove = Dahai | Reach | Ankan | Kakan | Ryukyoku | Answer
