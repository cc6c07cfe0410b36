"""Whether the forecasts come true, in the hands that `strength` kept. Prints tables and plots them.

python -m studies.rummikub.calibration FOLDER docs/images/rummikub-calibration.png
"""

import pickle
from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from gamenight_ai.arena.intervals import Z
from gamenight_ai.arrays import Floats
from gamenight_ai.rummikub.chances import forecast
from studies.rummikub.strength import LINE_UPS, LineUp

DEALS = 100  # at most, of each line-up, so that the long runs don't outweigh the others
FIFTHS = 5


def forecasts(line_up: LineUp, folder: Path) -> Floats:
    """A row for each move: the number of its deal, its forecast, and whether the hand was won."""
    deals = pickle.loads(line_up.file_in(folder).read_bytes())[:DEALS]
    return np.array(
        [
            (number, forecast(*move).chance, hand.won)
            for number, deal in enumerate(deals)
            for hand in deal
            for move in hand.moves
        ]
    )


def figures(rows: Floats) -> tuple[float, float, float]:
    """The mean forecast, the share won, and the reach of its interval over whole deals."""
    deals, chances, won = rows.T
    by_deal = np.bincount(deals.astype(int), won - won.mean())
    return chances.mean(), won.mean(), float(Z * np.linalg.norm(by_deal) / len(rows))


def by_fifth(rows: Floats) -> list[tuple[float, float, float]]:
    fifths = np.minimum(rows[:, 1] * FIFTHS, FIFTHS - 1).astype(int)
    return [figures(rows[fifths == fifth]) for fifth in np.unique(fifths)]


def plot(found: dict[str, dict[LineUp, Floats]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.8), layout="constrained")
    for (bot, line_ups), axes in zip(found.items(), figure.subplots(1, 2), strict=True):
        axes.fill_between([0, 100], [-10, 90], [10, 110], color="0.93")
        axes.plot([0, 100], [0, 100], color="0.7", linewidth=1)
        fifths = 100 * np.array(by_fifth(np.vstack(list(line_ups.values()))))
        axes.errorbar(*fifths.T, marker="o", linewidth=1, label="each fifth of the forecasts")
        for seats, marker in ((2, "x"), (4, "+")):
            means = [figures(rows) for each, rows in line_ups.items() if each.seats == seats]
            said, won, _ = 100 * np.array(means).T
            axes.plot(said, won, marker, label=f"a kind of opponent, {seats} seats")
        axes.set(title=bot, xlabel="Forecast (%)", ylabel="Won (%)", xlim=(0, 100), ylim=(-2, 102))
        axes.legend(frameon=False, loc="upper left")
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where `strength` kept its hands")
    parser.add_argument("plot", type=Path, help="the image to write")
    asked = parser.parse_args()
    found: dict[str, dict[LineUp, Floats]] = {}
    for line_up in LINE_UPS:
        if line_up.hands == 1:
            found.setdefault(line_up.bot, {})[line_up] = forecasts(line_up, asked.folder)
    shown = "forecast {:.1%}, won {:.1%} ± {:.1%}".format
    for bot, line_ups in found.items():
        for line_up, rows in line_ups.items():
            print(f"{bot} against {line_up.rival}, {line_up.seats} seats:", shown(*figures(rows)))
        every = np.vstack(list(line_ups.values()))
        for fifth in by_fifth(every):
            print(f"{bot}, a fifth:", shown(*fifth))
        print(f"{bot}, Brier score: {np.mean((every[:, 1] - every[:, 2]) ** 2):.3f}")
    plot(found, asked.plot)


if __name__ == "__main__":
    main()
