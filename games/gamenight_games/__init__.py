"""The rules of the games, as pure functions behind one contract."""

from gamenight_games.chance import Chance
from gamenight_games.contract import Choices, Game, Outcome, Step
from gamenight_games.errors import IllegalMove, InvalidValue
from gamenight_games.registry import GAMES, find_game, make_game
from gamenight_games.wire import Event, Move, Options, Seat, Secret

__all__ = [
    "GAMES",
    "Chance",
    "Choices",
    "Event",
    "Game",
    "IllegalMove",
    "InvalidValue",
    "Move",
    "Options",
    "Outcome",
    "Seat",
    "Secret",
    "Step",
    "find_game",
    "make_game",
]
