"""Fits each game's scale to the recorded games, and writes the server's `ratings.json`.

python -m studies.ratings.fit FOLDER
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import permutations
from pathlib import Path

import msgspec
import numpy as np

from gamenight_ai.arrays import Floats
from gamenight_ai.registry import lineup
from gamenight_server.players.ratings import LOGIT, START, Rating, Scale
from studies.ratings.field import FIELDS
from studies.ratings.record import Played, tables

PRIOR = 2000  # a deviation that only keeps a bot which never lost from infinity
RESAMPLES = 200
MATCHES_TO_CHANGE = 200  # assumed: how often a person's play moves by one step of the field


def comparisons(places: Sequence[int], only_winning: bool) -> Iterator[tuple[int, int, float]]:
    """Each two seats that count, both ways round, and whether the first finished above."""
    for one, other in permutations(range(len(places)), 2):
        if not only_winning or 1 in (places[one], places[other]):
            yield one, other, (places[one] < places[other]) + (places[one] == places[other]) / 2


def strengths(above: Floats) -> Floats:
    """Bradley and Terry's likeliest ratings about 0, from how often each beat each other."""
    logits, pull = np.zeros(len(above)), (LOGIT / PRIOR) ** 2
    met = above + above.T
    for _ in range(30):  # Newton's method
        chance = 1 / (1 + np.exp(logits - logits[:, None]))
        slope = (above - met * chance).sum(axis=1) - pull * logits
        weight = met * chance * (1 - chance)
        logits += np.linalg.solve(np.diag(weight.sum(axis=1) + pull) - weight, slope)
    return LOGIT * logits


def measure(game: str, played: Sequence[Played], only_winning: bool) -> dict[str, Rating]:
    """The whole field, about a newcomer's rating. Deviations come from resampling the games."""
    field = FIELDS[game]
    above = np.zeros((len(played), len(field), len(field)))
    for number, each in enumerate(played):
        for one, other, result in comparisons(each.places, only_winning):
            above[number, field.index(each.bots[one]), field.index(each.bots[other])] += result
    ratings = START + strengths(above.sum(axis=0))
    draws = np.random.default_rng(0).poisson(size=(RESAMPLES, len(played)))
    deviations = np.std([strengths(each) for each in np.tensordot(draws, above, 1)], axis=0)
    return {
        name: Rating(round(rating), round(deviation))
        for name, rating, deviation in zip(field, ratings, deviations, strict=True)
    }


def fitted(game: str, seats: int, played: Sequence[Played]) -> Scale:
    # Good Rummikub players hold tiles back, so that when they don't win they come last.
    only_winning = game == "rummikub" and seats > 2
    field = measure(game, played, only_winning)
    ratings = np.sort([each.rating for each in field.values()])
    return Scale(
        spread=round(ratings.std()),
        drift=round(float(np.sqrt(np.mean(np.diff(ratings) ** 2) / MATCHES_TO_CHANGE)), 1),
        only_winning=only_winning,
        anchors={level: field[level] for level in lineup(game).offered if level in field},
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    scales: dict[str, dict[int, Scale]] = {}
    for game, seats, played in tables(parser.parse_args().folder):
        scale = scales.setdefault(game, {})[seats] = fitted(game, seats, played)
        levels = [
            f"{each.rating:.0f} ± {each.deviation:.0f}" if each else ""
            for each in map(scale.anchors.get, ("easy", "normal", "coach", "expert"))
        ]
        cells = game.title(), seats, f"{len(played):,}", *levels, scale.spread, scale.drift
        print("|", " | ".join(map(str, cells)), "|")
    path = Path(str(files("gamenight_server.players") / "ratings.json"))
    path.write_bytes(msgspec.json.format(msgspec.json.encode(scales)) + b"\n")


if __name__ == "__main__":
    main()
