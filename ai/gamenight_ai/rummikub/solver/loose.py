"""A quick look for loose tiles: those that lack the neighbours to be in any meld.

A heap with no loose tile may still not make melds, so this only ever rules things out. It takes
microseconds, since a heap is one integer with a byte for each face, and all faces are done at once.
"""

from collections.abc import Iterable
from operator import mul

from gamenight_ai.rummikub.solver.grid import CELL_OF, CELLS, FACE_AT, WIDTH, Counts
from gamenight_games.rummikub.melds import readings
from gamenight_games.rummikub.pieces import JOKER, NUMBERS, POINTS, Table, Tile

Heap = int  # a count for each cell of the grid
Faces = int  # a heap with no count above one

_BYTE = 8
_NUMBER = WIDTH * _BYTE  # the shift from a face to the next in its run


def packed(counts: Counts) -> Heap:
    return int.from_bytes(counts, "little")


def unpacked(heap: Heap) -> Counts:
    return list(heap.to_bytes(CELLS, "little"))


def size_of(heap: Heap) -> int:
    """The sum of the bytes, as casting out nines gives the sum of digits."""
    return heap % 255


def points_in(heap: Heap) -> int:
    return sum(map(mul, heap.to_bytes(CELLS, "little"), _POINTS))


_POINTS = [POINTS[face] for face in FACE_AT]
_ONE_OF = {face: 1 << _BYTE * cell for face, cell in CELL_OF.items()} | {JOKER: 0}
_EVERY_FACE = packed([1] * CELLS)
_FIRST_COLOUR = packed([1, 0, 0, 0] * len(NUMBERS))
_EVERY_COLOUR = packed([1] * WIDTH)
_MATES = {
    _ONE_OF[face]: [
        _ONE_OF[other]
        for place, other in enumerate(FACE_AT)
        if other != face
        and (other[1:] == face[1:] or (other[0] == face[0] and abs(place - cell) <= 2 * WIDTH))
    ]
    for cell, face in enumerate(FACE_AT)
}


def heap_of(tiles: Iterable[Tile]) -> Heap:
    """Jokers are left out."""
    return sum(map(_ONE_OF.__getitem__, tiles))


def tiles_in(heap: Heap) -> list[Tile]:
    return [face for face, count in zip(FACE_AT, unpacked(heap), strict=True) for _ in range(count)]


def without_loose(heap: Heap) -> Heap:
    """What is left when loose tiles are taken away until there are none."""
    while loose := loose_in(heap, heap):
        heap -= loose
    return heap


def heap_on(table: Table) -> Heap:
    """With each joker as a face that it may stand for."""
    return sum(heap_of(readings(meld)[0]) for meld in table)


def loose_in(heap: Heap, among: Heap) -> Heap:
    """The tiles of `heap` that can't be placed, with the help of all those that it is `among`."""
    once, twice = _places(among)
    held, doubled = _layers(heap)
    return (held & ~once) + (doubled & ~twice)


def jokers_could_place(heap: Heap, among: Heap, jokers: int) -> bool:
    """Whether so many jokers could leave none of `heap` loose."""
    loose = loose_in(heap, among)
    if not loose or not jokers:
        return not loose
    faces, _ = _layers(loose)
    lowest = faces & -faces
    return any(jokers_could_place(heap, among + mate, jokers - 1) for mate in _MATES[lowest])


def jokers_to_keep(heap: Heap, among: Heap, jokers: int) -> list[int]:
    """After each number, how many jokers the loose tiles that lie well beyond it will need."""
    keep, needed = [0] * len(NUMBERS), 0
    loose = loose_in(heap, among)
    for number in reversed(NUMBERS if loose else ()):
        beyond = (number + 2) * _NUMBER
        if loose >> beyond & 255 * _EVERY_COLOUR:
            rest = heap >> beyond << beyond
            while needed < jokers and not jokers_could_place(rest, among, needed):
                needed += 1
        keep[number - 1] = needed
    return keep


def _places(heap: Heap) -> tuple[Faces, Faces]:
    """The faces that the heap has neighbours for in one meld, and in two."""
    held, doubled = _layers(heap)
    below, above = held << _NUMBER, held >> _NUMBER
    ends, joins, starts = below & below << _NUMBER, below & above, above & above >> _NUMBER
    two_below, two_above = doubled << _NUMBER, doubled >> _NUMBER
    in_run, in_set = ends | joins | starts, _at_least(2, _other_colours(held))
    in_two_runs = (
        (ends & starts)
        | (two_below & ((two_below << _NUMBER) | two_above | (ends & joins)))
        | (two_above & ((two_above >> _NUMBER) | (joins & starts)))
    )
    in_two_sets = _at_least(4, _other_colours(held + doubled))
    return in_run | in_set, (in_run & in_set) | in_two_runs | in_two_sets


def _layers(heap: Heap) -> tuple[Faces, Faces]:
    """The faces that are there, and those that are there more than once."""
    doubled = (heap >> 1 | heap >> 2) & _EVERY_FACE
    return heap & _EVERY_FACE | doubled, doubled


def _other_colours(heap: Heap) -> Heap:
    """For each face, how many tiles have its number and another colour."""
    pairs = heap + (heap >> _BYTE)
    return (pairs + (pairs >> 2 * _BYTE) & 15 * _FIRST_COLOUR) * _EVERY_COLOUR - heap


def _at_least(count: int, heap: Heap) -> Faces:
    return heap + (16 - count) * _EVERY_FACE >> 4 & _EVERY_FACE
