"""Are positions that the expert rates 70% won 70% of the time? Prints a table and draws a plot.

python -m studies.dice.calibration docs/images/calibration.png
"""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from gamenight_ai import BOTS
from gamenight_ai.arena.intervals import Z
from gamenight_ai.arrays import Floats
from gamenight_games import make_game
from studies.dice.luck import watch

TENTHS = 10
TOLERANCE = 0.03
HOUSE_RULES = {
    "target": 5000,
    "opening_minimum": 500,
    "last_round": False,
    "two_triples": 2500,
    "four_of_a_kind": 1000,
    "five_of_a_kind": 2000,
    "six_of_a_kind": 3000,
}


class Table(NamedTuple):
    game: str
    label: str
    seats: int
    games: int
    options: Mapping[str, object] = {}


TABLES = [
    Table("heckmeck", "2 seats", 2, 500),
    Table("heckmeck", "2 seats, publisher", 2, 300, {"preset": "publisher"}),
    Table("heckmeck", "4 seats", 4, 2400),
    Table("heckmeck", "4 seats, publisher", 4, 1800, {"preset": "publisher"}),
    Table("farkle", "2 seats", 2, 150),
    Table("farkle", "4 seats", 4, 200),
    Table("farkle", "3 seats, house rules", 3, 300, HOUSE_RULES),
]


class Gaps(NamedTuple):
    """By tenth: how much more often positions were won than they were rated to be."""

    mean: Floats
    reach: Floats  # of the 95% interval

    @classmethod
    def of(cls, sums: Floats, counts: Floats) -> Self:
        """From each game's totals, since the positions of one game are not independent."""
        mean = sums.sum(axis=0) / counts.sum(axis=0)
        return cls(mean, Z * np.linalg.norm(sums - mean * counts, axis=0) / counts.sum(axis=0))

    def __str__(self) -> str:
        worst = np.abs(self.mean).argmax()
        gap, reach = 100 * self.mean[worst], 100 * self.reach[worst]
        return f"{gap:+.1f} ± {reach:.1f} at {10 * worst}–{10 * worst + 10}%"


class Calibration(NamedTuple):
    rated: Floats  # the mean in each tenth
    counted: Gaps
    less_luck: Gaps


def calibration(table: Table) -> Calibration:
    game = make_game(table.game, table.options, table.seats)
    bots = [BOTS[game.id]["expert"](game)] * game.seats
    totals = np.zeros((4, table.games, TENTHS))
    for number in range(table.games):
        for chance, won, less_luck in watch(game, bots, f"calibration/{number}").forecasts:
            tenth = min(int(chance * TENTHS), TENTHS - 1)
            totals[:, number, tenth] += 1, chance, won - chance, less_luck - chance
    counts, rated, counted, adjusted = totals
    mean_rated = rated.sum(axis=0) / counts.sum(axis=0)
    return Calibration(mean_rated, Gaps.of(counted, counts), Gaps.of(adjusted, counts))


def plot(results: list[tuple[Table, Calibration]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 7.5), layout="constrained")
    for game, (whole, close) in zip(("heckmeck", "farkle"), figure.subplots(2, 2), strict=True):
        whole.plot([0, 100], [0, 100], color="0.7", linewidth=1)
        close.axhspan(-100 * TOLERANCE, 100 * TOLERANCE, color="0.93")
        close.axhline(0, color="0.7", linewidth=1)
        for table, (rated, counted, adjusted) in results:
            if table.game == game:
                style = {"marker": "o", "markersize": 3, "linewidth": 1, "label": table.label}
                won = rated + counted.mean
                whole.errorbar(100 * rated, 100 * won, 100 * counted.reach, **style)
                close.errorbar(100 * rated, 100 * adjusted.mean, 100 * adjusted.reach, **style)
        whole.set(title=f"{game.title()}, as counted", xlabel="Rated (%)", ylabel="Won (%)")
        close.set(title="Less luck", xlabel="Rated (%)", ylabel="Won less rated (points)")
        whole.legend(frameon=False)
    figure.suptitle("The experts' chances in self-play, with 95% intervals")
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("plot", type=Path, help="the image to write")
    asked, results = parser.parse_args(), []
    print("game | table | games | widest gap, counted | widest gap, luck-adjusted")
    for table in TABLES:
        found = calibration(table)
        results.append((table, found))
        print(table.game, table.label, table.games, *found[1:], sep=" | ", flush=True)
    plot(results, asked.plot)


if __name__ == "__main__":
    main()
