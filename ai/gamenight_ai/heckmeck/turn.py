"""The exact search of one Heckmeck turn, whatever its ends are worth."""

from collections.abc import Callable

import numpy as np

from gamenight_ai.arrays import Floats
from gamenight_ai.heckmeck.hands import Hand, all_hands
from gamenight_games.heckmeck.moves import HeckmeckMove, Roll, Steal, Stop
from gamenight_games.heckmeck.pieces import WORM


class Turn:
    """Best play from every hand.

    `stop` and `steal` are the worth of those moves with each total from 0 to 40. A stop that
    reaches no tile is worth `bust`, and a steal with no victim minus infinity.
    """

    def __init__(self, stop: Floats, steal: Floats, bust: float) -> None:
        self.stop, self.steal, self.bust = stop, steal, bust
        hands = all_hands()
        self._numbers = hands.numbers
        # Values are counted from that of a bust, so that a bust adds nothing to a sum.
        ends = (np.maximum(stop, steal) - bust)[hands.totals]
        wormless = np.where(hands.can_roll, -np.inf, 0)
        self._best = best = np.append(np.where(hands.has_worm, ends, wormless), -np.inf)
        self._rolls = np.zeros(len(best))
        for layer in hands.layers:
            picks = best.take(layer.options, mode="wrap").max(axis=0)
            rolls = np.add.reduceat(picks * layer.chances, layer.starts)
            self._rolls[layer.hands] = rolls
            np.maximum(best[layer.hands], rolls, out=best[layer.hands])

    def rolling(self, hand: Hand) -> float:
        return self.bust + float(self._rolls[self._numbers[hand]])

    def holding(self, hand: Hand) -> float:
        """The worth of the best move with this hand."""
        return self.bust + float(self._best[self._numbers[hand]])

    def best_move(self, hand: Hand) -> HeckmeckMove:
        """With a hand that is no bust. Of equal moves, the more cautious."""
        stop, steal = self.stop[hand.total], self.steal[hand.total]
        if WORM not in hand.faces or (hand.can_roll and self.rolling(hand) > max(stop, steal)):
            return Roll()
        return Steal() if steal >= stop else Stop()

    def averages(self, stop: Floats, steal: Floats, bust: Floats) -> Callable[[Hand], Floats]:
        """The mean of other figures than worth, after rolling with a hand and playing on as best.

        Each total's stop and steal has a row of figures, and a bust has one.
        """
        hands = all_hands()
        steals = (self.steal >= self.stop)[:, None]
        ends = (np.where(steals, steal, stop) - bust)[hands.totals] * hands.has_worm[:, None]
        worth = (np.maximum(self.stop, self.steal) - self.bust)[hands.totals]
        rolls_on = ~hands.has_worm | (self._rolls[:-1] > worth)
        held, rolled = ends, np.zeros(ends.shape)
        for layer in hands.layers:
            picks = self._best.take(layer.options, mode="wrap").argmax(axis=0)
            kept = np.take_along_axis(layer.options, picks[None], axis=0)[0]
            rolled[layer.hands] = np.add.reduceat(held[kept] * layer.chances[:, None], layer.starts)
            np.copyto(held[layer.hands], rolled[layer.hands], where=rolls_on[layer.hands, None])
        return lambda hand: bust + rolled[self._numbers[hand]]

    @property
    def value(self) -> float:
        """The worth of the turn before its first roll."""
        return self.rolling(Hand.of(()))
