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
SETTLED_DEVIATION = 100.0
SETTLED_MATCHES = 20


class Rating(Struct, frozen=True):
    rating: float
    deviation: float


class Scale(Struct, frozen=True):
    """What was fitted for one game and number of seats."""

    spread: float = 150.0  # a newcomer's deviation: small where luck leaves little to skill
    drift: float = 4.0  # how far skill may move between two matches
    only_winning: bool = False  # where the order of the losers says little of their skill
    anchors: dict[str, Rating] = {}

    def is_settled(self, rating: Rating, matches: int) -> bool:
        # Where players lie far apart, most results are foregone, and narrow a deviation little.
        enough = max(SETTLED_DEVIATION, self.spread / 3)
        return matches >= SETTLED_MATCHES and rating.deviation <= enough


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

    Each seat in `forfeits` is rated as if it alone had finished last, and had lost to every other.
    """
    if len(places) != len(ratings):
        raise ValueError(f"{len(ratings)} seats need as many places, not {len(places)}")
    if strangers := set(forfeits).difference(range(len(ratings))):
        raise ValueError(f"there is no seat {min(strangers)} to forfeit")
    return moved(_scale(game, len(ratings)), ratings, places, forfeits)


def is_settled(game: str, seats: int, rating: Rating, matches: int) -> bool:
    """Whether a rating is known well enough for the leaderboard."""
    return _scale(game, seats).is_settled(rating, matches)


def moved(
    scale: Scale, ratings: Sequence[Rating], places: Sequence[int], forfeits: Collection[int] = ()
) -> list[Rating]:
    """As `rate`, on any scale."""
    seats = range(len(ratings))
    stayed = [seat for seat in seats if seat not in forfeits]
    best = min((places[seat] for seat in stayed), default=0)
    winners = [seat for seat in stayed if places[seat] == best]
    after = []
    for seat in seats:
        # The rivals that count, each with its rank beside this seat's 0.
        if seat in forfeits:
            rivals = {other: -1 for other in seats if other != seat}
        else:
            counted = winners if scale.only_winning and seat not in winners else stayed
            rivals = {other: places[other] - places[seat] for other in counted if other != seat}
            rivals |= dict.fromkeys(forfeits, 1)
        after.append(_after(scale, ratings, seat, rivals))
    return after


def _after(scale: Scale, ratings: Sequence[Rating], seat: int, rivals: Mapping[int, int]) -> Rating:
    # openskill takes each rival as separate evidence, but one lucky game beats them all.
    # Among equals that overstates a win by seats / 2, and a place by (seats + 1) / 3.
    trust = sqrt(2 / len(ratings) if scale.only_winning else 3 / (len(ratings) + 1))
    # Its usual gamma shrinks a deviation far more slowly than the evidence allows.
    model = BradleyTerryFull(beta=LOGIT / sqrt(2), tau=scale.drift * trust, gamma=lambda *_: 1.0)
    table = [ratings[each] for each in (seat, *rivals)]
    teams = [[model.rating(each.rating, each.deviation * trust)] for each in table]
    (after,), *_ = model.rate(teams, ranks=[0.0, *map(float, rivals.values())])
    return Rating(after.mu, after.sigma / trust)


def _scale(game: str, seats: int) -> Scale:
    return _fitted().get(game, {}).get(seats, Scale())


@cache
def _fitted() -> dict[str, dict[int, Scale]]:
    text = files(__package__).joinpath("ratings.json").read_bytes()
    return msgspec.json.decode(text, type=dict[str, dict[int, Scale]])
