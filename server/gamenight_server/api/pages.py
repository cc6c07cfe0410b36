"""The web page, whose files are in `web/` and in each game's `board/`, and are read once.

They are served under a digest of them all, so a browser keeps them until any of them changes.
"""

import gzip
import hashlib
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple, get_args
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from gamenight_games.registry import GAMES, folder_of
from gamenight_server.api.preferences import takes_gzip
from gamenight_server.api.styles import Scope, everywhere, outside, unnested, within

FOLDER = Path(__file__).parents[1] / "web"
# The JavaScript client's transport, which a wheel has in `web/`, and a clone only at its source.
TRANSPORT = FOLDER / "transport"
if not TRANSPORT.exists():
    TRANSPORT = FOLDER.parents[2] / "protocol/javascript/src/transport"
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}
FOR_GOOD = "public, max-age=31536000, immutable"


class File(NamedTuple):
    media_type: str
    plain: bytes
    packed: bytes

    @classmethod
    def of(cls, media_type: str, content: bytes) -> "File":
        return cls(media_type, content, gzip.compress(content, mtime=0))

    def answer(self, request: Request, caching: str) -> Response:
        headers = HEADERS | {"Cache-Control": caching}
        if takes_gzip(request.scope["header"].get(b"accept-encoding", b"")):
            headers["Content-Encoding"] = "gzip"
            return Response(self.packed, headers=headers, media_type=self.media_type)
        return Response(self.plain, headers=headers, media_type=self.media_type)


class Site(NamedTuple):
    digest: str
    homes: dict[bool, File]  # by whether the server has players
    files: dict[str, File]


def _file_at(path: Path, scope: Scope) -> File:
    content = path.read_bytes()
    if path.suffix == ".css":  # read as a browser would
        content = unnested(content.decode("utf-8-sig", errors="replace"), scope).encode()
    return File.of(MEDIA_TYPES[path.suffix], content)


def _files_in(folder: Path, prefix: str = "", scope: Scope = everywhere) -> dict[str, File]:
    return {
        prefix + path.relative_to(folder).as_posix(): _file_at(path, scope)
        for path in sorted(folder.rglob("*"))
        if path.suffix in MEDIA_TYPES and path.is_file()
    }


def _scope_of(game: str) -> Scope:
    """A plug-in's styles reach only what it draws, and those of our own boards all but that."""
    if GAMES.is_plug_in(game):
        return within(f'[data-fence="{game}"], .picture-{game}')
    return outside("[data-fence]") if any(map(GAMES.is_plug_in, GAMES)) else everywhere


def _mark_of(game: str) -> str:
    """What the page must know of a game whether or not it has a board."""
    shapes = get_args(GAMES[game].event_type) or [GAMES[game].event_type]
    events = escape(" ".join(str(each.__struct_config__.tag) for each in shapes))
    plug_in = " data-plug-in" * GAMES.is_plug_in(game)
    return f'<meta name="game" content="" data-game="{game}" data-events="{events}"{plug_in} />'


@cache
def _site() -> Site:
    files = _files_in(FOLDER) | _files_in(TRANSPORT, "transport/")
    marks = {}  # by which the page knows the boards
    # Boards come last, so that their styles win over the page's.
    for game, kind in GAMES.items():
        files |= _files_in(folder_of(kind) / "board", f"boards/{game}/", _scope_of(game))
        marks[f"boards/{game}/game.js"] = f' data-board="{game}"'
    whole = b"\0".join(name.encode() + b"\0" + file.plain for name, file in files.items())
    digest = hashlib.sha256(whole).hexdigest()[:12]
    # Naming every file at once spares the browser a round trip for each level of imports.
    links = [
        f'<link rel="{relation}" href="static/{digest}/{quote(name)}"{marks.get(name, "")} />'
        for suffix, relation in ((".css", "stylesheet"), (".js", "modulepreload"))
        for name in files
        if name.endswith(suffix)
    ]
    links += map(_mark_of, GAMES)
    template = Template((FOLDER / "index.html").read_text(encoding="utf-8"))
    parts = {"static": f"static/{digest}", "links": "\n    ".join(links)}
    homes = {
        has_players: File.of("text/html", template.substitute(parts, players=word).encode())
        for has_players, word in ((True, "yes"), (False, "no"))
    }
    return Site(digest, homes, files)


async def _static(request: Request) -> Response:
    site = _site()
    file = site.files.get(request.path_params["name"])
    if file is None:
        raise HTTPException(404)
    # During an upgrade, a page from one node may ask another for its files.
    ours = request.path_params["digest"] == site.digest
    return file.answer(request, FOR_GOOD if ours else "no-store")


def routes(has_players: bool) -> list[BaseRoute]:
    async def home(request: Request) -> Response:
        return _site().homes[has_players].answer(request, "no-cache")

    return [Route("/", home), Route("/static/{digest}/{name:path}", _static)]
