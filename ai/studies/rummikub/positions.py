"""Positions to put to a solver: from self-play, and made up to be awkward."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, count
from random import Random
from typing import NamedTuple

from gamenight_ai.rummikub.normal import Normal
from gamenight_games.playthrough import Playthrough
from gamenight_games.rummikub import Rummikub, RummikubOptions
from gamenight_games.rummikub.pieces import (
    COLOURS,
    FACES,
    HIGHEST,
    JOKER,
    NUMBERS,
    POINTS,
    Meld,
    Table,
    Tile,
    in_order,
)

RUNS = [
    tuple(f"{colour}{number}" for number in range(first, first + length))
    for colour in COLOURS
    for length in (3, 4, 5)  # any longer run is several of these
    for first in range(1, HIGHEST - length + 2)
]
SETS = [
    tuple(f"{colour}{number}" for colour in colours)
    for number in NUMBERS
    for size in (3, 4)
    for colours in combinations(COLOURS, size)
]


class Turn(NamedTuple):
    """The arguments of `best_play`."""

    table: Table
    rack: tuple[Tile, ...]
    opened: bool
    options: RummikubOptions


def from_self_play(options: RummikubOptions) -> Iterator[Turn]:
    """Every turn of hands between `normal` bots, with two, three and four seats in rotation."""
    for number in count():
        game = Rummikub(options, 2 + number % 3)
        bot, hand = Normal(game), Playthrough(game, f"self-play/{number}")
        while hand.deciders:
            (seat,) = hand.deciders
            view = hand.view(seat)
            yield Turn(view.table, view.rack, view.opened[seat], options)
            hand.play(seat, bot.choose(view, seat, hand.choices(seat), Random(0)))


def made_up(random: Random) -> Turn:
    """Any size of table and rack under any rules, often from few numbers, and rich in jokers."""
    highest = random.choice([4, 6, 9, HIGHEST, HIGHEST, HIGHEST])
    heap = Counter({face: 2 for face in FACES if POINTS[face] <= highest})
    on_table, on_rack = random.choice([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (2, 0)])
    table = random_table(random, heap, random.randint(0, 2 * highest), on_table)
    left = list(heap.elements())
    size = random.randint(1, random.choice([5, 15, 30, 60]))
    rack = in_order([*random.sample(left, min(size, len(left))), *[JOKER] * on_rack])
    if not rack:
        return made_up(random)
    options = RummikubOptions(
        joker_rule=random.choice(["from_rack", "from_rack", "free"]),
        opening_minimum=random.choice([30, 30, 50, random.randint(0, 50)]),
        rearrange_on_opening=random.random() < 0.5,
    )
    return Turn(table, rack, random.random() < 0.6, options)


def random_table(random: Random, heap: Counter[Tile], melds: int, jokers: int) -> Table:
    """Up to so many melds, with their numbered tiles taken out of the heap."""
    shapes = random.choice([RUNS, SETS, RUNS + SETS, RUNS + SETS]) * 2
    random.shuffle(shapes)
    table: list[Meld] = []
    for faces in shapes:
        if len(table) < melds and all(heap[face] for face in faces):
            hidden = random.sample(faces, min(jokers, random.choice([1, 1, 1, 2])))
            jokers -= len(hidden)
            heap.subtract(face for face in faces if face not in hidden)
            table.append(tuple(JOKER if face in hidden else face for face in faces))
    random.shuffle(table)
    return tuple(table)
