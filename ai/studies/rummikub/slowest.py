"""Hunts for the position that the solver takes longest over.

It times made-up positions, and then climbs from the slowest of each kind, a tile at a time.

python -m studies.rummikub.slowest [SECONDS] [SEED]
"""

import argparse
from collections.abc import Callable
from random import Random
from time import process_time

from gamenight_ai.rummikub.solver import Solver, best_play
from gamenight_ai.rummikub.solver.steps import SET_STEPS, run_steps
from gamenight_games.rummikub.melds import joker_readings
from gamenight_games.rummikub.openings import holds_opening
from gamenight_games.rummikub.pieces import JOKER, in_order, unseen_beside
from studies.rummikub.positions import Turn, made_up

CLIMBS = 3  # for each kind


def most_tiles_do_not_open(turn: Turn) -> bool:
    """Whether the solver has to go through the ways to open one by one."""
    minimum = turn.options.opening_minimum
    if turn.opened or not holds_opening(turn.rack, minimum):
        return False
    table = turn.table if turn.options.rearrange_on_opening else ()
    most = Solver(table, turn.options.joker_rule).place(turn.rack)
    return most is not None and not holds_opening(most.tiles, minimum)


KINDS: dict[str, Callable[[Turn], bool]] = {
    "both jokers on the rack": lambda turn: turn.opened and turn.rack.count(JOKER) == 2,
    "jokers on the table": lambda turn: turn.opened and any(JOKER in meld for meld in turn.table),
    "jokers that read several ways": lambda turn: (
        turn.opened
        and turn.options.joker_rule == "from_rack"
        and len(joker_readings(turn.table)) > 2
    ),
    "an opening": lambda turn: not turn.opened,
    "an opening that the most tiles don't make": most_tiles_do_not_open,
}


def seconds_for(turn: Turn) -> float:
    began = process_time()
    best_play(*turn)
    return process_time() - began


def steady_seconds_for(turn: Turn, to_beat: float) -> float:
    """One timing may include a pause to collect garbage, so a record must be set twice."""
    first = seconds_for(turn)
    return first if first <= to_beat else min(first, seconds_for(turn))


def cold_seconds_for(turn: Turn) -> float:
    """As in a process that has solved nothing yet."""
    run_steps.cache_clear()
    SET_STEPS.clear()
    return seconds_for(turn)


def varied(turn: Turn, random: Random) -> Turn:
    table, rack = list(turn.table), list(turn.rack)
    if table and random.random() < 0.15:
        meld = table.pop(random.randrange(len(table)))
        rack += meld if random.random() < 0.5 else ()
    for _ in range(random.randint(0, min(2, len(rack) - 1))):
        rack.remove(random.choice(rack))
    unseen = unseen_beside(tuple(table), rack)
    rack += random.sample(unseen, random.randint(0, min(2, len(unseen))))
    return turn._replace(table=tuple(table), rack=in_order(rack))


def hunt(fits: Callable[[Turn], bool], seconds: float, random: Random) -> Turn:
    turn = next(filter(fits, iter(lambda: made_up(random), None)))
    record, began = steady_seconds_for(turn, 0), process_time()
    while (spent := process_time() - began) < seconds:
        rival = made_up(random) if spent < seconds / 4 else varied(turn, random)
        if fits(rival) and (taken := steady_seconds_for(rival, record)) > record:
            turn, record = rival, taken
    return turn


def main() -> None:
    parser = argparse.ArgumentParser(description="Hunt for the solver's slowest position.")
    parser.add_argument("seconds", type=float, nargs="?", default=150)
    parser.add_argument("seed", nargs="?", default="slowest")
    asked = parser.parse_args()
    random, each = Random(asked.seed), asked.seconds / len(KINDS) / CLIMBS
    for kind, fits in KINDS.items():
        turn = max((hunt(fits, each, random) for _ in range(CLIMBS)), key=seconds_for)
        warm, cold = 1000 * seconds_for(turn), 1000 * cold_seconds_for(turn)
        print(f"With {kind}: {warm:.0f} ms, and {cold:.0f} ms from cold\n  {turn}", flush=True)


if __name__ == "__main__":
    main()
