"""The solver's answers for bare heaps of tiles, for a search that has no use for the melds."""

from functools import lru_cache

from gamenight_ai.rummikub.solver.grid import CELLS
from gamenight_ai.rummikub.solver.loose import (
    Heap,
    jokers_could_place,
    packed,
    unpacked,
    without_loose,
)
from gamenight_ai.rummikub.solver.sweep import sweep, uses_all

_NO_RUNS = [0] * CELLS


@lru_cache(maxsize=1 << 14)
def makes_melds(heap: Heap, jokers: int) -> bool:
    """Jokers that no meld needs are taken to have room, as they have on all but a tiny table."""
    if not jokers_could_place(heap, heap, jokers):
        return False
    # Each joker makes a sweep several times slower, and most heaps can spare one.
    if jokers and makes_melds(heap, jokers - 1):
        return True
    return uses_all(unpacked(heap), jokers)


@lru_cache(maxsize=1 << 12)
def left_over(table: Heap, offered: Heap) -> Heap:
    """The offered tiles that stay behind when the most are placed, with no joker's help."""
    placed = without_loose(table + offered)
    if placed != table and not makes_melds(placed, 0):
        most = unpacked(placed)
        cover = sweep(unpacked(table), most, 0, _NO_RUNS)
        placed = sum(map(packed, cover.counts(most))) if cover else table
    return table + offered - placed
