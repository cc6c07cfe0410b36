"""What Farkle's dice are worth."""

from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from gamenight_games.farkle.scoring import Scoring
from tests.games.walk import game_with

LOW, SIMPLE = {"preset": "low"}, {"preset": "simple"}


@pytest.mark.parametrize(
    ("dice", "options", "points"),
    [
        ("1", {}, 100),
        ("5", {}, 50),
        ("1155", {}, 300),
        ("2", {}, 0),
        ("12", {}, 0),
        ("111", {}, 1000),
        ("222", {}, 200),
        ("555", {}, 500),
        ("666", {}, 600),
        ("1111", {}, 1100),
        ("2222", {}, 0),
        ("55555", {}, 600),
        ("12345", {}, 0),
        ("123456", {}, 3000),
        ("223344", {}, 1500),
        ("222233", {}, 1500),
        ("111155", {}, 1500),
        ("222333", {}, 500),
        ("222222", {}, 400),
        ("111111", {}, 2000),
        ("223344", LOW, 750),
        ("123456", LOW, 1000),
        ("222233", LOW, 0),
        ("111155", LOW, 1200),
        ("223344", SIMPLE, 0),
        ("123456", SIMPLE, 0),
        ("111555", SIMPLE, 1500),
        ("111", {"three_ones": 0}, 300),
        ("111", {"three_ones": 50}, 300),
        ("111155", {"four_with_pair": 750}, 1200),
        ("222333", {"two_triples": 2500}, 2500),
        ("222222", {"two_triples": 2500}, 2500),
        ("22221", {"four_of_a_kind": 1000}, 1100),
        ("22222", {"four_of_a_kind": 1000}, 0),
        ("55555", {"four_of_a_kind": 1000}, 1050),
        ("22222", {"five_of_a_kind": 2000}, 2000),
        ("666666", {"six_of_a_kind": 1000}, 1200),
    ],
    ids=str,
)
def test_a_selection_gets_its_best_reading(dice, options, points):
    assert game_with("farkle", **options).scoring.points(tuple(map(int, dice))) == points


def test_the_chance_of_a_farkle_is_the_known_one():
    scoring = game_with("farkle").scoring
    for dice, chance in enumerate(["2/3", "4/9", "5/18", "17/108", "25/324", "5/216"], start=1):
        rolls = product(range(1, 7), repeat=dice)
        farkles = sum(not scoring.selections(tuple(sorted(roll))) for roll in rolls)
        assert Fraction(farkles, 6**dice) == Fraction(chance)


def combinations_of(scoring):
    """Every combination, spelled out die by die."""
    faces = range(1, 7)
    listed = [((1,), 100), ((5,), 50), (tuple(faces), scoring.straight)]
    for face in faces:
        listed += [
            ((face,) * 3, scoring.three_ones if face == 1 else 100 * face),
            ((face,) * 4, scoring.four_of_a_kind),
            ((face,) * 5, scoring.five_of_a_kind),
            ((face,) * 6, scoring.six_of_a_kind),
        ]
    for one, other in product(faces, faces):
        listed.append(((one,) * 3 + (other,) * 3, scoring.two_triples))
        listed.append(((one,) * 4 + (other,) * 2, scoring.four_with_pair * (one != other)))
    listed += [(three * 2, scoring.three_pairs) for three in combinations(faces, 3)]
    best = {}
    for dice, points in sorted(listed, key=lambda each: each[1]):
        if points:
            best[tuple(sorted(dice))] = points
    return best


@pytest.mark.parametrize("seed", range(6))
def test_selections_are_those_that_trying_every_split_finds(seed):
    scoring = Scoring(*Random(seed).choices([0, 0, 50, 350, 1500, 10_000], k=8))
    known = combinations_of(scoring)

    @cache
    def best(dice):
        readings = [float("-inf") if dice else 0]
        for part in parts(dice) & known.keys():
            rest = list(dice)
            for face in part:
                rest.remove(face)
            readings.append(known[part] + best(tuple(rest)))
        return max(readings)

    def parts(dice):
        return {part for size in range(1, 7) for part in combinations(dice, size)}

    for size in range(1, 7):
        for roll in combinations_with_replacement(range(1, 7), size):
            expected = {part: best(part) for part in parts(roll) if best(part) > 0}
            assert scoring.selections(roll) == expected
