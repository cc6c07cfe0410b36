"""A rival for `gamenight arena` that has copied the expert's way of holding tiles back."""

from random import Random

from gamenight_ai.contract import Advice
from gamenight_ai.rummikub.expert import Expert
from gamenight_ai.rummikub.normal import Normal
from gamenight_games import Choices, Seat
from gamenight_games.rummikub.moves import RummikubMove
from gamenight_games.rummikub.view import View


class Copycat(Expert):
    """Plays as `expert` while there is a stock, and then as `normal`."""

    def rank(
        self, view: View, seat: Seat, choices: Choices[RummikubMove], random: Random
    ) -> Advice[RummikubMove]:
        if view.stock:
            return super().rank(view, seat, choices, random)
        return Normal(self.game).rank(view, seat, choices, random)
