"""Improves a seating by swapping two people at a time: a tabu search.

A matching would not do. It can't seat three or more together, and even at tables of two, the best
pairs for one round can leave only repeats for a later one.
"""

from random import Random

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from gamenight_ai.arrays import Bools, Floats

Plan = NDArray[np.intp]  # by round and person, the number of a table

REST = (2, 8)  # for how many steps two who were swapped stay where they are


class Costs(Struct, frozen=True):
    """What a plan should avoid. All are whole numbers, so that sums are exact on any machine."""

    together: Floats  # by person and person, for sharing a table
    together_again: float  # added to that by each planned round that they share
    small_tables: Floats  # by person, how many more they have had than whoever had fewest
    small_again: float  # for one more, times the square of that


def improved(plan: Plan, sizes: list[int], costs: Costs, patience: int, random: Random) -> Plan:
    """The cheapest plan found before `patience` steps in a row bring none better.

    Whoever is at a table of one has a bye, and keeps it.
    """
    plan, best = plan.copy(), plan.copy()
    seats = np.array(sizes)
    is_small = (seats > 1) & (seats < seats.max())
    rests_until = np.where(seats[plan] == 1, np.inf, 0)
    excess = 0.0  # of this plan's cost over the best one's
    step = best_step = 0
    while step - best_step < patience:
        step += 1
        changes = _changes(plan, is_small[plan], costs)
        rested = np.maximum(rests_until[:, :, None], rests_until[:, None, :])
        # A rest may be cut short for the best plan yet.
        barred = (rested > step) & ((changes >= -excess) | (rested == np.inf))
        changes[barred] = np.inf
        if (change := changes.min()) == np.inf:
            continue
        swaps = np.flatnonzero(changes == change)
        number, one, other = np.unravel_index(swaps[random.randrange(len(swaps))], changes.shape)
        plan[number, one], plan[number, other] = plan[number, other], plan[number, one]
        for person in one, other:
            rests_until[number, person] = step + random.randint(*REST)
        excess += change
        if excess < 0:
            best, best_step, excess = plan.copy(), step, 0.0
    return best


def cheapest_first(plan: Plan, costs: Costs) -> Plan:
    """The same rounds, with the repeats put off."""
    same_table = plan[:, :, None] == plan[:, None, :]
    return plan[np.argsort((same_table * costs.together).sum(axis=(1, 2)), kind="stable")]


def _changes(plan: Plan, at_small: Bools, costs: Costs) -> Floats:
    """By round, person and person: what swapping the two would add to the cost."""
    same_table = plan[:, :, None] == plan[:, None, :]
    shared, small = same_table.astype(float), at_small.astype(float)
    pair_cost = costs.together + costs.together_again * (shared.sum(axis=0) - shared)
    people = np.arange(plan.shape[1])
    pair_cost[:, people, people] = 0
    small_cost = costs.small_again * (costs.small_tables + small.sum(axis=0) - small) ** 2
    # What each person would cost in each other's chair.
    instead = pair_cost @ shared - pair_cost + small_cost[:, :, None] * small[:, None, :]
    moving = instead - instead[:, people, people][:, :, None]
    changes: Floats = moving + moving.transpose(0, 2, 1)
    changes[same_table] = np.inf
    return changes
