"""Runs and sets: how a meld is read, and what is wrong with one that can't be."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, product

from gamenight_games.errors import IllegalMove
from gamenight_games.rummikub.pieces import (
    COLOURS,
    HIGHEST,
    JOKER,
    NUMBERS,
    POINTS,
    Meld,
    Table,
    Tile,
    listed,
    points_of,
)

SHORTEST = 3


@lru_cache(maxsize=8192)
def readings(meld: Meld) -> tuple[Meld, ...]:
    """The meld with faces in its jokers' places, in each way that is valid as it is written.

    In a run a joker's place gives its face. In a set it is any missing colour.
    """
    numbered = [tile for tile in meld if tile != JOKER]
    if len(meld) < SHORTEST or not numbered:
        return ()
    found = [run for run in _runs_around(meld) if _written_as(meld, run)]
    missing = [face for colour in COLOURS if (face := colour + numbered[0][1:]) not in numbered]
    if len(numbered) + len(missing) == len(COLOURS):
        for faces in map(iter, combinations(missing, meld.count(JOKER))):
            found.append(tuple(next(faces) if tile == JOKER else tile for tile in meld))
    return tuple(found)


def worth_of(meld: Meld) -> int:
    """What a valid meld counts toward an opening. One that reads two ways counts the higher."""
    return max(map(points_of, readings(meld)))


def is_same(one: Meld, other: Meld) -> bool:
    """A set may be written in any order, but a joker at a run's other end has changed."""
    return sorted(one) == sorted(other) and (
        sorted(map(sorted, readings(one))) == sorted(map(sorted, readings(other)))
    )


def faces_of_jokers(meld: Meld, reading: Meld) -> list[Tile]:
    return [face for tile, face in zip(meld, reading, strict=True) if tile == JOKER]


def joker_readings(table: Table) -> list[Counter[Tile]]:
    """What the jokers of a valid table stand for, under each reading of it."""
    each_meld = [
        [faces_of_jokers(meld, reading) for reading in readings(meld)]
        for meld in table
        if JOKER in meld
    ]
    return [Counter(face for faces in way for face in faces) for way in product(*each_meld)]


def arranged(meld: Meld) -> Meld:
    """The meld as it is written if that is valid, or else in its only valid order."""
    if readings(meld):
        return meld
    written = " ".join(meld)
    if len(meld) < SHORTEST:
        name = written or "an empty meld"
        raise IllegalMove("meld_too_short", f"{name} is too short: a meld has three or more", meld)
    orders = [tuple(face if face in meld else JOKER for face in run) for run in _runs_around(meld)]
    if not orders:
        raise IllegalMove("invalid_meld", f"{written} {_fault(meld)}", meld)
    if len(orders) > 1:
        ways = listed((" ".join(order) for order in orders), "or")
        message = f"in {written}, a joker could stand at either end: write {ways}"
        raise IllegalMove("joker_ambiguous", message, meld)
    return orders[0]


def _runs_around(meld: Meld) -> list[Meld]:
    """The runs that these tiles make in some order, as faces."""
    numbered = [tile for tile in meld if tile != JOKER]
    numbers = {POINTS[tile] for tile in numbered}
    if len(numbers) < len(numbered) or len({tile[0] for tile in numbered}) != 1:
        return []
    colour, length = numbered[0][0], len(meld)
    firsts = range(max(1, max(numbers) - length + 1), min(*numbers, HIGHEST - length + 1) + 1)
    return [tuple(f"{colour}{first + step}" for step in range(length)) for first in firsts]


def _written_as(meld: Meld, faces: Meld) -> bool:
    return all(tile in (JOKER, face) for tile, face in zip(meld, faces, strict=True))


def _fault(meld: Meld) -> str:
    """Why no order of these tiles is a meld, in terms of the kind that was meant."""
    numbered = [tile for tile in meld if tile != JOKER]
    numbers = {POINTS[tile] for tile in numbered}
    twice = [tile for tile, count in Counter(numbered).items() if count > 1]
    if len(numbers) == 1:
        reason = f"it has {listed(twice)} twice" if twice else "a set has at most four tiles"
        return f"is no set: {reason}"
    if len({tile[0] for tile in numbered}) != 1:
        return "is neither a run, which has one colour, nor a set, which has one number"
    if twice:
        return f"is no run: it has {listed(twice)} twice"
    if len(meld) > HIGHEST:
        return f"is no run: a run has at most {HIGHEST} tiles"
    if any(all((number - first) % HIGHEST < len(meld) for number in numbers) for first in NUMBERS):
        return f"is no run: 1 does not follow {HIGHEST}"
    span = range(min(numbers), max(numbers))
    gaps = [f"{numbered[0][0]}{number}" for number in span if number not in numbers]
    jokers = ("", ", and a joker fills only one gap", ", and two jokers fill only two gaps")
    verb = "is" if len(gaps) == 1 else "are"
    return f"is no run: {listed(gaps)} {verb} missing{jokers[meld.count(JOKER)]}"
