"""Reads games, their options, moves and bots as clients name them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from typing import Any

import msgspec

from gamenight_ai import lineup
from gamenight_games import GAMES, InvalidValue, Options, find_game, make_game
from gamenight_games.contract import AnyGame
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import InvalidRequest
from gamenight_protocol.messages import GameInfo, Games
from gamenight_protocol.reading import read


@contextmanager
def naming_the_field() -> Iterator[None]:
    """Pass a game's objection to a value on as the API's refusal."""
    try:
        yield
    except InvalidValue as error:
        named = error.field.rpartition(".")[2] in str(error)
        message = str(error) if named else f"{error.field}: {error}"
        raise InvalidRequest(message, field=error.field) from None


def game_named(name: str) -> type[AnyGame]:
    with naming_the_field():
        return find_game(name)


@lru_cache(maxsize=1024)
def shared_game(game_id: str, options: Options, seats: int) -> AnyGame:
    """For options that have been checked before. Games are pure, so matches can share one."""
    return GAMES[game_id](options, seats)


def read_game(name: str, options: Mapping[str, object], seats: int) -> AnyGame:
    """A game under the house rules that a person gave, or `InvalidRequest`."""
    with naming_the_field():
        return make_game(name, options, seats, partial(read, at="options"))


def read_move(game: AnyGame, move: object) -> Any:
    return read(move, game.move_type, at="move")


def read_level(game_id: str, name: str, field: str) -> str:
    level, offered = name.strip().lower(), lineup(game_id).offered
    if level not in offered:
        known = ", ".join(offered)
        raise InvalidRequest(f"{field}: a bot is one of {known}, not {quote(name)}", field=field)
    return level


@cache
def catalogue() -> Games:
    return Games([_describe(game) for game in GAMES.values()])


def _describe(game: type[AnyGame]) -> GameInfo:
    _, schemas = msgspec.json.schema_components([game.options_type])
    options = schemas[game.options_type.__name__]
    options["properties"]["preset"]["anyOf"][0]["enum"] = list(game.presets)
    if not game.presets:
        del options["properties"]["preset"]["anyOf"][0]
    return GameInfo(
        id=game.id,
        name=game.name,
        summary=game.summary,
        min_seats=game.min_seats,
        max_seats=game.max_seats,
        turn_seconds=game.turn_seconds,
        options=options,
        presets=list(game.presets),
        preset_options={name: dict(values) for name, values in game.presets.items()},
        bots=list(lineup(game.id).offered),
        adviser=lineup(game.id).adviser,
    )
