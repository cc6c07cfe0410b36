"""A seat's view in the form that the bots work with, and the hands that its moves would leave."""

from msgspec import Struct

from gamenight_ai.mahjong.packed import EVERY, count_in, count_of, mask_of, pack
from gamenight_games import Seat
from gamenight_games.mahjong.calls import swaps
from gamenight_games.mahjong.moves import Ankan, Call, Chi, Dahai, Daiminkan, Kakan, MahjongMove
from gamenight_games.mahjong.table import Meld, seats_after
from gamenight_games.mahjong.tiles import (
    COPIES,
    DRAGONS,
    KINDS,
    RED_FIVES,
    Tile,
    alike,
    in_order,
    kind_of,
    without,
)
from gamenight_games.mahjong.view import View


class Holding(Struct, frozen=True):
    """A seat's tiles as they would be after a move, when it next waits for a draw."""

    tiles: tuple[Tile, ...]
    melds: tuple[Meld, ...]
    discard: Tile | None = None  # what it gave up to get there

    @property
    def is_closed(self) -> bool:
        return not any(meld.is_open for meld in self.melds)

    @property
    def melded(self) -> list[Tile]:
        return [tile for meld in self.melds for tile in meld.tiles]


class Sight:
    def __init__(self, view: View, seat: Seat) -> None:
        self.view = view
        self.seat = seat
        self.tiles = view.hand or ()
        self.melds = view.melds[seat]
        shown = [tile for melds in view.melds for meld in melds for tile in meld.tiles]
        shown += [each.pai for river in view.rivers for each in river if not each.called]
        self._seen = [*self.tiles, *shown, *view.dora_markers]
        self.unseen = COPIES * EVERY - pack(self._seen)
        self.unseen_count = max(count_in(self.unseen, EVERY), 1)
        self.is_closed = not any(meld.is_open for meld in self.melds)
        self.river = mask_of(each.pai for each in view.rivers[seat])
        declared = [other for other in seats_after(seat) if view.riichi[other]]
        self.riichi_rivers = mask_of(each.pai for other in declared for each in view.rivers[other])

    def unseen_of(self, kind: int) -> list[tuple[Tile, int]]:
        """The tiles of a kind of which some are unseen, and how many."""
        plain, red = KINDS[kind], f"{KINDS[kind]}r"
        reds = int(red in RED_FIVES and red not in self._seen)
        counts = ((plain, count_of(self.unseen, kind) - reds), (red, reds))
        return [(tile, count) for tile, count in counts if count > 0]

    def value_honours(self, seat: Seat) -> list[Tile]:
        """The honours whose triplet is a yaku for a seat. A double wind is listed twice."""
        return [*DRAGONS, self.view.winds[seat], self.view.bakaze]

    def holdings(self, move: MahjongMove) -> list[Holding]:
        """What a move may leave: riichi, chi and pon are followed by a choice of discards."""
        tiles, melds = self.tiles, self.melds
        if isinstance(move, Dahai):
            return [Holding(without(tiles, [move.pai]), melds, move.pai)]
        if isinstance(move, Ankan):
            return [Holding(without(tiles, move.consumed), (*melds, Meld("ankan", move.consumed)))]
        if isinstance(move, Kakan):
            return [Holding(without(tiles, [move.pai]), tuple(_added(m, move.pai) for m in melds))]
        if not self.view.offer:
            ready = [each.pai for each in self.view.ready_discards]
            return [Holding(without(tiles, [tile]), melds, tile) for tile in ready]
        if isinstance(move, Call):
            return self._after_call(move, self.view.offer.pai)
        return [Holding(tiles, melds)]

    def _after_call(self, call: Call, called: Tile) -> list[Holding]:
        rest, laid = without(self.tiles, call.consumed), in_order([called, *call.consumed])
        if isinstance(call, Daiminkan):
            return [Holding(rest, (*self.melds, Meld("daiminkan", laid)))]
        melds = (*self.melds, Meld("chi" if isinstance(call, Chi) else "pon", laid))
        barred = swaps(called, call.consumed)
        allowed = [tile for tile in dict.fromkeys(rest) if kind_of(tile) not in barred]
        return [Holding(without(rest, [tile]), melds, tile) for tile in allowed]


def _added(meld: Meld, tile: Tile) -> Meld:
    if meld.type == "pon" and alike(meld.tiles, tile):
        return Meld("kakan", in_order([tile, *meld.tiles]))
    return meld
