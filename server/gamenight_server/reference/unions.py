"""The answers that name their game, as unions by `game`, which is what a type checker can follow.

The catalogue has one `State`, whose view is that of any game. Here it becomes `FarkleState` and so
on, each with its game's view, moves and events. Nothing on the wire is different.
"""

from collections.abc import Iterable
from typing import Any

from gamenight_games import GAMES
from gamenight_server.reference.catalogue import PARTS, prefix_of
from gamenight_server.reference.schemas import Schema, name_in, needed_by, ref, rewritten

STAMPS = ("version", "time")
UNKNOWN = "unknown"


def by_game(catalogue: dict[str, Schema]) -> dict[str, Schema]:
    schemas = dict(catalogue)
    _stamp_events(schemas)
    listed = {
        name_in(field["items"])
        for schema in catalogue.values()
        for field in schema.get("properties", {}).values()
        if isinstance(field.get("items"), dict) and "$ref" in field["items"]
    }
    later_event = _room(schemas, "Event", "type", STAMPS, schemas["EventStamp"])
    variants = [Variants(game, catalogue, schemas, later_event) for game in GAMES]
    for name, schema in catalogue.items():
        is_request = schema.get("additionalProperties") is False
        names_game = "game" in schema.get("properties", ())
        if is_request or not names_game or not variants[0].differs(ref(name)):
            continue
        members = [ref(each.of(name)) for each in variants]
        notes = {"title": name, "description": schema["description"]}
        if name in listed:  # a list may hold a game that the client never asked for
            shared = [
                field
                for field, shape in schema["properties"].items()
                if field != "game" and not variants[0].differs(shape)
            ]
            schemas[name] = notes | {
                "anyOf": [*members, *_room(schemas, name, "game", shared, schema)]
            }
        else:
            schemas[name] = notes | {"oneOf": members}
    return schemas


class Variants:
    """Adds one game's own versions of the messages to `schemas`, as they are asked for."""

    def __init__(
        self,
        game: str,
        catalogue: dict[str, Schema],
        schemas: dict[str, Schema],
        later: list[Schema],
    ) -> None:
        self._game, self._prefix = game, prefix_of(game)
        self._catalogue, self._schemas = catalogue, schemas
        self._names = {part: self._prefix + part for part in PARTS}
        own = self._names["Event"]
        events = [*_members(own, catalogue), *_members("TableEvent", catalogue)]
        self._names["Event"] = self._add(
            "StateEvent",
            description=f"Something that happened in {GAMES[game].name}, named by its `type`.",
            anyOf=[*map(ref, events), *later],
        )
        # A request may have no key that isn't listed, but a later server may answer with one.
        options = schemas[_members(self._names["Options"], catalogue)[0]]
        self._names["Options"] = self._add(
            "FullOptions", **options | {"additionalProperties": True}
        )

    def differs(self, schema: Schema) -> bool:
        """Whether this holds a game's part, however deep."""
        return not PARTS.keys().isdisjoint(needed_by(schema, self._catalogue))

    def of(self, name: str) -> str:
        if name not in self._names and self.differs(ref(name)):
            self._names[name] = self._add(name, **self._narrowed(self._catalogue[name]))
        return self._names.get(name, name)

    def _narrowed(self, general: Schema) -> Schema:
        schema: Schema = rewritten(
            general, lambda each: each | ref(self.of(name_in(each))) if "$ref" in each else each
        )
        fields = schema["properties"]
        if "game" in fields:
            fields["game"] |= {"enum": [self._game]}
        own = [name for name, field in fields.items() if field != general["properties"][name]]
        samples = {name: self._sample(fields[name]) for name in own}
        examples = schema.pop("examples", [])
        if None not in samples.values():  # a game may have brought no sample of some part
            schema["examples"] = [each | samples for each in examples]
        return schema

    def _sample(self, schema: Schema) -> Any:
        if "$ref" in schema:
            return self._sample(self._schemas[name_in(schema)])
        if "anyOf" in schema:
            return self._sample(schema["anyOf"][0])
        if "items" in schema:
            item = self._sample(schema["items"])
            return None if item is None else [item]
        return next(iter(schema.get("enum") or schema.get("examples", ())), None)

    def _add(self, name: str, /, **schema: Any) -> str:
        name = self._prefix + name
        while name in self._schemas:  # the game has a struct of this name
            name += "Message"
        self._schemas[name] = schema | {"title": name}
        return name


def _members(name: str, schemas: dict[str, Schema]) -> list[str]:
    """The structs of a union, however deep."""
    if "anyOf" not in schemas[name]:
        return [name]
    return [
        each for member in schemas[name]["anyOf"] for each in _members(name_in(member), schemas)
    ]


def _stamp_events(schemas: dict[str, Schema]) -> None:
    """Give each event its `version` and `time`. One that a view holds too has none there."""
    events = _members("Event", schemas)
    stamp = schemas["EventStamp"]
    fields = {name: stamp["properties"][name] for name in STAMPS}
    example = {name: stamp["examples"][0][name] for name in STAMPS}

    def unstamped(schema: Schema) -> Schema:
        is_event = "$ref" in schema and name_in(schema) in events
        return schema | ref(f"{name_in(schema)}Unstamped") if is_event else schema

    for name, schema in list(schemas.items()):
        if "properties" in schema:
            schemas[name] = rewritten(schema, unstamped)
    for name in events:
        bare = schemas[name]
        schemas[f"{name}Unstamped"] = bare | {"title": f"{name}Unstamped"}
        schemas[name] = bare | {
            "properties": bare["properties"] | fields,
            "required": [*bare["required"], *STAMPS],
            "examples": [each | example for each in bare.get("examples", ())],
        }


def _room(
    schemas: dict[str, Schema], name: str, tag: str, shared: Iterable[str], like: Schema
) -> list[Schema]:
    """The end of a union, which takes whatever a later server adds to it.

    Its tag is any string, and in TypeScript that would stop the others from narrowing. So it is
    named a second time, under a discriminator, which there gives it a literal of its own.
    """
    kept = [tag, *shared]
    unknown, later = f"Unknown{name}", f"Later{name}"
    schemas[unknown] = {
        "title": unknown,
        "description": f"One with a `{tag}` that is newer than this document. Pass over it.",
        "type": "object",
        "properties": {field: like["properties"][field] for field in kept},
        "required": [field for field in kept if field in like["required"]],
        "examples": [
            {field: each[field] for field in kept if field in each} | {tag: UNKNOWN}
            for each in like["examples"]
        ],
    }
    schemas[later] = {
        "title": later,
        "description": f"The same as `{unknown}`, whose `{tag}` it names for type checkers.",
        "oneOf": [ref(unknown)],
        "discriminator": {"propertyName": tag, "mapping": {UNKNOWN: ref(unknown)["$ref"]}},
    }
    return [ref(unknown), ref(later)]
