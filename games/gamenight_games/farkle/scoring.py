"""What dice are worth."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Self

from msgspec import Struct

from gamenight_games.farkle.options import FarkleOptions
from gamenight_games.farkle.pieces import DICE, FACES, Dice

SINGLES = {1: 100, 5: 50}
# Single 1s and 5s make every total from here on, whatever dice are left: six 5s, and five more.
ANY_TOTAL = 550


class Scoring(Struct, frozen=True, cache_hash=True):
    """The points for each combination, or 0 if it doesn't count."""

    three_ones: int
    three_pairs: int
    four_with_pair: int
    straight: int
    two_triples: int
    four_of_a_kind: int
    five_of_a_kind: int
    six_of_a_kind: int

    @classmethod
    def of(cls, options: FarkleOptions) -> Self:
        return cls(*(getattr(options, name) for name in cls.__struct_fields__))

    def selections(self, roll: Dice) -> Mapping[Dice, int]:
        """All that may be kept from a roll, with its points, the most last. A Farkle has none."""
        return _selections(self, roll)

    def can_make(self, points: int, dice_left: int) -> bool:
        """Whether any turn comes to these points with these dice left."""
        return points >= ANY_TOTAL or (points, dice_left) in _small_turns(self)

    def points(self, dice: Dice) -> int:
        """The best reading of a selection, or 0 unless every die scores."""
        counts = Counter(dice)
        by_face = [self.of_a_kind(face, count) for face, count in counts.items()]
        return max(self.all_six(sorted(counts.values())), sum(by_face) if all(by_face) else 0)

    def all_six(self, counts: list[int]) -> int:
        """The combinations of six dice, by how many show each face."""
        match counts:
            case [1, 1, 1, 1, 1, 1]:
                return self.straight
            case [2, 2, 2]:
                return self.three_pairs
            case [2, 4]:
                return self.four_with_pair
            case [3, 3] | [6]:
                return self.two_triples
        return 0

    def of_a_kind(self, face: int, count: int) -> int:
        """The best reading of dice that show one face, or 0 if one would be left over."""
        single = SINGLES.get(face, 0)
        triple = self.three_ones if face == 1 else 100 * face
        groups = {3: triple, 4: self.four_of_a_kind, 5: self.five_of_a_kind, 6: self.six_of_a_kind}
        readings = [single * count, 2 * triple if count == 6 else 0]
        for size, points in groups.items():
            if points and (size == count or (size < count and single)):
                readings.append(points + single * (count - size))
        return max(readings)


# There are 923 rolls, so this holds all of them for the last eight sets of house rules.
@lru_cache(maxsize=8192)
def _selections(scoring: Scoring, roll: Dice) -> Mapping[Dice, int]:
    parts = [
        [(face,) * size for size in range(count + 1) if not size or scoring.of_a_kind(face, size)]
        for face, count in Counter(roll).items()
    ]
    # Only the whole roll can score with dice that are worth nothing among their own kind.
    candidates = {roll, *(sum(choice, ()) for choice in product(*parts))}
    scored = sorted((scoring.points(dice), dice) for dice in candidates)
    return {dice: points for points, dice in scored if points}


@lru_cache(maxsize=32)
def _small_turns(scoring: Scoring) -> set[tuple[int, int]]:
    """The points and dice left that a turn can come to, below `ANY_TOTAL`."""
    keeps = {
        (points, size)
        for size in range(1, DICE + 1)
        for dice in combinations_with_replacement(range(1, FACES + 1), size)
        if (points := scoring.points(dice))
    }
    reached, newest = set(), {(0, DICE)}
    while newest:
        reached |= newest
        newest = {
            (total + points, left - size or DICE)
            for total, left in newest
            for points, size in keeps
            if size <= left and total + points < ANY_TOTAL
        }
    return reached
