"""How a hand will end: small networks, which `studies.rummikub.fit` rebuilds."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from gamenight_ai.arrays import Floats
from gamenight_ai.rummikub.features import Features

WEIGHTS = Path(__file__).parent / "weights"
POINTS_SCALE = 50

# While there is a stock, the forecast is for somebody who plays on as that bot does.
Model = Literal["coach", "expert", "endgame"]


class Forecast(NamedTuple):
    chance: float  # of winning the hand
    points: float  # that the hand will bring, on average


class Network(NamedTuple):
    """One hidden layer. It gives the chance of a win, and the points of a win and of a loss."""

    mean: Floats
    spread: Floats
    inner: Floats
    inner_bias: Floats
    outer: Floats  # from the hidden layer and, beside it, straight from the inputs
    outer_bias: Floats

    def layer(self, rows: Floats) -> Floats:
        inputs = (rows - self.mean) / self.spread
        return np.hstack([np.tanh(inputs @ self.inner + self.inner_bias), inputs])

    def outputs(self, layer: Floats) -> tuple[Floats, Floats, Floats]:
        odds, if_won, if_lost = (layer @ self.outer + self.outer_bias).T
        return 1 / (1 + np.exp(-odds)), if_won * POINTS_SCALE, if_lost * POINTS_SCALE


def forecast(model: Model, features: Features) -> Forecast:
    network = shipped(model)
    chance, if_won, if_lost = map(float, network.outputs(network.layer(np.array(features))))
    return Forecast(chance, chance * if_won + (1 - chance) * if_lost)


@cache
def shipped(model: Model) -> Network:
    with np.load(WEIGHTS / f"{model}.npz") as saved:
        return Network(**saved)
