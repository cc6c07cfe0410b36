"""`/docs`: both documents as one page that needs no script and no other file."""

import base64
import hashlib
import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from gamenight_games import GAMES
from gamenight_server.reference.catalogue import PARTS, prefix_of
from gamenight_server.reference.contents import Contents
from gamenight_server.reference.page.wording import as_json, bounds, type_of
from gamenight_server.reference.schemas import Schema, name_in, needed_by, ref

FOLDER = Path(__file__).parent

_markdown = MarkdownIt("js-default")  # it has tables, and escapes HTML


def content_policy() -> str:
    digest = base64.b64encode(hashlib.sha256(_style().encode()).digest()).decode()
    return (
        f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


def render(rest: dict[str, Any], socket: dict[str, Any], contents: Contents) -> str:
    schemas = needed_by([rest["paths"], socket["components"]["messages"]], contents.schemas)
    games = {game.id: _parts_of(game.id, schemas) for game in GAMES.values()}
    table_events = [name_in(each) for each in schemas["TableEvent"]["anyOf"]]
    elsewhere = {name for parts in games.values() for names in parts.values() for name in names}
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "markdown": lambda text: Markup(_markdown.render(text)),
        "inline": lambda text: Markup(_markdown.renderInline(text)),
        "slug": lambda text: re.sub(r"\W+", "-", text.lower()),
        "name": name_in,
        "json": as_json,
        "type": type_of,
        "bounds": bounds,
    }
    guide = contents.guide("basics", "rest", "advice", "socket", "failures")
    chapters = re.split(r"^## ", guide, flags=re.M)[1:]
    return environment.get_template("page.html").render(
        style=Markup(_style()),
        version=rest["info"]["version"],
        chapters=[chapter.split("\n", 1) for chapter in chapters],
        groups=_by_tag(rest),
        refusals=rest["components"]["responses"],
        socket=socket,
        schemas=schemas,
        messages=sorted(schemas.keys() - elsewhere - {"TableEvent", *table_events}),
        table_events=["TableEvent", *table_events],
        games=[(GAMES[game], parts) for game, parts in games.items()],
    )


def _style() -> str:
    return (FOLDER / "page.css").read_text(encoding="utf-8")


def _by_tag(rest: dict[str, Any]) -> dict[str, list[tuple[str, str, Schema]]]:
    groups: dict[str, list[tuple[str, str, Schema]]] = {tag["name"]: [] for tag in rest["tags"]}
    for path, methods in rest["paths"].items():
        for method, operation in methods.items():
            groups[operation["tags"][0]].append((method.upper(), path, operation))
    return groups


def _parts_of(game: str, schemas: dict[str, Schema]) -> dict[str, list[str]]:
    """The names of a game's schemas, each under the first part that needs it."""
    parts: dict[str, list[str]] = {}
    for part in PARTS:
        head = prefix_of(game) + part
        taken = {head, *(name for names in parts.values() for name in names)}
        parts[part] = [head, *(name for name in needed_by(ref(head), schemas) if name not in taken)]
    return parts
