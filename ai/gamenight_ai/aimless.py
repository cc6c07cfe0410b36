"""A bot for any game, since every table needs one to move when a clock runs out."""

from random import Random
from typing import Any

from gamenight_ai.contract import Advice, Bot
from gamenight_games import Choices, Seat


class Aimless(Bot[Any, Any, Any]):
    """Holds all moves equal, and plays any listed one."""

    def rank(self, view: Any, seat: Seat, choices: Choices[Any], random: Random) -> Advice[Any]:
        moves = random.sample(choices.moves, len(choices.moves))
        return Advice.of([(move, 0) for move in moves], "preference")

    def rate(self, view: Any, seat: Seat, move: Any, random: Random) -> float:
        return 0.0
