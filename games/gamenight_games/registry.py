"""The one list of games, and the way to make one by name."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from gamenight_games.contract import AnyGame
from gamenight_games.errors import InvalidValue
from gamenight_games.farkle import Farkle
from gamenight_games.heckmeck import Heckmeck
from gamenight_games.mahjong import Mahjong
from gamenight_games.rummikub import Rummikub
from gamenight_games.wire import Options

GAMES: Mapping[str, type[AnyGame]] = {
    game.id: game for game in (Heckmeck, Farkle, Rummikub, Mahjong)
}


def find_game(name: str) -> type[AnyGame]:
    """The game of this name, in any letter case."""
    try:
        return GAMES[name.strip().lower()]
    except KeyError:
        known = ", ".join(GAMES)
        raise InvalidValue("game", f"game must be one of {known}, not {name[:40]!r}") from None


def folder_of(kind: type[AnyGame]) -> Path:
    """The folder of the game's rules, which also holds its board and its samples."""
    return Path(inspect.getfile(kind)).parent


def make_game(
    name: str,
    options: Mapping[str, object],
    seats: int,
    read: Callable[[Any, type[Options]], Options] = msgspec.convert,
) -> AnyGame:
    """A game under the house rules that a person gave, or `InvalidValue`.

    `read` checks the options against their type, for a caller that words its own refusals.
    """
    kind = find_game(name)
    try:
        checked = read(kind.with_preset(options), kind.options_type)
    except msgspec.ValidationError as error:
        raise InvalidValue("options", f"options: {error}") from None
    return kind(checked, seats)
