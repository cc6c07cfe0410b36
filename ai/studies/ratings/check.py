"""Simulates a server's players, and compares what their ratings predict with what happens.

The scale is fitted to half of the recorded games, and matches are drawn from the other half, again
and again; then the halves change places. Each seat goes to a player who plays as its bot did, or
to the server's own bot.

python -m studies.ratings.check FOLDER
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from math import exp, inf, pi, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Self

import numpy as np
from msgspec import Struct

from gamenight_ai.arena.intervals import Z
from gamenight_ai.registry import lineup
from gamenight_server.players.ratings import LOGIT, START, Rating, moved
from studies.ratings.field import FIELDS
from studies.ratings.fit import MATCHES_TO_CHANGE, comparisons, fitted
from studies.ratings.record import Played, tables

OF_EACH_KIND = 4  # players at a time
CAREER = 100  # matches, after which a newcomer takes a player's place
SERVER_BOTS = 0.5  # the share of a level's seats that the server's own bot takes
FEWEST = 0.03  # a band with a smaller share of the predictions is too thin to judge


class Player(Struct):
    rating: Rating
    matches: int = 0
    settled_after: float = inf


class Prediction(Struct, frozen=True):
    """That the favourite of two finishes above the other."""

    recording: int
    chance: float
    result: float
    settled: bool


def chance_above(one: Rating, other: Rating) -> float:
    """The logistic curve, averaged over what the two ratings might really be."""
    width = sqrt(LOGIT**2 + pi / 8 * (one.deviation**2 + other.deviation**2))
    return 1 / (1 + exp((other.rating - one.rating) / width))


class Simulation:
    def __init__(self, game: str, seats: int, played: Sequence[Played], half: int) -> None:
        self.predictions: list[Prediction] = []
        self.careers: list[tuple[str, Player]] = []  # those that have ended, with their kinds
        self._game, self._seats, self._played = game, seats, played
        self._scale = fitted(game, seats, played[1 - half :: 2])
        self._recordings = range(half, len(played), 2)
        self._random = Random(half)
        self._players = {
            kind: [self._newcomer() for _ in range(OF_EACH_KIND)] for kind in FIELDS[game]
        }

    def run(self, matches: int) -> Self:
        for recording in self._random.choices(self._recordings, k=matches):
            self._play(recording, self._played[recording])
        return self

    def _play(self, recording: int, played: Played) -> None:
        random, anchors = self._random, self._scale.anchors
        chairs = random.sample(range(OF_EACH_KIND), self._seats)
        people = {
            seat: self._players[kind][chairs[seat]]
            for seat, kind in enumerate(played.bots)
            if kind not in anchors or random.random() >= SERVER_BOTS
        }
        ratings = [
            people[seat].rating if seat in people else anchors[kind]
            for seat, kind in enumerate(played.bots)
        ]
        for one, other, result in comparisons(played.places, self._scale.only_winning):
            chance = chance_above(ratings[one], ratings[other])
            if chance > 0.5 and (two := [people[seat] for seat in (one, other) if seat in people]):
                settled = all(map(self._is_settled, two))
                self.predictions.append(Prediction(recording, chance, result, settled))
        after = moved(self._scale, ratings, played.places)
        for seat, player in people.items():
            player.rating, player.matches = after[seat], player.matches + 1
            if self._is_settled(player):
                player.settled_after = min(player.settled_after, player.matches)
        for seat in people:
            self._move_on(played.bots[seat], chairs[seat])

    def _move_on(self, kind: str, chair: int) -> None:
        """A player may retire, or change places with one of the next kind."""
        field, own = FIELDS[self._game], self._players[kind]
        if own[chair].matches >= CAREER:
            self.careers.append((kind, own[chair]))
            own[chair] = self._newcomer()
        elif kind != field[-1] and self._random.randrange(2 * MATCHES_TO_CHANGE) == 0:
            next_up = self._players[field[field.index(kind) + 1]]
            own[chair], next_up[chair] = next_up[chair], own[chair]

    def _newcomer(self) -> Player:
        return Player(Rating(START, self._scale.spread))

    def _is_settled(self, player: Player) -> bool:
        return self._scale.is_settled(player.rating, player.matches)


def gaps(predictions: Sequence[Prediction]) -> tuple[str, str]:
    """Came true less predicted, in points, by bands of ten: the mean size, and the widest."""
    recordings = np.array([each.recording for each in predictions])
    errors = np.array([100 * (each.result - each.chance) for each in predictions])
    bands = np.array([min(9, int(10 * each.chance)) for each in predictions])
    found, mean = [], 0.0
    for band in np.unique(bands):
        within = bands == band
        gap = errors[within].mean()
        mean += abs(gap) * within.mean()
        # A recorded game is one piece of evidence, however often it was drawn.
        by_recording = np.bincount(recordings[within], errors[within] - gap)
        if within.mean() >= FEWEST:
            found.append((gap, Z * np.linalg.norm(by_recording) / within.sum()))
    gap, reach = max(found, key=lambda each: abs(each[0]))
    return f"{mean:.1f}", f"{gap:+.1f} ± {reach:.1f}".replace("-", "−")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=16_000)
    asked = parser.parse_args()
    for game, seats, played in tables(asked.folder):
        halves = [Simulation(game, seats, played, half).run(asked.matches // 2) for half in (0, 1)]
        predictions = [each for half in halves for each in half.predictions]
        careers = [each for half in halves for each in half.careers]
        found = [
            fmean(player.rating.rating for kind, player in careers if kind == level)
            for level in lineup(game).offered
            if level in FIELDS[game]
        ]
        settling = median(player.settled_after for _, player in careers)
        cells = (
            game.title(),
            seats,
            *gaps([each for each in predictions if each.settled]),
            gaps(predictions)[1],
            ", ".join(f"{rating:.0f}" for rating in found),
            f"{settling:.0f}",
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
