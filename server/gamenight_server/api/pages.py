"""The web page, whose files are in `web/` and in each game's `board/`, and are read once.

They are served under a digest of them all, so a browser keeps them until any of them changes.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from gamenight_games.registry import GAMES, folder_of
from gamenight_server.api.preferences import takes_gzip
from gamenight_server.api.styles import unnested

FOLDER = Path(__file__).parents[1] / "web"
# The JavaScript client's transport, which a wheel has in `web/`, and a clone only at its source.
TRANSPORT = FOLDER / "transport"
if not TRANSPORT.exists():
    TRANSPORT = FOLDER.parents[2] / "protocol/javascript/src/transport"
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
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
    home: File
    files: dict[str, File]


def _content_of(path: Path) -> bytes:
    content = path.read_bytes()
    return unnested(content.decode()).encode() if path.suffix == ".css" else content


def _files_in(folder: Path, prefix: str = "") -> dict[str, File]:
    return {
        prefix + path.relative_to(folder).as_posix(): File.of(media_type, _content_of(path))
        for path in sorted(folder.rglob("*"))
        if (media_type := MEDIA_TYPES.get(path.suffix))
    }


@cache
def _site() -> Site:
    files = _files_in(FOLDER) | _files_in(TRANSPORT, "transport/")
    marks = {}  # by which the page knows the boards
    # Boards come last, so that their styles win over the page's.
    for game, kind in GAMES.items():
        files |= _files_in(folder_of(kind) / "board", f"boards/{game}/")
        marks[f"boards/{game}/game.js"] = f' data-board="{game}"'
    whole = b"\0".join(name.encode() + b"\0" + file.plain for name, file in files.items())
    digest = hashlib.sha256(whole).hexdigest()[:12]
    # Naming every file at once spares the browser a round trip for each level of imports.
    links = [
        f'<link rel="{relation}" href="static/{digest}/{name}"{marks.get(name, "")} />'
        for suffix, relation in ((".css", "stylesheet"), (".js", "modulepreload"))
        for name in files
        if name.endswith(suffix)
    ]
    template = Template((FOLDER / "index.html").read_text(encoding="utf-8"))
    home = template.substitute(static=f"static/{digest}", links="\n    ".join(links))
    return Site(digest, File.of("text/html", home.encode()), files)


async def _home(request: Request) -> Response:
    return _site().home.answer(request, "no-cache")


async def _static(request: Request) -> Response:
    site = _site()
    file = site.files.get(request.path_params["name"])
    if file is None:
        raise HTTPException(404)
    # During an upgrade, a page from one node may ask another for its files.
    ours = request.path_params["digest"] == site.digest
    return file.answer(request, FOR_GOOD if ours else "no-store")


ROUTES: list[BaseRoute] = [Route("/", _home), Route("/static/{digest}/{name:path}", _static)]
