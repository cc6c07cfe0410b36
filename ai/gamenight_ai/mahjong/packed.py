"""Tiles packed into one integer, four bits for the count of each kind.

Drawing is then an addition, a hand is a cheap dictionary key, and a question about all 34 kinds
is a few bitwise operations. A *mask* is such an integer with a count of 1 for each kind in a set.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from gamenight_ai.arrays import Floats
from gamenight_games.mahjong.tiles import FIRST_HONOUR, INDEX, KINDS, ORPHANS, Tile

BITS = 4
SUIT_BITS = 9 * BITS
ONE = tuple(1 << BITS * kind for kind in range(len(KINDS)))


def pack(tiles: Iterable[Tile]) -> int:
    return sum([ONE[INDEX[tile]] for tile in tiles])


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum({ONE[INDEX[tile]] for tile in tiles})


def unpacked(several: Sequence[int]) -> Floats:
    """A row for each, with its count of each kind."""
    digits = "".join([f"{tiles:0{len(KINDS)}x}" for tiles in several]).encode()
    return np.frombuffer(digits, np.uint8).reshape(-1, len(KINDS))[:, ::-1] - float(ord("0"))


EVERY = pack(KINDS)
OUTSIDE = pack(ORPHANS)
SIMPLES = EVERY - OUTSIDE
HONOURS = pack(KINDS[FIRST_HONOUR:])
SUITS = tuple(pack(KINDS[start : start + 9]) for start in (0, 9, 18))


def ranks(*numbers: int) -> int:
    """The mask of these numbers in all three suits."""
    return pack(f"{number}{suit}" for number in numbers for suit in "mps")


_NOT_NINES, _NOT_ONES = ranks(*range(1, 9)), ranks(*range(2, 10))


def above(mask: int) -> int:
    """The kinds one higher in the same suit."""
    return (mask & _NOT_NINES) << BITS


def below(mask: int) -> int:
    return (mask & _NOT_ONES) >> BITS


def completing_runs(mask: int) -> int:
    """The kinds that make a run with two of these."""
    up, down = above(mask), below(mask)
    return up & down | up & above(up) | down & below(down)


def near(mask: int) -> int:
    """The kinds that could share a run with one of these."""
    up, down = above(mask), below(mask)
    return up | down | above(up) | below(down)


def count_of(tiles: int, kind: int) -> int:
    return tiles >> BITS * kind & 15


def count_in(tiles: int, mask: int) -> int:
    """How many of the tiles are of the mask's kinds."""
    ones, twos, fours = tiles & mask, tiles >> 1 & mask, tiles >> 2 & mask
    return ones.bit_count() + 2 * twos.bit_count() + 4 * fours.bit_count()


def held(tiles: int) -> int:
    """The mask of the kinds with at least one tile."""
    return (tiles | tiles >> 1 | tiles >> 2) & EVERY


def paired(tiles: int) -> int:
    """The mask of the kinds with at least two."""
    return (tiles >> 1 | tiles >> 2) & EVERY


def tripled(tiles: int) -> int:
    """The mask of the kinds with at least three."""
    return (tiles & tiles >> 1 | tiles >> 2) & EVERY


def kinds_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() // BITS
        mask ^= lowest
