"""Finds the bots that a person names."""

import importlib
import sys
from pathlib import Path

from gamenight_ai.contract import AnyBot
from gamenight_ai.players import as_bot
from gamenight_ai.registry import BOTS
from gamenight_games.contract import AnyGame
from gamenight_games.plugins import Unfit, describe


class BadBot(Exception):
    """A bot that can't be found or made, or that took its process down."""


def find_bot(game: AnyGame | type[AnyGame], name: str) -> type[AnyBot]:
    """The bot of this name in `BOTS`, or the one that `module:Class` or `module:function` names."""
    return imported(name) if ":" in name else _registered(game, name)


def make_bot(game: AnyGame, name: str) -> AnyBot:
    kind = find_bot(game, name)
    try:
        return kind(game)
    except Exception as error:
        raise BadBot(f"{name} could not be made: {describe(error)}") from error


def _registered(game: AnyGame | type[AnyGame], name: str) -> type[AnyBot]:
    known = BOTS[game.id] if game.id in BOTS else dict[str, type[AnyBot]]()
    try:
        return known[name.strip().lower()]
    except KeyError:
        names = ", ".join([*known, "module:Class"])
        raise BadBot(f"a {game.name} bot is one of {names}, not {name!r}") from None


def imported(name: str) -> type[AnyBot]:
    module_name, _, class_name = name.strip().rpartition(":")
    # People name a module by its file, too: bots/mine.py.
    module_name = module_name.removeprefix("./").removesuffix(".py").replace("/", ".")
    # An installed command doesn't look in the current directory by itself.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise BadBot(f"{name} could not be imported: {describe(error)}") from error
    kind = getattr(module, class_name, None)
    if kind is None:
        raise BadBot(f"the module {module_name} has no class or function {class_name!r}")
    try:
        return as_bot(kind)
    except Unfit as error:
        raise BadBot(f"{name} can't play: {error}") from None
