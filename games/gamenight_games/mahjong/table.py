"""What lies face up on the table. States and views share these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gamenight_games.mahjong.tiles import WINDS, Tile
from gamenight_games.wire import Seat

SEATS = 4
STARTING_SCORES = (25_000,) * SEATS
STICK = 1000

TableSeat = Annotated[int, Meta(ge=0, lt=SEATS)]
RoundWind = Literal["E", "S", "W"]
Riichi = Literal["declared", "accepted"]  # accepted once its discard has passed


class Round(Struct, frozen=True):
    """Where the game stands, apart from the tiles."""

    bakaze: RoundWind = "E"
    kyoku: int = 1  # the dealer's number in this round, from 1 to 4
    oya: Seat = 0  # the dealer
    honba: int = 0  # counters
    kyotaku: int = 0  # riichi sticks
    scores: tuple[int, ...] = STARTING_SCORES

    def wind_of(self, seat: Seat) -> Tile:
        return WINDS[(seat - self.oya) % SEATS]

    @property
    def first_dealer(self) -> Seat:
        return (self.oya - self.kyoku + 1) % SEATS


class Discard(Struct, frozen=True, omit_defaults=True):
    """A tile in a river. Its flags are present only when they are true."""

    pai: Annotated[Tile, Meta(description="The tile.")]
    order: Annotated[int, Meta(ge=0, description="Its number among all discards, from 1.")] = 0
    tsumogiri: Annotated[bool, Meta(description="It had just been drawn.")] = False
    riichi: Annotated[bool, Meta(description="Riichi was declared with it.")] = False
    called: Annotated[bool, Meta(description="It now lies in another seat's meld.")] = False


class Meld(Struct, frozen=True):
    """Three or four tiles that a seat has laid down."""

    type: Literal["chi", "pon", "daiminkan", "ankan", "kakan"]
    tiles: Annotated[tuple[Tile, ...], Meta(min_length=3, max_length=4, description="All of them.")]
    pai: Annotated[Tile | None, Meta(description="The one that was called.")] = None
    target: Annotated[TableSeat | None, Meta(description="The seat that discarded it.")] = None

    @property
    def is_kan(self) -> bool:
        return len(self.tiles) == 4

    @property
    def is_open(self) -> bool:
        return self.type != "ankan"


class Offer(Struct, frozen=True):
    """A tile on which the table waits for calls, whether or not anybody can make one."""

    actor: Annotated[TableSeat, Meta(description="The seat that it came from.")]
    pai: Annotated[Tile, Meta(description="The tile.")]
    kan: Annotated[bool, Meta(description="It was added to a pon, and not discarded.")] = False


def seats_after(seat: Seat) -> list[Seat]:
    """The three other seats, in the order of play."""
    return [(seat + distance) % SEATS for distance in range(1, SEATS)]
