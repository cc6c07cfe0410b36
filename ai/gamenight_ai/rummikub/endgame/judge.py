"""What the bots ask of an endgame, however many seats it has."""

from abc import ABC, abstractmethod

from gamenight_ai.rummikub.chances import Forecast, forecast
from gamenight_ai.rummikub.features import features
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_ai.rummikub.plan import Plan
from gamenight_games import Seat
from gamenight_games.rummikub.moves import Play, RummikubMove
from gamenight_games.rummikub.options import RummikubOptions
from gamenight_games.rummikub.view import View


class Endgame(ABC):
    """A position with no stock, in which the seat to move can't go out."""

    def __init__(self, view: View, seat: Seat, options: RummikubOptions) -> None:
        self._view, self._seat, self._options = view, seat, options

    @abstractmethod
    def plan(self) -> Plan: ...

    @abstractmethod
    def best_play(self) -> Play | None:
        """Even where a pass is better."""

    @abstractmethod
    def outlook(self, move: RummikubMove) -> Forecast:
        """How the hand ends if all play as is assumed here."""

    def forecast(self, move: RummikubMove) -> Forecast:
        """They don't quite, so the chance is that with which such outlooks have come true."""
        outlook, played = self.outlook(move), tiles_of(move, self._view)
        after = features(self._view, self._seat, played, self._options, outlook.chance)
        return Forecast(forecast("endgame", after).chance, outlook.points)
