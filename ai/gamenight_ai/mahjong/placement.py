"""How many opponents a seat can expect to finish above, from the scores between two hands."""

from math import tanh

from msgspec import Struct

from gamenight_games import Seat
from gamenight_games.mahjong.options import Length
from gamenight_games.mahjong.rounds import dealers_to_come, places
from gamenight_games.mahjong.table import SEATS, Round, seats_after


class Placement(Struct, frozen=True):
    """The defaults are what `studies.mahjong.placement` fitted."""

    swing: float = 10_200  # a lead of this many points holds up through one hand 88% of the time
    growth: float = 0.51  # the power of the hands to come, by which such a lead must grow
    dealers_edge: float = 630  # the points that a turn as dealer is worth


FITTED = Placement()


def standing(round: Round, length: Length, seat: Seat) -> float:
    """Before this hand is dealt."""
    hands, deals = to_come(round, length)
    scores = [s + FITTED.dealers_edge * n for s, n in zip(round.scores, deals, strict=True)]
    return _beaten(scores, round, seat, FITTED.swing * hands**FITTED.growth)


def final_standing(round: Round, seat: Seat, blur: float = 0) -> float:
    """Once the game is over. `blur` is by how many points the scores may be off."""
    if not blur:
        return SEATS - 1 - places(round).index(seat)
    return _beaten(list(round.scores), round, seat, blur)


def to_come(round: Round, length: Length) -> tuple[int, list[int]]:
    """The hands that are sure to be played, this one included, and how many each seat deals."""
    hands = max(dealers_to_come(round, length), 0) + 1
    return hands, [len(range((seat - round.oya) % SEATS, hands, SEATS)) for seat in range(SEATS)]


def _beaten(scores: list[float], round: Round, seat: Seat, spread: float) -> float:
    for each in range(SEATS):  # less than any real difference, so that it only breaks ties
        scores[each] -= 20 * ((each - round.first_dealer) % SEATS)
    leads = [scores[seat] - scores[other] for other in seats_after(seat)]
    return sum([0.5 + 0.5 * tanh(lead / spread) for lead in leads])
