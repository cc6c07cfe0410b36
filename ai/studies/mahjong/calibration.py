"""Does the expert finish above as many opponents as it expects? Reads the log of `strength`.

python -m studies.mahjong.calibration strength.jsonl docs/images/mahjong-calibration.png
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from studies.mahjong.strength import BANDS, Counts, logged, ratio

TOLERANCE = 0.1

Band = tuple[float, float, float]  # the mean value, what was reached less that, and its margin


def bands(sets: Sequence[Counts]) -> list[Band]:
    found = []
    for band in range(BANDS):
        gaps = [
            Counts(gap=each[f"beaten {band}"] - each[f"rated {band}"], moves=each[f"moves {band}"])
            for each in sets
        ]
        rated, _ = ratio(sets, f"rated {band}", f"moves {band}")
        found.append((rated, *ratio(gaps, "gap", "moves")))
    return found


def plot(results: dict[str, list[Band]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.5, 5), layout="constrained")
    axes = figure.subplots()
    edges = [-TOLERANCE, 3 - TOLERANCE], [TOLERANCE, 3 + TOLERANCE]
    axes.fill_between([0, 3], *edges, color="0.9", label=f"within {TOLERANCE}")
    for against, found in results.items():
        rated, gaps, margins = zip(*found, strict=True)
        reached = [value + gap for value, gap in zip(rated, gaps, strict=True)]
        axes.errorbar(rated, reached, margins, marker="o", markersize=3, linewidth=1, label=against)
    axes.set(xlabel="Value of the chosen move", ylabel="Opponents beaten in the end")
    axes.set(title="The mahjong expert's values, with 95% intervals", xlim=(0, 3), ylim=(0, 3))
    axes.legend(frameon=False)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("log", type=Path)
    parser.add_argument("plot", type=Path, help="the image to write")
    given = parser.parse_args()
    tables: dict[str, list[Counts]] = {}
    for key, counts in logged(given.log).items():
        bot, _, against = key.rpartition(":")[0].partition(" against ")
        if bot == "expert":
            tables.setdefault(f"against {Path(against).name}", []).append(counts)
    results = {against: bands(sets) for against, sets in tables.items()}
    for against, found in results.items():
        print(against, *("{:.2f}: {:+.2f} ± {:.2f}".format(*band) for band in found), sep=" | ")
    plot(results, given.plot)


if __name__ == "__main__":
    main()
