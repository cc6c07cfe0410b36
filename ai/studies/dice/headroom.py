"""The chance of winning that Heckmeck's expert gives away in a game for two, as a deeper search
sees it. It needs the `solvers` extra.

python -m studies.dice.headroom --games 100 --turns 3 --bust flip
"""

from argparse import ArgumentParser
from typing import get_args

import numpy as np

from gamenight_ai.arrays import Floats
from gamenight_ai.heckmeck.network import name_for, shipped
from gamenight_ai.heckmeck.positions import BUST, Positions
from gamenight_ai.heckmeck.training.turns import play_best
from gamenight_games.heckmeck.options import BustRule
from studies.dice.means import percent

PLAYS = 500  # of each turn


def by_ending(positions: Positions, turns: int, random: np.random.Generator) -> Floats:
    """The mover's chance after each ending, from a search of some turns more."""
    if not turns:
        return shipped(name_for(2, positions.bust)).after_each_ending(positions)[..., 0]
    which, endings = np.nonzero(positions.endings())
    after = positions[which].after(endings)
    theirs = after.results()[:, 0]
    if len(going := after[~after.over]):
        theirs[~after.over], _ = play_best(going, by_ending(going, turns - 1, random), 0, random)
    own = np.zeros((len(positions), BUST + 1))
    own[which, endings] = (1 - theirs).clip(0, 1)
    return own


def loss(bust: BustRule, turns: int, random: np.random.Generator) -> float:
    """Of one seat, over one game of self-play."""
    position, total = Positions.openings(2, bust, 1), 0.0
    while not position.over[0]:
        near, far = by_ending(position, 0, random), by_ending(position, turns - 1, random)
        (value,), (endings,) = play_best(position, near, PLAYS, random)
        (best,), _ = play_best(position, far, 0, random)
        # Only the small difference between the two searches is left to the dice.
        total += best - value - (far - near)[0, endings].mean()
        position = position.after(endings[:1])
    return total / 2


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--turns", type=int, choices=range(2, 5), default=3)
    parser.add_argument("--bust", choices=get_args(BustRule), default="flip")
    asked, random = parser.parse_args(), np.random.default_rng(0)
    losses = np.array([loss(asked.bust, asked.turns, random) for _ in range(asked.games)])
    print(f"given away in a game: {percent(losses)}")


if __name__ == "__main__":
    main()
