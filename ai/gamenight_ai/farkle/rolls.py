"""All that a roll can offer, with its odds. Points are counted in steps of 50."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from gamenight_ai.dice import every_roll
from gamenight_games.farkle.pieces import DICE, STEP
from gamenight_games.farkle.scoring import Scoring

Option = tuple[int, int]  # the steps gained, and the dice to roll next


class Offer(Struct, frozen=True):
    """The rolls of some dice that leave the same options. A Farkle leaves none."""

    dice: int
    chance: float
    options: tuple[Option, ...]


@lru_cache(maxsize=32)
def offers(scoring: Scoring) -> tuple[Offer, ...]:
    """In order of the number of dice.

    Options with fewer points for the same dice stay in, since it can pay to stop short of the
    target.
    """
    chances: Counter[tuple[int, tuple[Option, ...]]] = Counter()
    for dice in range(1, DICE + 1):
        for roll, ways in every_roll(dice):
            kept = scoring.selections(roll).items()
            options = {(points // STEP, dice - len(some) or DICE) for some, points in kept}
            chances[dice, tuple(sorted(options, reverse=True))] += ways
    return tuple(Offer(dice, ways / 6**dice, options) for (dice, options), ways in chances.items())


def risk(scoring: Scoring, dice: int) -> float:
    """The chance of a Farkle."""
    return sum(each.chance for each in offers(scoring) if each.dice == dice and not each.options)
