"""The installed games, and the way to make one by name."""

import inspect
import re
from collections.abc import Callable, Mapping
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any, get_args

import msgspec

from gamenight_games.contract import AnyGame, Game
from gamenight_games.errors import InvalidValue
from gamenight_games.plugins import Registry, Unfit, is_own, registered_in
from gamenight_games.wire import Event, Move, Options

GROUP = "gamenight.games"
_FIRST = ("heckmeck", "farkle", "rummikub", "mahjong")  # an installed package keeps no order
_RESERVED = ("any", "table")  # the lobby of all games, and the events that all have


def _registered() -> list[tuple[str, EntryPoint]]:
    entries = registered_in(GROUP)
    if not any(map(is_own, entries)):
        raise ImportError("gamenight's games aren't registered: install it again (`make install`)")
    places = {name: place for place, name in enumerate(_FIRST)}
    ordered = sorted(entries, key=lambda entry: places.get(entry.name, len(places)))
    return [(entry.name, entry) for entry in ordered]


def _admit(name: str, kind: Any) -> type[AnyGame]:
    """What would break more than the game's own matches is found here, and not in play."""
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise Unfit("it must be a subclass of gamenight_games.Game")
    unset = [each for each in Game.__annotations__ if not hasattr(kind, each)]
    if lacking := [*unset, *sorted(kind.__abstractmethods__)]:
        raise Unfit(f"{kind.__name__} lacks {', '.join(lacking)}")
    if kind.id != name:
        raise Unfit(f"its entry point must have the name of its id, {kind.id!r}")
    if not re.fullmatch("[a-z][a-z0-9_]{0,31}", name):
        raise Unfit("an id is a small letter, and up to 31 more letters, digits and underscores")
    if name in _RESERVED:
        raise Unfit(f"the id {name!r} is reserved")
    for field, base in (("options_type", Options), ("move_type", Move), ("event_type", Event)):
        shape = getattr(kind, field)
        if not all(issubclass(each, base) for each in get_args(shape) or [shape]):
            raise Unfit(f"its {field} must be built on gamenight_games.{base.__name__}")
    for shape in (kind.options_type, kind.move_type, kind.event_type, kind.view_type):
        msgspec.json.schema(shape)
    hash(kind(kind.options_type(), kind.min_seats).options)
    return kind


GAMES: Registry[type[AnyGame]] = Registry(_registered, _admit)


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
