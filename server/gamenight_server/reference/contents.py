"""What both documents are made from: schemas with their examples, errors, and the guide."""

import json
from dataclasses import dataclass
from importlib.metadata import version
from inspect import getdoc
from pathlib import Path
from string import Template
from typing import Any

import msgspec

from gamenight_games import GAMES
from gamenight_protocol.errors import ERRORS, ApiError
from gamenight_protocol.requests import MAX_WAIT
from gamenight_server.match.limits import VERSION_LIMIT
from gamenight_server.reference.catalogue import every_schema, schema_name
from gamenight_server.reference.examples import ExampleMatch
from gamenight_server.reference.portable import portable
from gamenight_server.reference.sampling import samples_of
from gamenight_server.reference.schemas import Schema
from gamenight_server.reference.unions import by_game
from gamenight_server.settings import Limits
from gamenight_server.store.matches import PAGE

GUIDE = Path(__file__).parent / "guide"


@dataclass(frozen=True)
class Contents:
    schemas: dict[str, Schema]  # for people: each message once, whatever its game
    for_tools: dict[str, Schema]
    refusals: dict[str, ApiError]  # an example for each code

    @classmethod
    def gather(cls) -> "Contents":
        shown, schemas = ExampleMatch(), every_schema()
        examples = {struct.__name__: plain(value) for struct, value in shown.messages().items()}
        for game in GAMES.values():
            examples |= {schema_name(game, name): each for name, each in samples_of(game).items()}
        examples["EventStamp"] = examples["State"]["events"][0]
        for name in schemas.keys() & examples.keys():
            schemas[name]["examples"] = [examples[name]]
        for_tools = {name: portable(schema) for name, schema in by_game(schemas).items()}
        return cls(schemas, for_tools, shown.refusals())

    def example(self, name: str) -> Any:
        return self.schemas[name]["examples"][0]

    def info(self, title: str, *chapters: str) -> dict[str, Any]:
        return {
            "title": title,
            "version": version("gamenight"),
            "description": self.guide(*chapters),
            "license": {"name": "MIT"},
        }

    def guide(self, *chapters: str) -> str:
        """Markdown. Its figures, its game and its table of errors come from the code."""
        rows = (f"| `{code}` | {kind.status} | {getdoc(kind)} |" for code, kind in ERRORS.items())
        facts = msgspec.structs.asdict(Limits()) | {
            "errors": "\n".join(rows),
            "page": PAGE,
            "max_wait": MAX_WAIT,
            "version_limit": f"{VERSION_LIMIT:,}",
            "game": self.example("NewMatch")["game"],
            "move": json.dumps(self.example("Play")["move"]),
        }
        texts = ((GUIDE / f"{chapter}.md").read_text(encoding="utf-8") for chapter in chapters)
        return Template("\n".join(texts)).substitute(facts)


def plain(message: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(message))
