"""Games and random play through them, for any test."""

from importlib import import_module

from gamenight_conformance import walk as walking
from gamenight_conformance.walk import position_of, some_of, type_of
from gamenight_games import make_game

__all__ = ["game_with", "pieces_of", "position_of", "some_of", "type_of", "walk"]


def game_with(game_id, seats=2, **options):
    return make_game(game_id, options, seats)


def pieces_of(game_id):
    """The module with a game's `SETUPS`, `check_pieces` and `candidate_moves`."""
    return import_module(f"tests.games.{game_id}.pieces")


def walk(game, seed):
    return walking.walk(game, seed, pieces_of(game.id).candidate_moves)
