"""The whole mahjong table, secrets included."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gamenight_games.mahjong.events import Ending
from gamenight_games.mahjong.moves import Answer
from gamenight_games.mahjong.table import SEATS, Discard, Meld, Offer, Riichi, Round
from gamenight_games.mahjong.tiles import Tile
from gamenight_games.mahjong.wall import LIVE, Wall
from gamenight_games.wire import Seat

MOST_KANS = 4


class Player(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    hand: tuple[Tile, ...]  # the concealed tiles in order, with the one just drawn
    waits: tuple[Tile, ...] = ()  # of the hand without the tile just drawn
    melds: tuple[Meld, ...] = ()  # in the order in which they were first laid down
    river: tuple[Discard, ...] = ()
    riichi: Riichi | None = None
    double_riichi: bool = False
    ippatsu: bool = False
    missed_win: bool = False  # let a winning tile pass, since the last discard or since riichi

    @property
    def is_closed(self) -> bool:
        return not any(meld.is_open for meld in self.melds)


class Claim(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat that can call the tile on offer, and its answer once it has given one."""

    seat: Seat
    priority: int  # of the strongest call that it can make
    answer: Answer | None = None


class State(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    round: Round
    wall: Wall
    players: tuple[Player, ...]
    turn: Seat  # while a tile is on offer, the seat that it came from
    drawn: Tile | None = None  # None after a chi or pon
    after_kan: bool = False  # whether the drawn tile is a kan's replacement
    offer: Offer | None = None
    claims: tuple[Claim, ...] = ()  # in the order of play
    endings: tuple[Ending, ...] = ()  # of the last hand, for as long as a view shows them
    deals: int = 1
    over: bool = False

    @property
    def player(self) -> Player:
        """The one whose turn it is."""
        return self.players[self.turn]

    @property
    def tiles_left(self) -> int:
        return len(self.wall.live)

    @property
    def kans(self) -> list[Seat]:
        """The owner of each kan on the table."""
        return [seat for seat, each in enumerate(self.players) for m in each.melds if m.is_kan]

    @property
    def is_first_turn(self) -> bool:
        """Whether this is the seat's first draw, with no call or kan before it."""
        is_early = self.tiles_left >= len(LIVE) - SEATS  # a described position may omit the rivers
        return is_early and not self.player.river and not any(each.melds for each in self.players)

    def with_player(self, seat: Seat, **changes: Any) -> "State":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))
