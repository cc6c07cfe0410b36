"""Bots for Pig. One method serves play, hints, advice and reviews."""

from random import Random

from gamenight_ai import Advice, Bot
from gamenight_games import Choices, Seat
from gamenight_pig.rules import Hold, Pig, Roll, Table


class HoldAtTwenty(Bot[Pig, Table, Roll | Hold]):
    """Makes the most points in a turn: a roll loses them one time in six, or else adds about 4."""

    hoped_for = 4

    def rank(
        self, view: Table, seat: Seat, choices: Choices[Roll | Hold], random: Random
    ) -> Advice[Roll | Hold]:
        needed = self.game.options.target - view.scores[seat]
        worth = {
            Hold(): min(view.points, needed),
            Roll(): 5 / 6 * min(view.points + self.hoped_for, needed),
        }
        return Advice.of([(move, worth[move]) for move in choices.moves], "points")


class HoldAtTen(HoldAtTwenty):
    """Hopes for too little, and so stops too soon."""

    hoped_for = 2
