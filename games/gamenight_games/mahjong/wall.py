"""The wall: 136 tiles in a row, and the places from which they are taken."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gamenight_games.mahjong.tiles import FULL_SET, Tile, in_order, read_tile

HAND_SIZE = 13

# Places in the row. Each seat takes four tiles three times and then one, the dealer first.
DEALT = tuple(
    (*(16 * lap + 4 * wind + tile for lap in range(3) for tile in range(4)), 48 + wind)
    for wind in range(4)
)
LIVE = range(52, 122)
REPLACEMENTS = (135, 134, 133, 132)
MARKERS = (131, 129, 127, 125, 123)
URA_MARKERS = (130, 128, 126, 124, 122)


class Wall(Struct, frozen=True, forbid_unknown_fields=True):
    """The tiles that nobody has taken, each part in the order of its use."""

    live: tuple[Tile, ...]
    replacements: tuple[Tile, ...]
    markers: tuple[Tile, ...]
    ura_markers: tuple[Tile, ...]
    turned: int = 1  # how many markers are face up

    @property
    def face_up(self) -> tuple[Tile, ...]:
        return self.markers[: self.turned]

    def draw(self) -> tuple[Tile, "Wall"]:
        return self.live[0], replace(self, live=self.live[1:])

    def draw_replacement(self) -> tuple[Tile, "Wall"]:
        """The dead wall makes up its loss with the last live tile."""
        replacements = self.replacements[1:] + self.live[-1:]
        return self.replacements[0], replace(self, live=self.live[:-1], replacements=replacements)


def break_wall(row: Sequence[Tile]) -> tuple[list[tuple[Tile, ...]], Wall]:
    """The four hands, the dealer's first, and what is left."""
    hands = [in_order(row[place] for place in places) for places in DEALT]
    parts = (LIVE, REPLACEMENTS, MARKERS, URA_MARKERS)
    live, replacements, markers, ura = (tuple(row[place] for place in part) for part in parts)
    return hands, Wall(live, replacements, markers, ura)


def read_wall(row: Iterable[Tile | int]) -> tuple[Tile, ...]:
    """A whole wall, given by the tiles' names or by Tenhou's numbers from 0 to 135."""
    tiles = tuple(map(_named, row))
    if missing := left_over(tiles):
        raise ValueError(f"a wall has all {len(FULL_SET)} tiles, but {len(missing)} are missing")
    return tiles


def arrange_wall(
    hands: Sequence[Sequence[Tile]] = (),
    draws: Sequence[Tile] = (),
    replacements: Sequence[Tile] = (),
    markers: Sequence[Tile] = (),
    ura_markers: Sequence[Tile] = (),
) -> tuple[Tile, ...]:
    """A wall that gives the tiles that a log shows. `hands` start with the dealer's.

    The tiles that aren't named fill the other places, in order.
    """
    named: dict[int, Tile] = {}
    parts = [(LIVE, draws), (REPLACEMENTS, replacements), (MARKERS, markers)]
    for places, tiles in [*zip(DEALT, hands, strict=False), *parts, (URA_MARKERS, ura_markers)]:
        if len(tiles) > len(places):
            raise ValueError(f"{len(tiles)} tiles don't fit a part of the wall with {len(places)}")
        named.update(zip(places, map(read_tile, tiles), strict=False))
    others = iter(left_over(named.values()))
    return tuple(named.get(place) or next(others) for place in range(len(FULL_SET)))


def _named(tile: Tile | int) -> Tile:
    if isinstance(tile, str):
        return read_tile(tile)
    if not 0 <= tile < len(FULL_SET):
        raise ValueError(f"tiles are numbered from 0 to {len(FULL_SET) - 1}, not {tile}")
    return FULL_SET[tile]


def left_over(used: Iterable[Tile]) -> list[Tile]:
    """The rest of the set, in order. Raises `ValueError` if the set doesn't hold these tiles."""
    stock = Counter(FULL_SET)
    stock.subtract(used)
    for tile, count in stock.items():
        if count < 0:
            copies = FULL_SET.count(tile)
            raise ValueError(f"the set has {copies} of {tile}, not {copies - count}")
    return list(stock.elements())
