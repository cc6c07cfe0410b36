"""Blockades: tiles without which the other seat can't go out.

With no stock and two seats, every tile that isn't on your rack is on the table or on theirs. So
whether they can go out depends only on what you keep, and on which jokers they can use.
"""

from collections import deque
from functools import lru_cache

from gamenight_ai.rummikub.solver.heaps import makes_melds
from gamenight_ai.rummikub.solver.loose import Heap, heap_of
from gamenight_games.rummikub.melds import joker_readings
from gamenight_games.rummikub.options import JokerRule
from gamenight_games.rummikub.pieces import (
    COPIES,
    JOKER,
    NUMBERS,
    POINTS,
    TILES,
    Table,
    Tile,
    points_of,
    without,
)

Rack = tuple[Tile, ...]
Shown = tuple[Rack, ...]  # for each reading of the table, the faces of its jokers
Jokers = frozenset[tuple[Heap, int]]  # for each reading, the pinned faces, and how many are free

EVERY_TILE = heap_of(TILES)


def shown_on(table: Table) -> Shown:
    return tuple(tuple(faces.elements()) for faces in joker_readings(table))


def jokers_for(rack: Rack, other: Rack, shown: Shown, rule: JokerRule) -> Jokers:
    """The jokers as they are for the holder of `rack`, who frees those whose face it has."""
    if rule == "free":
        return frozenset([(0, COPIES - other.count(JOKER))])
    pinned = (
        [face for place, face in enumerate(faces) if faces[:place].count(face) >= rack.count(face)]
        for faces in shown
    )
    jokers = rack.count(JOKER) + len(shown[0])
    return frozenset((heap_of(faces), jokers - len(faces)) for faces in pinned)


def blocks(kept: Rack, theirs: Jokers) -> bool:
    rest = EVERY_TILE - heap_of(kept)
    return not any(makes_melds(rest + pinned, free) for pinned, free in theirs)


def holds(rack: Rack, tiles: Rack) -> bool:
    return all(rack.count(tile) >= tiles.count(tile) for tile in tiles)


@lru_cache(maxsize=256)
def blockades(rack: Rack, theirs: Jokers, tries: int) -> tuple[Rack, ...]:
    """Some cheap ones that have no tile to spare, cheapest first."""
    numbered = tuple(sorted((tile for tile in rack if tile != JOKER), key=POINTS.__getitem__))
    found: list[Rack] = []
    waiting = deque([numbered])
    while waiting and tries:
        tiles = waiting.popleft()
        blockade = next((each for each in found if holds(tiles, each)), None)
        if blockade is None:
            tries -= 1
            if (blockade := _least_of(tiles, theirs)) is None:
                continue
            found.append(blockade)
        # Any other blockade lacks one of this one's tiles.
        for tile in dict.fromkeys(reversed(blockade)):
            spare = tiles.count(tile) - blockade.count(tile)
            waiting.append(without(tiles, [tile] * (spare + 1)))
    return tuple(sorted(found, key=points_of))


def _least_of(cheapest_first: Rack, theirs: Jokers) -> Rack | None:
    """The tiles up to the lowest number that blocks, less each that can then be spared."""
    starts = (tuple(tile for tile in cheapest_first if POINTS[tile] <= top) for top in NUMBERS)
    kept = next((start for start in starts if blocks(start, theirs)), None)
    if kept is None:
        return None
    for tile in dict.fromkeys(reversed(kept)):
        while tile in kept and blocks(fewer := without(kept, [tile]), theirs):
            kept = fewer
    return kept
