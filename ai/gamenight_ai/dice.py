"""The odds of dice, and the ranking of moves by a search of them."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from gamenight_ai.contract import Advice, Rated
from gamenight_games import Choices
from gamenight_games.contract import MoveT


@cache
def every_roll(dice: int) -> tuple[tuple[tuple[int, ...], int], ...]:
    """Each roll, lowest face first, and in how many of the 6 ** dice ways it comes up."""
    return tuple(
        (roll, factorial(dice) // prod(map(factorial, Counter(roll).values())))
        for roll in combinations_with_replacement(range(1, 7), dice)
    )


def percent(chance: float) -> str:
    """In whole points, but never rounded to a certainty."""
    if 1e-9 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-9 else f"{abs(chance):.0%}"


def as_chance(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def ranked(choices: Choices[MoveT], value_of: Callable[[MoveT], float], unit: str) -> Advice[MoveT]:
    """Of equal moves, the more cautious comes first.

    A search may use values outside 0 to 1 to order moves that are all won or all lost, so chances
    are brought back into range only once they are in order.
    """
    advice = Advice.of(((move, value_of(move)) for move in reversed(choices.moves)), unit)
    if unit != "win_probability":
        return advice
    chances = (Rated(each.move, as_chance(each.value)) for each in advice.moves)
    return Advice(tuple(chances), unit)
