"""Bots for every game, and an arena to measure them in."""

from gamenight_ai.contract import Advice, Bot, Criticism, Rated
from gamenight_ai.players import as_player
from gamenight_ai.registry import BOTS, LEVELS, lineup

__all__ = ["BOTS", "LEVELS", "Advice", "Bot", "Criticism", "Rated", "as_player", "lineup"]
