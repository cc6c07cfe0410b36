"""Plays `coach` and `expert` against each kind of opponent, and keeps the hands for `calibration`.

python -m studies.rummikub.strength FOLDER

A line-up whose hands are already in the folder isn't played again.
"""

import pickle
from argparse import ArgumentParser
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from gamenight_ai.arena.intervals import Z, win_interval
from gamenight_ai.contract import AnyBot
from gamenight_ai.rummikub import BOTS
from gamenight_games.rummikub import Rummikub, RummikubOptions
from studies.rummikub.earlier import expert_of
from studies.rummikub.hands import Hand, played
from studies.rummikub.rivals import Hoarder, Keeper, Miser, Moody, Trickler

RELEASE = "ae0e951"  # version 0.1.0
RIVALS = {kind.__name__.lower(): kind for kind in (Trickler, Keeper, Moody, Hoarder, Miser)}

Deal = list[Hand]  # the bot's, from each seat


class LineUp(NamedTuple):
    bot: str
    rival: str  # in all the other seats
    seats: int
    deals: int
    hands: int = 1

    def file_in(self, folder: Path) -> Path:
        return folder / f"{'-'.join(map(str, self))}.pickle"


LINE_UPS = [
    LineUp("coach", "easy", 2, 35),
    LineUp("coach", "normal", 2, 1000),
    LineUp("coach", "trickler", 2, 28),
    LineUp("coach", "moody", 2, 41),
    LineUp("coach", "keeper", 2, 36),
    LineUp("coach", "coach", 2, 60),
    LineUp("coach", "hoarder", 2, 62),
    LineUp("coach", "expert", 2, 57),
    LineUp("coach", "normal", 4, 38),
    LineUp("coach", "keeper", 4, 21),
    LineUp("coach", "coach", 4, 100),
    LineUp("coach", "expert", 4, 10),
    LineUp("coach", "normal", 2, 14, hands=4),
    LineUp("expert", "normal", 2, 1000),
    LineUp("expert", "moody", 2, 51),
    LineUp("expert", "keeper", 2, 40),
    LineUp("expert", "coach", 2, 41),
    LineUp("expert", "hoarder", 2, 33),
    LineUp("expert", "miser", 2, 33),
    LineUp("expert", "0.1.0", 2, 77),
    LineUp("expert", "expert", 2, 7),
    LineUp("expert", "normal", 4, 51),
    LineUp("expert", "coach", 4, 35),
    LineUp("expert", "miser", 4, 26),
    LineUp("expert", "0.1.0", 4, 3),
    LineUp("expert", "expert", 4, 21),
    LineUp("expert", "normal", 4, 10, hands=4),
]


def deal_of(line_up: LineUp, kinds: dict[str, type[AnyBot]], number: int) -> Deal:
    game, seed = Rummikub(RummikubOptions(hands=line_up.hands), line_up.seats), f"strength/{number}"
    bot, rival, seats = kinds[line_up.bot](game), kinds[line_up.rival](game), range(game.seats)
    if line_up.bot == line_up.rival:  # then every turn of the table would be the same game
        return played(game, [bot] * game.seats, seed)
    tables = [[bot if each == seat else rival for each in seats] for seat in seats]
    return [played(game, tables[seat], seed)[seat] for seat in seats]


def summary(line_up: LineUp, deals: list[Deal]) -> str:
    shares = [fmean(hand.won for hand in deal) for deal in deals]
    points = [fmean(hand.points for hand in deal) for deal in deals]
    low, high = win_interval(shares)
    won = f"{fmean(shares):.1%} ({100 * low:.1f}–{100 * high:.1f})"
    score = f"{fmean(points):+.1f} ± {Z * stdev(points) / sqrt(len(points)):.1f}"
    return " | ".join(map(str, (*line_up, won, score)))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    kinds = {**BOTS, **RIVALS, "0.1.0": expert_of(RELEASE, folder / RELEASE)}
    print(*LineUp._fields, "wins", "mean score", sep=" | ")
    for line_up in LINE_UPS:
        if not (path := line_up.file_in(folder)).exists():
            deals = [deal_of(line_up, kinds, number) for number in range(line_up.deals)]
            path.write_bytes(pickle.dumps(deals))
        print(summary(line_up, pickle.loads(path.read_bytes())), flush=True)


if __name__ == "__main__":
    main()
