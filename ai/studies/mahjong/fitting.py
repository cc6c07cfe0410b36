"""Fits a model of chances to what happened."""

from collections.abc import Callable, Sequence

import numpy as np

from gamenight_ai.arrays import Floats

STEP = 1e-5


def fit(
    chances: Callable[[Floats], Floats], start: Sequence[float], happened: Floats, pull: float = 0.5
) -> Floats:
    """The likeliest weights, by Fisher scoring. They should be of about unit size.

    `pull` keeps those near their start on which the games say little.
    """
    first = weights = np.array(start, float)
    units = np.eye(len(start))
    for _ in range(30):
        now = chances(weights)
        slopes = np.array([(chances(weights + STEP * unit) - now) / STEP for unit in units])
        scaled = slopes / np.maximum(now * (1 - now), 1e-4)
        slope = scaled @ (happened - now) - pull * (weights - first)
        change = np.linalg.solve(scaled @ slopes.T + pull * units, slope)
        weights = weights + change / max(abs(change).max(), 1)
        if abs(change).max() < 0.005:
            break
    return weights
