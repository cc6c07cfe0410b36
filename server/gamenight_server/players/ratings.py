"""How a result moves ratings, as pure functions. `docs/ratings.md` has the method.

The scale is Elo's: a lead of 400 means finishing above the other ten times as often as below.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import log, sqrt

import msgspec
from msgspec import Struct
from openskill.models import BradleyTerryFull

START = 1500.0
LOGIT = 400 / log(10)  # the lead that multiplies the odds by e
SETTLED_DEVIATION = 65.0
SETTLED_MATCHES = 10


class Rating(Struct, frozen=True):
    rating: float
    deviation: float


class Scale(Struct, frozen=True):
    """What was fitted for one game and number of seats."""

    spread: float = 150.0  # a newcomer's deviation: small where luck leaves little to skill
    drift: float = 4.0  # how far skill may move between two matches
    anchors: dict[str, Rating] = {}


def first(game: str, seats: int) -> Rating:
    """A newcomer's rating."""
    return Rating(START, _scale(game, seats).spread)


def anchors(game: str, seats: int) -> Mapping[str, Rating]:
    """The fixed ratings of the server's own bots, by level. A plug-in game has none."""
    return _scale(game, seats).anchors


def rate(
    game: str, ratings: Sequence[Rating], places: Sequence[int], forfeits: Collection[int]
) -> list[Rating]:
    """Each seat's rating after a match. Places are from 1, and equals share one.

    Each seat in `forfeits` is rated as if it alone had finished last.
    """
    seats = range(len(ratings))
    if len(places) != len(ratings):
        raise ValueError(f"{len(ratings)} seats need as many places, not {len(places)}")
    if strangers := set(forfeits).difference(seats):
        raise ValueError(f"there is no seat {min(strangers)} to forfeit")
    scale, last = _scale(game, len(ratings)), max(places) + 1
    ranks = [last if seat in forfeits else places[seat] for seat in seats]
    after = moved(scale, ratings, ranks)
    for leaver in forfeits:
        alone = [rank + (seat == leaver) for seat, rank in enumerate(ranks)]
        after[leaver] = moved(scale, ratings, alone)[leaver]
    return after


def is_settled(game: str, seats: int, rating: Rating, matches: int) -> bool:
    """Whether a rating is known well enough for the leaderboard."""
    return matches >= SETTLED_MATCHES and rating.deviation <= SETTLED_DEVIATION


def moved(scale: Scale, ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """The ratings after a match that everybody finished."""
    # openskill takes each rival as separate evidence, but one lucky game beats them all.
    # A place among equals scatters (seats + 1) / 3 times as much, and counts that much less.
    trust = sqrt(3 / (len(ratings) + 1))
    # Its usual gamma shrinks a deviation far more slowly than the evidence allows.
    model = BradleyTerryFull(beta=LOGIT / sqrt(2), tau=scale.drift * trust, gamma=lambda *_: 1.0)
    teams = [[model.rating(each.rating, each.deviation * trust)] for each in ratings]
    after = model.rate(teams, ranks=[float(place) for place in places])
    return [Rating(each.mu, each.sigma / trust) for (each,) in after]


def _scale(game: str, seats: int) -> Scale:
    return _fitted().get(game, {}).get(seats, Scale())


@cache
def _fitted() -> dict[str, dict[int, Scale]]:
    text = files(__package__).joinpath("ratings.json").read_bytes()
    return msgspec.json.decode(text, type=dict[str, dict[int, Scale]])
