"""Rebuilds the weights behind the forecasts of `coach` and `expert`.

python -m studies.rummikub.fit
"""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from gamenight_ai.arrays import Floats
from gamenight_ai.rummikub.chances import POINTS_SCALE, WEIGHTS, Model, Network
from studies.rummikub.hands import Hand
from studies.rummikub.lessons import lesson

HANDS = 4000
HIDDEN = 16
STEPS, BATCH, RATE = 4000, 512, 0.01
POINTS_WEIGHT = 0.3
DECAY = 3e-3  # the moves of a hand share its result, so there is less to learn from than it seems


def examples(hands: Sequence[Hand], model: Model) -> Floats:
    """A row for each move: its features, whether the hand was won, and the points."""
    rows = [
        (*after, hand.won, hand.points)
        for hand in hands
        for made_for, after in hand.moves
        if made_for == model
    ]
    return np.array(rows, dtype=float)


def fitted(rows: Floats, steps: int = STEPS) -> Network:
    """By Adam, on the wins' cross-entropy and the points' squared error."""
    random, inputs = np.random.default_rng(0), rows[:, :-2]
    width = inputs.shape[1]
    inner, outer = random.normal(0, width**-0.5, (width, HIDDEN)), np.zeros((HIDDEN + width, 3))
    spread = np.where(inputs.std(axis=0) > 0, inputs.std(axis=0), 1)
    network = Network(inputs.mean(axis=0), spread, inner, np.zeros(HIDDEN), outer, np.zeros(3))
    arrays = network[2:]
    means, squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))
    for step in range(1, steps + 1):
        slopes = _slopes(network, rows[random.integers(len(rows), size=BATCH)])
        rate = RATE * (1 - step / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for array, slope, mean, square in zip(arrays, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)
    return network


def _slopes(network: Network, rows: Floats) -> list[Floats]:
    layer = network.layer(rows[:, :-2])
    (chance, if_won, if_lost), (won, points) = network.outputs(layer), rows[:, -2:].T
    weight = POINTS_WEIGHT / POINTS_SCALE
    misses = chance - won, weight * won * (if_won - points), weight * (1 - won) * (if_lost - points)
    errors = np.column_stack(misses) / len(rows)
    hidden, inputs = layer[:, :HIDDEN], layer[:, HIDDEN:]
    inner_errors = errors @ network.outer[:HIDDEN].T * (1 - hidden**2)
    return [
        inputs.T @ inner_errors + DECAY * network.inner,
        inner_errors.sum(axis=0),
        layer.T @ errors + DECAY * network.outer,
        errors.sum(axis=0),
    ]


def save(hands: Sequence[Hand]) -> None:
    for model in get_args(Model):
        rows = examples(hands, model)
        arrays = {name: each.astype(np.float32) for name, each in fitted(rows)._asdict().items()}
        np.savez(WEIGHTS / f"{model}.npz", allow_pickle=False, **arrays)
        print(f"{model}: {len(rows)} moves")


if __name__ == "__main__":
    save([hand for number in range(HANDS) for hand in lesson(number)])
