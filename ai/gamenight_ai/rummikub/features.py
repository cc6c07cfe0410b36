"""What the forecasts know of the position after a move."""

from math import log1p
from statistics import fmean
from typing import NamedTuple

from gamenight_ai.rummikub.solver.loose import heap_of, heap_on, size_of, without_loose
from gamenight_games import Seat
from gamenight_games.rummikub.openings import holds_opening
from gamenight_games.rummikub.options import RummikubOptions
from gamenight_games.rummikub.pieces import JOKER, RACK, Tile, points_of, without
from gamenight_games.rummikub.view import View


class Features(NamedTuple):
    """Counts of tiles are logarithms, unless they say otherwise."""

    three_seats: float
    four_seats: float
    stock: float  # as a count
    on_table: float
    opened: float
    could_open: float  # but hasn't
    jokers: float  # on the rack
    held: float  # with the one drawn
    points: float  # of the rack, as a count
    loose: float  # rack tiles that have no neighbours there or on the table
    idle: float  # it drew or passed
    shortest_rack: float  # of the others
    longest_rack: float
    hoard: float  # the most that another has beyond a dealt rack, as a count
    mean_rack: float  # as a count
    others_opened: float  # as a share
    outlook: float  # with no stock, the chance that the search or the rollouts give


def features(
    view: View, seat: Seat, played: tuple[Tile, ...], options: RummikubOptions, outlook: float = 0
) -> Features:
    """No tiles `played` means a draw or a pass."""
    rack = view.rack or ()
    left, drawn = without(rack, played), int(view.stock > 0 and not played)
    sizes = [size for other, size in enumerate(view.rack_sizes) if other != seat]
    opened = view.opened[seat] or bool(played)
    together = heap_on(view.table) + heap_of(rack)
    return Features(
        three_seats=len(sizes) == 2,
        four_seats=len(sizes) == 3,
        stock=view.stock - drawn,
        on_table=log1p(sum(map(len, view.table)) + len(played)),
        opened=opened,
        could_open=not opened and holds_opening(rack, max(1, options.opening_minimum)),
        jokers=left.count(JOKER),
        held=log1p(len(left) + drawn),
        points=points_of(left),
        loose=log1p(size_of(together - without_loose(together))),
        idle=not played,
        shortest_rack=log1p(min(sizes)),
        longest_rack=log1p(max(sizes)),
        hoard=max(0, max(sizes) - RACK),
        mean_rack=fmean(sizes),
        others_opened=(sum(view.opened) - view.opened[seat]) / len(sizes),
        outlook=outlook,
    )
