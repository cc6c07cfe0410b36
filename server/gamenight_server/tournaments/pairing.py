"""Who sits with whom in the next round, from the rounds so far and who is present.

Both methods first repeat as few meetings as they can. Then `mixed` shares out the small tables,
and `swiss` weighs that against seating those with equal points together.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil, comb
from random import Random
from typing import Literal

import numpy as np
from msgspec import Struct

from gamenight_server.tournaments.rounds import Entrant, Round, Table
from gamenight_server.tournaments.shares import ONE, Shares
from gamenight_server.tournaments.standings import standings
from gamenight_server.tournaments.swapping import Costs, Plan, cheapest_first, improved

Method = Literal["mixed", "swiss"]

SECTION = 64  # a larger field is searched in parts of about this many, so time grows in step
PLANNED_FIELD = 24  # up to here rivals soon run out, so `mixed` plans the later rounds too
LEAST_TABLES = 6  # in a part, or there would be little to mix
PATIENCE = 60  # fruitless steps of the search for one round
PLANNING_PATIENCE = 1500

# Costs.
REPEAT = 10**9
SMALL_TABLE = 300
FIRST_SEAT = 40  # for seating together two who are both owed it, or have both had it
POINT_APART = 1000  # grows with the square of the gap


class Format(Struct, frozen=True):
    """How a tournament is played. `min_seats` and `max_seats` are its game's."""

    table_size: int
    min_seats: int
    max_seats: int
    rounds: int
    pairing: Method = "mixed"

    def __post_init__(self) -> None:
        least, most = max(2, self.min_seats), self.max_seats
        if not least <= self.table_size <= most:
            sizes = most if least == most else f"from {least} to {most}"
            raise ValueError(f"table_size must be {sizes} for this game, not {self.table_size}")


def table_sizes(entrants: int, table_size: int) -> list[int]:
    """As few tables as will do, as even as can be, largest first. A table of 1 is a bye."""
    tables = ceil(entrants / table_size)
    return [(entrants + number) // tables for number in reversed(range(tables))]


def pair(form: Format, present: Collection[Entrant], rounds: Sequence[Round], seed: str) -> Round:
    """The round after `rounds`. The same arguments give the same, in any order of `present`.

    It may compute for a second, so call it off the event loop.
    """
    order = sorted(set(present))
    if len(order) < 2:
        raise ValueError(f"a round needs at least 2 entrants, not {len(order)}")
    random, shares = Random(f"{seed}/{len(rounds)}"), Shares(rounds)
    random.shuffle(order)
    points = dict.fromkeys(order, 0.0)
    if form.pairing == "swiss":
        points = {row.entrant: row.points for row in standings(order, rounds)}
    order.sort(key=lambda entrant: -points[entrant])

    sizes = table_sizes(len(order), form.table_size)
    ahead = _rounds_to_plan(form, sizes, len(rounds))
    byes: list[Entrant] = []  # by planned round
    if sizes[-1] == 1:
        byes = sorted(order, key=lambda each: (shares.byes[each], points[each]))[:ahead]
        order.remove(byes[0])
        sizes.pop()
    random.shuffle(sizes)  # or the small tables would always start at the foot of the standings

    groups: list[list[Entrant]] = []
    for people, tables in _sections(order, sizes):
        if byes and ahead > 1:  # whoever sits out now plays in the later rounds
            people, tables = [*people, byes[0]], [*tables, 1]
        plan = _first_plan(people, tables, ahead, byes, random)
        if rounds and len(tables) > 1:
            patience = PLANNING_PATIENCE if ahead > 1 else PATIENCE
            costs = _costs(people, shares, points)
            plan = improved(plan, tables, costs, patience, random)
            if not byes:  # the rounds can come in any order, and the last may never be played
                plan = cheapest_first(plan, costs)
        for table in np.flatnonzero(np.array(tables) > 1):
            groups.append([people[each] for each in np.flatnonzero(plan[0] == table)])
    groups.sort(key=lambda group: (-sum(map(points.__getitem__, group)) / len(group), -len(group)))
    seated = (
        Table(_in_seats(group, shares, random), max(0, form.min_seats - len(group)))
        for group in groups
    )
    return Round(tuple(seated), byes[0] if byes else None)


def _rounds_to_plan(form: Format, sizes: Sequence[int], played: int) -> int:
    """This round, and in a small field those up to where everyone could have met."""
    if form.pairing == "swiss" or sum(sizes) > PLANNED_FIELD:
        return 1
    all_met = comb(sum(sizes), 2) // sum(comb(size, 2) for size in sizes)
    return max(1, min(form.rounds, all_met) - played)


def _sections(order: list[Entrant], sizes: list[int]) -> Iterator[tuple[list[Entrant], list[int]]]:
    """Runs of neighbours in the order, each with the tables that it fills."""
    parts = max(1, min(ceil(len(order) / SECTION), len(sizes) // LEAST_TABLES))
    start = 0
    for part in range(parts):
        tables = sizes[part * len(sizes) // parts : (part + 1) * len(sizes) // parts]
        yield order[start : start + sum(tables)], tables
        start += sum(tables)


def _first_plan(
    people: list[Entrant], sizes: list[int], rounds: int, byes: list[Entrant], random: Random
) -> Plan:
    """The next round in the order given, and later ones at random, each with its bye last."""
    chairs = np.repeat(np.arange(len(sizes)), sizes)
    plan = np.tile(chairs, (rounds, 1))
    for later in range(1, rounds):
        order = random.sample(range(len(people)), len(people))
        if byes:
            order.sort(key=people.index(byes[later]).__eq__)
        plan[later, order] = chairs
    return plan


def _costs(people: list[Entrant], shares: Shares, points: Mapping[Entrant, float]) -> Costs:
    met = np.array([[shares.meetings.get((one, other), 0) for other in people] for one in people])
    earned = np.array([points[each] for each in people])
    firsts = np.array([shares.seats[0][each] for each in people]) / ONE
    small = np.array([shares.small_tables[each] for each in people]) / ONE
    unlike = POINT_APART * (earned[:, None] - earned) ** 2 + FIRST_SEAT * np.outer(firsts, firsts)
    return Costs(REPEAT * met + np.rint(unlike), REPEAT, np.rint(small - small.min()), SMALL_TABLE)


def _in_seats(group: list[Entrant], shares: Shares, random: Random) -> tuple[Entrant, ...]:
    """Each seat, from the first, goes to whoever has had it least."""
    waiting, seated = random.sample(group, len(group)), []
    for seat in range(len(group)):
        seated.append(min(waiting, key=shares.seats[seat].__getitem__))
        waiting.remove(seated[-1])
    return tuple(seated)
