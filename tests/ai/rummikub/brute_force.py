"""The most tiles by trying everything, with the rules' own check as the only judge."""

from collections import Counter
from itertools import combinations

from gamenight_games import IllegalMove
from gamenight_games.rummikub.pieces import FACES, tiles_on
from gamenight_games.rummikub.plays import check_play
from studies.rummikub.positions import RUNS, SETS

MELDS_WITH = {face: [meld for meld in RUNS + SETS if face in meld] for face in FACES}


def most_tiles(table, rack, opened, options):
    for size in range(len(rack), 0, -1):
        for played in set(combinations(rack, size)):
            for new in tables_of(tiles_on([*table, played])):
                try:
                    check_play(table, new, rack, opened, options)
                except IllegalMove:
                    continue
                return size
    return 0


def tables_of(heap):
    """Every way to put all of a heap into melds of up to five, with jokers in any places."""
    if not heap:
        yield ()
    first = min((tile for tile in heap if tile != "J"), default=None)
    for faces in MELDS_WITH.get(first, ()):
        if sum(face not in heap for face in faces) > heap["J"]:
            continue
        for jokers in range(heap["J"] + 1):
            for hidden in combinations([face for face in faces if face != first], jokers):
                meld = tuple("J" if face in hidden else face for face in faces)
                if Counter(meld) <= heap:
                    yield from ((meld, *rest) for rest in tables_of(heap - Counter(meld)))
