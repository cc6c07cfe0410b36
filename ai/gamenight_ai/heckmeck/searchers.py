"""Bots that search the whole turn."""

from abc import abstractmethod
from functools import lru_cache
from random import Random
from typing import ClassVar

import numpy as np
from msgspec.structs import replace

from gamenight_ai.contract import Advice, Bot, Criticism, Rated
from gamenight_ai.dice import as_chance, ranked
from gamenight_ai.heckmeck.hands import TOTALS, Hand
from gamenight_ai.heckmeck.reasons import Reasons
from gamenight_ai.heckmeck.stakes import Stakes
from gamenight_ai.heckmeck.turn import Turn
from gamenight_games import Choices, Seat
from gamenight_games.heckmeck import Heckmeck
from gamenight_games.heckmeck.moves import HeckmeckMove, Keep, Roll, Steal, Stop
from gamenight_games.heckmeck.view import View


class Searcher(Bot[Heckmeck, View, HeckmeckMove]):
    unit: ClassVar[str]

    def rank(
        self, view: View, seat: Seat, choices: Choices[HeckmeckMove], random: Random
    ) -> Advice[HeckmeckMove]:
        turn, hand = self.search(view, seat), Hand.of(view.kept)

        def value_of(move: HeckmeckMove) -> float:
            match move:
                case Roll():
                    return turn.rolling(hand)
                case Keep(face):
                    return turn.holding(hand.keeping(face, view.rolled.count(face)))
                case Stop():
                    return float(turn.stop[hand.total])
                case Steal():
                    return float(turn.steal[hand.total])

        return ranked(choices, value_of, self.unit)

    def explain(
        self, view: View, seat: Seat, choices: Choices[HeckmeckMove], random: Random
    ) -> Advice[HeckmeckMove]:
        advice, reasons = self.rank(view, seat, choices, random), self._reasons(view, seat)
        best, *others = (
            replace(each, then=reasons.then(each.move), why=reasons.of(each.move))
            for each in advice.moves
        )
        if others:
            best = replace(best, why=reasons.of_best(best.move, others[0].move))
        return replace(advice, moves=(best, *others))

    def criticise(
        self, view: View, seat: Seat, made: Rated[HeckmeckMove], advice: Advice[HeckmeckMove]
    ) -> Criticism:
        if made.move == advice.best:
            return Criticism()
        why = self._reasons(view, seat).against(advice.best, made.move)
        return Criticism(why, "steal" if isinstance(advice.best, Steal) else "")

    def luck(self, view: View, seat: Seat, made: Rated[HeckmeckMove], after: View) -> float | None:
        if self.unit != "win_probability":
            return None
        if not isinstance(made.move, Roll):
            return 0.0
        turn, hand = self.search(view, seat), Hand.of(view.kept)
        faces = set(after.rolled) - hand.faces
        keeps = (turn.holding(hand.keeping(face, after.rolled.count(face))) for face in faces)
        return as_chance(max(keeps, default=turn.bust)) - made.value

    def _reasons(self, view: View, seat: Seat) -> Reasons:
        return Reasons(self.game, view, seat, self.search(view, seat))

    @abstractmethod
    def search(self, view: View, seat: Seat) -> Turn: ...


class MostWorms(Searcher):
    """Gains the most worms in each turn. A steal counts for both sides."""

    unit = "worms"

    def search(self, view: View, seat: Seat) -> Turn:
        return _most_worms(Stakes.of(self.game, view, seat))


@lru_cache(maxsize=256)
def _most_worms(stakes: Stakes) -> Turn:
    stop = np.array([stakes.stop(total) for total in range(TOTALS)], dtype=float)
    steal = np.array([stakes.steal(total) for total in range(TOTALS)])
    return Turn(stop, steal, stakes.bust)
