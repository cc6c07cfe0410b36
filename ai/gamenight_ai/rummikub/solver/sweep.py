"""The dynamic programme, after van Rijn, Takes and Vis (arXiv:1604.07553).

It goes through the numbers from 1 to 13. All that the tiles so far mean for the rest is how long
each colour's unfinished runs are, and how many jokers are left. So of all the ways to reach such
a state, only the best is kept.
"""

from functools import lru_cache
from typing import NamedTuple

from gamenight_ai.rummikub.solver.grid import CELLS, WIDTH, Counts
from gamenight_ai.rummikub.solver.loose import jokers_could_place, jokers_to_keep, packed
from gamenight_ai.rummikub.solver.steps import (
    BEYOND,
    CLAIMED,
    COUNT_BITS,
    IN_RUNS,
    JOKERS,
    JOKERS_IN_KEY,
    KEY,
    KEY_BITS,
    PARENT,
    RUNS,
    RUNS_BITS,
    SCORE,
    SERVED_BY,
    SET_STEPS,
    SETS,
    TILE,
    RunSteps,
    run_steps,
    unpacked,
)
from gamenight_games.rummikub.melds import SHORTEST
from gamenight_games.rummikub.pieces import COPIES

States = dict[int, int]  # the best sum of steps that leads to each key

FEW_STATES = 6  # so few that weeding them costs more than it saves
MANY_STATES = 24  # so many that only tiles can be counted, and not changes too
DIVE = 60  # states to try depth first, before sweeping

_KEY_MASK = (1 << KEY_BITS) - 1
_RUNS_MASK = (1 << RUNS_BITS) - 1
_SET_FIELDS = (1 << IN_RUNS) - 1
_EVERY_TILE = [COPIES] * CELLS
_COLOUR_AT = [cell % WIDTH for cell in range(CELLS)]


class Cover(NamedTuple):
    """The best way found to use the faces."""

    tiles: int  # placed, not counting free jokers
    score: int
    spare_jokers: int  # that no meld needed
    history: list[States]

    def counts(self, most: Counts) -> tuple[Counts, Counts]:
        """How often each face is in a run, and in a set. Jokers make up what exceeds `most`."""
        in_runs, in_sets = [0] * CELLS, [0] * CELLS
        key = self.spare_jokers << JOKERS_IN_KEY
        for first in reversed(range(0, CELLS, WIDTH)):
            value = self.history[first // WIDTH][key]
            key = value >> PARENT & _KEY_MASK
            in_runs[first : first + WIDTH] = unpacked(value >> IN_RUNS, COUNT_BITS)
            if sets := value >> SETS & 3:
                cells = range(first, first + WIDTH)
                column = [min(sets, max(0, most[cell] - in_runs[cell])) for cell in cells]
                while sum(column) < SHORTEST * sets:
                    column[column.index(min(column))] += 1
                in_sets[first : first + WIDTH] = column
        return in_runs, in_sets


def sweep(least: Counts, most: Counts, jokers: int, in_runs: Counts) -> Cover | None:
    """Place from `least` to `most` of each face, as many as can be, using jokers where needed.

    Among equals, the faces in runs stay as near as they readily can to `in_runs`.
    """
    numbers = _steps(least, most, jokers, in_runs)
    start = states = {jokers << JOKERS_IN_KEY: 0}
    heap, history, crowded = packed(most), [], False
    for steps, keep in zip(numbers, jokers_to_keep(packed(least), heap, jokers), strict=True):
        states = _next_number(states, keep, *steps)
        if not states:
            return None
        if len(states) > FEW_STATES and not crowded:
            states = _weeded(sorted(states.values(), reverse=True))
        if len(states) > MANY_STATES and not crowded:
            crowded = True
            # Where there are so many ways, one of them often places everything.
            if jokers_could_place(heap, heap, jokers) and (
                way := _dive(start, _steps(most, most, jokers, in_runs), set())
            ):
                return _best_of(way)
        if crowded:
            states = _weeded(sorted(states.values(), key=_by_tiles, reverse=True))
        history.append(states)
    return _best_of(history)


def uses_all(counts: Counts, jokers: int) -> bool:
    """Whether all these faces make melds. Heaps with the same low numbers share the work."""
    ahead = (*counts, *[BEYOND] * (2 * WIDTH))
    keys: tuple[int, ...] = (jokers << JOKERS_IN_KEY,)
    for first in range(0, CELLS, WIDTH):
        # Where every tile is there, two runs of each colour take them all.
        if counts[first:] == _EVERY_TILE[first:] and first <= CELLS - SHORTEST * WIDTH:
            return True
        keys = _keys_after(keys, ahead[first : first + SHORTEST * WIDTH], jokers)
        if not keys:
            return False
    return True


@lru_cache(maxsize=1 << 14)
def _keys_after(keys: tuple[int, ...], counts: tuple[int, ...], jokers: int) -> tuple[int, ...]:
    """The states after a number, from the counts of its faces and those of the next two."""
    steps = (run_steps(at, counts[at], *counts[at::WIDTH], 0, jokers) for at in range(WIDTH))
    reached = sorted(_next_number(dict.fromkeys(keys, 0), 0, *steps), reverse=True)
    return tuple(_weeded([key << KEY for key in reached]))


def _steps(least: Counts, most: Counts, jokers: int, in_runs: Counts) -> list[list[RunSteps]]:
    """By number and colour."""
    ahead = most + [BEYOND] * (2 * WIDTH)
    windows = most, ahead[WIDTH:], ahead[2 * WIDTH :]
    cells = list(map(run_steps, _COLOUR_AT, least, *windows, in_runs, [jokers] * CELLS))
    return [cells[first : first + WIDTH] for first in range(0, CELLS, WIDTH)]


def _best_of(history: list[States]) -> Cover:
    best = max(history[-1].values())
    score = best >> SCORE
    return Cover(-(-score // TILE), score, (best >> KEY & _KEY_MASK) >> JOKERS_IN_KEY, history)


def _dive(
    state: States, numbers: list[list[RunSteps]], tried: set[tuple[int, int]]
) -> list[States]:
    """One way from a state to the end, sparing jokers, or none if it isn't soon found."""
    reached = _weeded(sorted(_next_number(state, 0, *numbers[0]).values(), reverse=True))
    if len(numbers) == 1:
        return [reached] if reached else []
    for key in sorted(reached, key=lambda key: -(key >> JOKERS_IN_KEY)):
        if len(tried) < DIVE and (len(numbers), key) not in tried:
            tried.add((len(numbers), key))
            if way := _dive({key: reached[key]}, numbers[1:], tried):
                return [reached, *way]
    return []


def _by_tiles(value: int) -> tuple[int, int]:
    return -(-(value >> SCORE) // TILE), value >> KEY & _KEY_MASK


def _next_number(
    states: States, keep: int, black: RunSteps, blue: RunSteps, red: RunSteps, orange: RunSteps
) -> States:
    """The states after one more number, that have `keep` jokers left or more.

    Nearly all of the solver's time is spent here, so the colours are written out.
    """
    after: States = {}
    for key, value in states.items():
        jokers = key >> JOKERS_IN_KEY
        start = (
            (value >> SCORE << SCORE)
            + (jokers << KEY + JOKERS_IN_KEY)
            + (key << PARENT)
            + (JOKERS - jokers << CLAIMED)
        )
        seconds = [
            one + other
            for one in red[key >> 2 * RUNS_BITS & _RUNS_MASK]
            for other in orange[key >> 3 * RUNS_BITS & _RUNS_MASK]
        ]
        for one in black[key & _RUNS_MASK]:
            for other in blue[key >> RUNS_BITS & _RUNS_MASK]:
                first = start + one + other
                for second in seconds:
                    runs = first + second
                    for sets in SET_STEPS[runs & _SET_FIELDS]:
                        reached = runs + sets
                        reached_key = reached >> KEY & _KEY_MASK
                        if reached_key not in after or reached > after[reached_key]:
                            after[reached_key] = reached
    if keep:
        return {key: value for key, value in after.items() if key >> JOKERS_IN_KEY >= keep}
    return after


def _weeded(best_first: list[int]) -> States:
    """Drop each state that an earlier one beats or equals in jokers and every colour's runs.

    This is what bounds the search when jokers are free.
    """
    kept: States = {}
    # For each value of each part of a key, a bit for every kept state that serves for it.
    black, blue, red, orange, jokers = ([0] * len(RUNS) for _ in range(WIDTH + 1))
    bit = 1
    for value in best_first:
        key = value >> KEY & _KEY_MASK
        one, two = key & _RUNS_MASK, key >> RUNS_BITS & _RUNS_MASK
        three, four = key >> 2 * RUNS_BITS & _RUNS_MASK, key >> 3 * RUNS_BITS & _RUNS_MASK
        left = key >> JOKERS_IN_KEY
        if black[one] & blue[two] & red[three] & orange[four] & jokers[left]:
            continue
        kept[key] = value
        for servers, runs in ((black, one), (blue, two), (red, three), (orange, four)):
            for served in SERVED_BY[runs]:
                servers[served] |= bit
        for fewer in range(left + 1):
            jokers[fewer] |= bit
        bit <<= 1
    return kept
