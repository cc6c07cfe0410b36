"""What each way of ending the hand does for a seat's final place.

Every figure is a change in the number of opponents that the seat can expect to finish above.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from statistics import fmean

from gamenight_ai.mahjong.placement import final_standing, standing
from gamenight_games import Seat
from gamenight_games.mahjong.draws import readiness_payments
from gamenight_games.mahjong.options import Length
from gamenight_games.mahjong.rounds import HowEnded, next_round
from gamenight_games.mahjong.scoring import Value, base_points
from gamenight_games.mahjong.settlement import paid, payments
from gamenight_games.mahjong.table import SEATS, STICK, Round, seats_after

BLUR = 500  # by how many points an estimated win may be off, which counts in the last hand
RIICHI_LUCK = 0.57  # the han that ura dora and ippatsu add to a riichi, on average


class Stakes:
    """Remembers its figures, which hold until the scores next change."""

    def __init__(self, round: Round, length: Length, seat: Seat) -> None:
        self.round, self.length, self.seat = round, length, seat
        self.standing = standing(round, length, seat)
        self._gains: dict[tuple[int, Seat, Seat], float] = {}
        self._wins: dict[tuple[float, int, bool], tuple[float, float]] = {}
        self._rough: dict[tuple[float, Seat, Seat], float] = {}
        self._draws = {
            ready: self._change(
                paid(round, readiness_payments(ready), round.kyotaku), "exhausted", ready
            )
            for flags in product((False, True), repeat=SEATS)
            for ready in [tuple(each for each in range(SEATS) if flags[each])]
        }
        staked = paid(round, [-STICK * (each == seat) for each in range(SEATS)], 0)
        self.stick = self.standing - standing(staked, length, seat)

    def win(self, han: float, fu: int, riichi: bool) -> tuple[float, float]:
        """By ron, and by self-draw with no further han. `han` leaves out riichi and its luck."""
        key = round(han, 1), fu, riichi
        if key not in self._wins:
            luck = [(1 + more, odds) for more, odds in _luck()] if riichi else [(0, 1.0)]
            by_target = [
                sum(odds * self.gain(key[0] + more, fu, self.seat, target) for more, odds in luck)
                for target in (*seats_after(self.seat), self.seat)
            ]
            self._wins[key] = fmean(by_target[:3]), by_target[3]
        return self._wins[key]

    def scored(self, value: Value, riichi: bool, self_drawn: bool) -> float:
        """From a win as the rules score it, with what luck may add to a riichi."""
        return fmean(
            sum(
                odds * self._gain(with_han(value, more), self.seat, target)
                for more, odds in (_luck() if riichi else [(0, 1.0)])
            )
            for target in ([self.seat] if self_drawn else seats_after(self.seat))
        )

    def after_win(self, base: int, target: Seat, liable: Seat | None) -> tuple[float, bool]:
        """The standing, and not its change, after a sure win; and whether that ends the game."""
        settled = self._paid(base, self.seat, target, liable)
        if following := next_round(settled, self.length, "won", [self.seat]):
            return standing(following, self.length, self.seat), False
        return final_standing(settled, self.seat), True

    def loss(self, han: float, winner: Seat) -> float:
        """From dealing in to a hand of about this many han."""
        return self._about(han, winner, self.seat)

    def bystander(self, han: float, winner: Seat) -> float:
        """When that hand wins by self-draw or, about as often, on another seat's tile."""
        others = [seat for seat in seats_after(winner) if seat != self.seat]
        rons = sum([self._about(han, winner, target) for target in others])
        return self._about(han + 0.7, winner, winner) / 2 + rons / 4

    def _about(self, han: float, winner: Seat, target: Seat) -> float:
        key = round(han, 1), winner, target
        if key not in self._rough:
            hans = (max(key[0] + off, 1) for off in (-1.2, 0, 1.2))
            self._rough[key] = fmean(self.gain(each, 35, winner, target) for each in hans)
        return self._rough[key]

    def gain(self, han: float, fu: int, winner: Seat, target: Seat) -> float:
        """From any seat's win. A fraction of a han is a chance of one more."""
        whole, chance = int(han), han % 1
        low = self._gain(base_points(whole, fu), winner, target)
        high = self._gain(base_points(whole + 1, fu), winner, target) if chance else low
        return low + chance * (high - low)

    def draw(self, ready: bool, others: Sequence[float]) -> float:
        """When the wall runs out, given each seat's chance of being ready."""
        chances = [ready if seat == self.seat else chance for seat, chance in enumerate(others)]
        return sum(
            change * prod(odds if seat in seats else 1 - odds for seat, odds in enumerate(chances))
            for seats, change in self._draws.items()
        )

    def _gain(self, base: int, winner: Seat, target: Seat) -> float:
        key = base, winner, target
        if key not in self._gains:
            self._gains[key] = self._change(self._paid(base, winner, target), "won", [winner])
        return self._gains[key]

    def _paid(self, base: int, winner: Seat, target: Seat, liable: Seat | None = None) -> Round:
        deltas = payments(base, winner, target, self.round.oya, self.round.honba, liable)
        deltas[winner] += self.round.kyotaku * STICK
        return paid(self.round, deltas, 0)

    def _change(self, settled: Round, how: HowEnded, ahead: Collection[Seat]) -> float:
        if following := next_round(settled, self.length, how, ahead):
            return standing(following, self.length, self.seat) - self.standing
        return final_standing(settled, self.seat, BLUR) - self.standing


def with_han(value: Value, more: int) -> int:
    """The base points with some more han, which add nothing to a yakuman."""
    return max(value.base, base_points(value.han + more, value.fu))


def _luck() -> list[tuple[int, float]]:
    """The chances of no, one and two more han."""
    return [(0, 1 - 0.79 * RIICHI_LUCK), (1, 0.58 * RIICHI_LUCK), (2, 0.21 * RIICHI_LUCK)]


stakes_of = lru_cache(maxsize=256)(Stakes)
