"""The endgame of three or four seats: rollouts over redealt racks.

In a rollout a seat goes out if it can, passes if its rack is the lowest, and otherwise plays all
that it can. To be quick, it takes any tile that isn't loose for one that can be placed.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gamenight_ai.rummikub.chances import Forecast
from gamenight_ai.rummikub.endgame.judge import Endgame
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_ai.rummikub.plan import Motive, Plan
from gamenight_ai.rummikub.solver import best_play
from gamenight_ai.rummikub.solver.loose import (
    Heap,
    heap_of,
    heap_on,
    jokers_could_place,
    points_in,
    without_loose,
)
from gamenight_ai.rummikub.thrift import small_play
from gamenight_games import Seat
from gamenight_games.rummikub.moves import Pass, Play, RummikubMove
from gamenight_games.rummikub.options import RummikubOptions
from gamenight_games.rummikub.pieces import JOKER, POINTS, Tile, unseen_beside, without
from gamenight_games.rummikub.state import share_out
from gamenight_games.rummikub.view import View

DEALS = 32
POINTS_FOR_A_WIN = 2000  # so many that, in a match of one hand, points do little but break ties
PORTIONS = 6  # of the rack, to try playing from


class _Rack(NamedTuple):
    heap: Heap
    jokers: int
    points: int

    @classmethod
    def of(cls, heap: Heap, jokers: int) -> "_Rack":
        return cls(heap, jokers, points_in(heap) + jokers * POINTS[JOKER])

    @classmethod
    def holding(cls, tiles: tuple[Tile, ...]) -> "_Rack":
        return cls.of(heap_of(tiles), tiles.count(JOKER))


class Rollouts(Endgame):
    """One seat's position, with the tiles that it can't see dealt in several ways."""

    def __init__(self, view: View, seat: Seat, options: RummikubOptions) -> None:
        super().__init__(view, seat, options)
        unseen = unseen_beside(view.table, view.rack or ())
        sizes = [0 if other == seat else size for other, size in enumerate(view.rack_sizes)]
        # Seeded by the position, so that a hint and a review of it agree.
        random = Random(" ".join(unseen))
        shuffles = (random.sample(unseen, len(unseen)) for _ in range(DEALS))
        self._deals = [list(map(_Rack.holding, share_out(each, sizes)[0])) for each in shuffles]

    def plan(self) -> Plan:
        # Among equals it gives the least away.
        moves: list[RummikubMove] = [Pass(), *self._plays()]
        outlooks = {move: self.outlook(move) for move in moves}
        move = max(outlooks, key=lambda each: self._merit(outlooks[each]))
        return Plan(Motive.ENDGAME, move if isinstance(move, Play) else None, outlooks[move].chance)

    def best_play(self) -> Play | None:
        return max(self._plays(), key=lambda play: self._merit(self.outlook(play)), default=None)

    def outlook(self, move: RummikubMove) -> Forecast:
        view, seat = self._view, self._seat
        played = tiles_of(move, view)
        own = _Rack.holding(without(view.rack or (), played))
        heap = heap_on(move.table if isinstance(move, Play) else view.table)
        opened = [*view.opened[:seat], view.opened[seat] or bool(played), *view.opened[seat + 1 :]]
        passes = 0 if played else view.passes + 1
        wins = points = 0
        for dealt in self._deals:
            racks = [*dealt[:seat], own, *dealt[seat + 1 :]]
            winner = _played_out(heap, racks, opened, seat, passes)
            owed = [rack.points - racks[winner].points for rack in racks]
            wins += winner == seat
            points += sum(owed) if winner == seat else -owed[seat]
        return Forecast(wins / DEALS, points / DEALS)

    def _merit(self, outlook: Forecast) -> float:
        if self._options.hands > 1:
            return outlook.points
        return outlook.chance + outlook.points / POINTS_FOR_A_WIN

    def _plays(self) -> Iterator[Play]:
        """A small one, then the most from ever more of the rack, dearest tiles first."""
        table, own, opened = self._view.table, self._view.rack or (), self._view.opened[self._seat]
        if (small := small_play(table, own, opened, self._options)) is None:
            return
        yield small
        rack = sorted(own, key=lambda tile: 0 if tile == JOKER else -POINTS[tile])
        sizes = {len(rack) * portion // PORTIONS for portion in range(1, PORTIONS + 1)} - {0}
        for size in sorted(sizes):
            if play := best_play(table, rack[:size], opened, self._options):
                yield play


def _played_out(
    table: Heap, racks: list[_Rack], opened: list[bool], seat: Seat, passes: int
) -> Seat:
    """The winner; `racks` end as the hand does. `seat` has just moved.

    One that hasn't opened by now is taken to be unable to.
    """
    while True:
        lowest = min(range(len(racks)), key=lambda each: racks[each].points)
        if passes == len(racks):
            return lowest
        seat, passes = (seat + 1) % len(racks), passes + 1
        if not opened[seat]:
            continue
        rack = racks[seat]
        together = table + rack.heap
        if jokers_could_place(together, together, rack.jokers):
            racks[seat] = _Rack(0, 0, 0)
            return seat
        if seat != lowest:
            placed = without_loose(together)
            if placed != table or rack.jokers:
                table, racks[seat], passes = placed, _Rack.of(together - placed, 0), 0
