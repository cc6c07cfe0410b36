"""Checks the solver against an integer programme that shares none of its method.

python -m studies.rummikub.exactness [POSITIONS] [SEED]
"""

import argparse
from collections import Counter
from random import Random

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from gamenight_ai.rummikub.solver import best_play, going_out
from gamenight_games.rummikub.melds import joker_readings
from gamenight_games.rummikub.pieces import FACES, JOKER, Tile, points_of, tiles_on
from gamenight_games.rummikub.plays import check_play
from studies.rummikub.positions import RUNS, SETS, Turn, made_up

MELDS = RUNS + SETS
SHOWS = np.array([[face in meld for meld in MELDS] for face in FACES], dtype=int)

# The unknowns, as rows that pick them out: how often each meld is on the new table, each face is
# played, and each face is shown by a joker; the jokers played; and melds and jokers once more, for
# an opening that the played tiles must hold by themselves.
_SIZES = [len(MELDS), len(FACES), len(FACES), 1, len(MELDS), len(FACES)]
LAID, PLAYED, SHOWN, JOKERS, FIRST_LAID, FIRST_SHOWN = np.split(
    np.eye(sum(_SIZES)), np.cumsum(_SIZES)[:-1]
)
WORTH = np.array([points_of(meld) for meld in MELDS])


def most_tiles(turn: Turn) -> int:
    if not turn.opened and not turn.options.rearrange_on_opening:
        turn = turn._replace(table=())
    owed = joker_readings(turn.table) if turn.options.joker_rule == "from_rack" else [Counter()]
    return max(_most_tiles_owing(turn, faces) for faces in owed)


def _most_tiles_owing(turn: Turn, owed: Counter[Tile]) -> int:
    table, rack = tiles_on(turn.table), Counter(turn.rack)
    on_table, on_rack, to_show = ([heap[face] for face in FACES] for heap in (table, rack, owed))
    rules = [
        LinearConstraint(SHOWS @ LAID - PLAYED - SHOWN, on_table, on_table),
        LinearConstraint(SHOWN.sum(axis=0) - JOKERS, table[JOKER], table[JOKER]),
        LinearConstraint(PLAYED, ub=on_rack),
        LinearConstraint(JOKERS, ub=rack[JOKER]),
        LinearConstraint(PLAYED + SHOWN, lb=to_show),
    ]
    minimum = turn.options.opening_minimum
    if not turn.opened and not turn.table:
        rules.append(LinearConstraint(WORTH @ LAID, lb=minimum))
    elif not turn.opened:
        rules += [
            LinearConstraint(SHOWS @ FIRST_LAID - FIRST_SHOWN - PLAYED, ub=0),
            LinearConstraint(FIRST_SHOWN.sum(axis=0) - JOKERS, ub=0),
            LinearConstraint(WORTH @ FIRST_LAID, lb=minimum),
        ]
    count = PLAYED.sum(axis=0) + JOKERS[0]
    result = milp(-count, constraints=rules, integrality=1, bounds=Bounds(0, 4))
    assert result.status in (0, 2), result.message  # solved, or impossible
    return round(-result.fun) if result.success else 0


def agrees(turn: Turn) -> bool:
    """A table that breaks the rules raises `IllegalMove`."""
    placed = [
        len(check_play(turn.table, play.table, *turn[1:])[1]) if play else 0
        for play in (best_play(*turn), going_out(*turn))
    ]
    most = most_tiles(turn)
    return placed == [most, most if most == len(turn.rack) else 0]


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the solver on made-up positions.")
    parser.add_argument("positions", type=int, nargs="?", default=5000)
    parser.add_argument("seed", nargs="?", default="exactness")
    asked = parser.parse_args()
    random, wrong = Random(asked.seed), 0
    for _ in range(asked.positions):
        if not agrees(turn := made_up(random)):
            wrong += 1
            print(turn, flush=True)
    print(f"The two disagree on {wrong} of {asked.positions} positions.")
    raise SystemExit(bool(wrong))


if __name__ == "__main__":
    main()
