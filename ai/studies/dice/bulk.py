"""Heckmeck's expert against `worms` in every other seat, many games at once. Seats rotate.

It plays on the arrays and the compiled search of training, so it needs the `solvers` extra, and is
about ten times as quick as the arena. The expert goes by its network alone, even for the last tile.

python -m studies.dice.bulk --games 20000 --seats 2 --bust flip
"""

from argparse import ArgumentParser
from math import ceil
from typing import get_args

import numpy as np

from gamenight_ai.arrays import Floats
from gamenight_ai.heckmeck.network import name_for, shipped
from gamenight_ai.heckmeck.positions import WORMS, Positions
from gamenight_ai.heckmeck.training.turns import play_best
from gamenight_games.heckmeck import Heckmeck
from gamenight_games.heckmeck.options import BustRule
from studies.dice.means import percent

AT_ONCE = 500
REPLAYS = 32  # of a rival's turn, to see what it does to the expert on average


def worms_by_ending(positions: Positions) -> Floats:
    """What `worms` plays for, counted from a bust."""
    own_top = (positions.owner == 0) & (positions.depth == 0)
    at_risk = own_top @ WORMS * (positions.bust != "flip")
    return np.pad(WORMS * (1 + positions.targets) + at_risk[:, None], ((0, 0), (0, 1)))


def play_out(positions: Positions, expert: int, random: np.random.Generator) -> Floats:
    """The expert's share of each game: a row as counted, and a row less the luck of each turn."""
    network = shipped(name_for(positions.seats, positions.bust))
    won, luck = np.zeros((2, len(positions)))
    going = np.arange(len(positions))
    while len(going):
        chances, rows = network.after_each_ending(positions)[..., expert], np.arange(len(going))
        if expert == 0:
            expected, endings = play_best(positions, chances, 1, random)
        else:
            _, endings = play_best(positions, worms_by_ending(positions), 1 + REPLAYS, random)
            expected = chances[rows[:, None], endings[:, 1:]].mean(axis=1)
        luck[going] += chances[rows, endings[:, 0]] - expected
        positions, expert = positions.after(endings[:, 0]), (expert - 1) % positions.seats
        over = positions.over
        won[going[over]] = positions[over].results()[:, expert]
        positions, going = positions[~over], going[~over]
    return np.stack([won, won - luck])


def shares(seats: int, bust: BustRule, deals: int) -> Floats:
    """As `play_out` gives them, for deals of one game from every seat."""
    random, batches = np.random.default_rng(0), []
    for first in range(0, deals, AT_ONCE):
        openings = Positions.openings(seats, bust, min(AT_ONCE, deals - first))
        batches.append(np.mean([play_out(openings, seat, random) for seat in range(seats)], axis=0))
    return np.concatenate(batches, axis=1)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seats", type=int, choices=range(2, Heckmeck.max_seats + 1), default=2)
    parser.add_argument("--bust", choices=get_args(BustRule), default="flip")
    asked = parser.parse_args()
    deals = ceil(asked.games / asked.seats)
    counted, less_luck = shares(asked.seats, asked.bust, deals)
    print(
        f"expert, in {deals * asked.seats:,} games: "
        f"{percent(counted)} counted, {percent(less_luck)} luck-adjusted"
    )


if __name__ == "__main__":
    main()
