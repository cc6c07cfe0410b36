"""The hands that the forecasts learn from: a mix of opponents, and of ways to have begun."""

from random import Random

from gamenight_ai.rummikub import Coach, Easy, Expert, Normal
from gamenight_ai.rummikub.plan import Motive, Plan
from gamenight_ai.rummikub.planner import DANGER
from gamenight_ai.rummikub.reasons import other_racks
from gamenight_ai.rummikub.solver import best_play, going_out
from gamenight_games import Seat
from gamenight_games.rummikub import Rummikub, RummikubOptions
from gamenight_games.rummikub.view import View
from studies.rummikub.hands import Hand, played
from studies.rummikub.rivals import Keeper, Miser, Moody, Trickler

OPTIONS = RummikubOptions()
OPPONENTS = {Normal: 5, Easy: 1, Trickler: 1, Keeper: 1, Moody: 1, Coach: 2, Miser: 1, Expert: 2}
SLIPS = 0.04  # the share of the coach's turns on which it draws, or lays all that it can


class Wanderings:
    """Leads a seat to where people get, and its bot alone would not."""

    def __init__(self, seat: Seat, hoards: bool, random: Random) -> None:
        self._seat, self._hoards, self._random = seat, hoards, random
        way = random.choices(["own", "draws", "lays", "dumps"], [12, 2, 2, 6 * hoards])[0]
        self._draws = way == "draws"
        self._turns = random.randint(1, 30 if self._draws else 12) * (way in ("draws", "lays"))
        self._dumps_at = random.randint(1, DANGER) * (way == "dumps")

    def __call__(self, view: View, seat: Seat) -> tuple[Plan, bool] | None:
        if seat != self._seat or not view.stock:
            return None
        turn = view.table, view.rack or (), view.opened[seat], OPTIONS
        if self._turns:
            self._turns -= 1
            return Plan(Motive.LAY, None if self._draws else best_play(*turn)), True
        if min(other_racks(view, seat).values()) <= self._dumps_at:
            self._dumps_at = 0
            return Plan(Motive.LAY, best_play(*turn)), True
        if not self._hoards and self._random.random() < SLIPS:
            play = best_play(*turn) if self._random.random() < 0.6 else going_out(*turn)
            return Plan(Motive.LAY, play), False
        return None


def lesson(number: int) -> list[Hand]:
    """One hand. Half of the tables have opponents of just one kind."""
    random = Random(f"lesson/{number}")
    game = Rummikub(OPTIONS, random.choice([2, 2, 2, 3, 4, 4]))
    kinds = random.choices(list(OPPONENTS), list(OPPONENTS.values()), k=game.seats)
    if random.random() < 0.5:
        kinds = kinds[:1] * game.seats
    learner = random.randrange(game.seats)
    kinds[learner] = random.choice([Coach, Coach, Expert])
    detour = Wanderings(learner, kinds[learner] is Expert, random)
    return played(game, [kind(game) for kind in kinds], f"lesson/{number}", detour)
