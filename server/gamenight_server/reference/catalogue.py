"""Every schema of the API: the protocol's, each game's, and how the two fit together."""

from collections.abc import Iterable
from functools import partial
from typing import Any, get_args, get_type_hints

from gamenight_games import GAMES
from gamenight_games.contract import AnyGame
from gamenight_protocol.errors import ERRORS, Error
from gamenight_protocol.events import CommonEvent
from gamenight_protocol.messages import GAME_PART, KNOWN_VALUES, Pong, State
from gamenight_protocol.players import Me
from gamenight_protocol.requests import Frame, Hello
from gamenight_server.api.operations import Operation
from gamenight_server.api.routes import EVERY_OPERATION
from gamenight_server.reference.schemas import (
    NULL,
    Schema,
    allow_text,
    describe,
    ref,
    rewritten,
)

CLIENT_FRAMES = (Hello, *get_args(Frame))
SERVER_FRAMES = (State, Error, Pong, Me)

# What each game defines for itself. `Game` has a `move_type` and so on for each.
PARTS = {
    "Options": "House rules",
    "Move": "A move, named by its `type`",
    "Event": "Something that happened, named by its `type`",
    "View": "What one seat or a spectator sees",
    "Position": "The part of a view that advice needs",
}
STAMP = {
    "title": "EventStamp",
    "description": "What every event in a state carries, beside its own fields.",
    "type": "object",
    "properties": {
        "type": {"description": "Pass over a type that you don't know.", "type": "string"},
        "version": {"description": "The version that it is part of.", "type": "integer"},
        "time": {"description": "Unix seconds, by the server's clock.", "type": "number"},
    },
    "required": ["type", "version", "time"],
}


def answer_type(operation: Operation) -> Any:
    """The struct that an operation answers with, or None."""
    answer = get_type_hints(operation.handler)["return"]
    return None if answer is type(None) or operation.media_type else answer


def prefix_of(game: str) -> str:
    return game.title().replace("_", "")


def schema_name(game: type[AnyGame], struct: str) -> str:
    """Games use the same names, so each game's are given its own."""
    prefix = prefix_of(game.id)
    bare = struct.removeprefix(prefix)
    is_namesake = bare in PARTS and _members_of(game, bare) != [struct]  # a square's `Position`
    return f"{prefix}{bare}Struct" if is_namesake else prefix + bare


def every_schema(strictly: str | None = None) -> dict[str, Schema]:
    """A plug-in whose types can't be described has loose ones, unless `strictly` names it."""
    inputs = [shape for each in EVERY_OPERATION for shape in (each.body, each.query) if shape]
    answers = [shape for each in EVERY_OPERATION if (shape := answer_type(each))]
    schemas = describe([*inputs, *CLIENT_FRAMES], [*answers, *SERVER_FRAMES, CommonEvent])
    schemas["Error"]["properties"]["code"][KNOWN_VALUES] = list(ERRORS)
    for shape in inputs:
        if game := schemas[shape.__name__]["properties"].get("game"):
            game.get("anyOf", [game])[0]["enum"] = list(GAMES)
    schemas = {name: _filled(schema) for name, schema in schemas.items()}

    schemas["EventStamp"] = dict(STAMP)
    common = [each.__name__ for each in get_args(CommonEvent)]
    schemas |= _union("TableEvent", "An event that every game has.", common)
    for part, meaning in PARTS.items():
        members = [prefix_of(game) + part for game in GAMES]
        members = ["TableEvent", *members] if part == "Event" else members
        schemas |= _union(part, f"{meaning}. Its shape depends on the game.", members)
    schemas["Event"]["allOf"] = [ref("EventStamp")]
    for game in GAMES.values():
        try:
            own = _of_game(game)
            if clashes := own.keys() & schemas.keys():
                raise TypeError(f"{game.name} has names that are taken: {', '.join(clashes)}")
        except Exception as error:
            if game.id == strictly or not GAMES.is_plug_in(game.id):
                raise
            own = _loosely(game, error)
        schemas |= own
    return schemas


def _members_of(game: type[AnyGame], part: str) -> list[str]:
    shape = getattr(game, f"{part.lower()}_type")
    return [each.__name__ for each in get_args(shape) or [shape]]


def _of_game(game: type[AnyGame]) -> dict[str, Schema]:
    prefix, named = prefix_of(game.id), partial(schema_name, game)
    received = [game.options_type, game.move_type, game.position_type]
    schemas = describe(received, [game.view_type, game.event_type], named)
    for path in game.typed:
        allow_text(schemas[named(game.position_type.__name__)], path.split("."))
    for part, meaning in PARTS.items():
        members = list(map(named, _members_of(game, part)))
        if members != [prefix + part]:
            schemas |= _union(prefix + part, f"{meaning}, in {game.name}.", members)
        schemas[prefix + part].setdefault("description", f"{meaning}, in {game.name}.")
    if names := ", ".join(f"`{name}`" for name in game.rule_names):
        schemas[f"{prefix}Move"]["description"] += f" A refusal's `rule` is one of {names}."
    schemas[f"{prefix}Options"]["description"] += f" {game.victory}".rstrip()
    preset = schemas[named(game.options_type.__name__)]["properties"]["preset"]
    preset["anyOf"] = [{"type": "string", "enum": list(game.presets)}, NULL][not game.presets :]
    return schemas


def _loosely(game: type[AnyGame], error: Exception) -> dict[str, Schema]:
    """Any object for each part, so that one game doesn't cost the others their documents."""
    excuse = f"Its types could not be described ({type(error).__name__}: {error})."
    return {
        (name := prefix_of(game.id) + part): {
            "title": name,
            "description": f"{meaning}, in {game.name}. {excuse}",
            "type": "object",
            "properties": {},
            "required": [],
        }
        for part, meaning in PARTS.items()
    }


def _union(name: str, description: str, members: Iterable[str]) -> dict[str, Schema]:
    return {name: {"title": name, "description": description, "anyOf": list(map(ref, members))}}


def _filled(schema: Schema) -> Schema:
    """With each of the games' parts as that of any game."""

    def fill(each: Schema) -> Schema:
        if GAME_PART not in each:
            return each
        notes = {keyword: each[keyword] for keyword in ("description",) if keyword in each}
        return notes | _part(each[GAME_PART])

    filled: Schema = rewritten(schema, fill)
    return filled


def _part(marking: str) -> Schema:
    part = marking.removesuffix(" or null")
    return ref(part) if part == marking else {"anyOf": [ref(part), NULL]}
