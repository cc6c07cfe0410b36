"""A mean with its 95% interval."""

from math import sqrt

from gamenight_ai.arena.intervals import Z
from gamenight_ai.arrays import Floats


def percent(samples: Floats) -> str:
    """The samples must be independent."""
    reach = Z * samples.std(ddof=1) / sqrt(len(samples))
    return f"{100 * samples.mean():.2f} ± {reach:.2%}"
