"""What every request and socket passes first: the origin policy, and its address's rate limit."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import ApiError, Forbidden
from gamenight_server.api.answers import refuse
from gamenight_server.api.call import address_of
from gamenight_server.api.limits import Limiter

UNLIMITED = ("/healthz", "/readyz")
FILE_COST = 0.05  # in requests: the page has dozens, and a whole class may open it at once


class OriginGate:
    """CORS only hides answers from other sites, and skips sockets. This refuses both alike."""

    def __init__(self, app: ASGIApp, origins: tuple[str, ...]) -> None:
        self._app = app
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if self._origins and scope["type"] != "lifespan":
            connection = HTTPConnection(scope)
            origin = connection.headers.get("origin")
            if origin is not None and not self._allows(origin.lower(), connection):
                error = Forbidden(f"this server doesn't take calls from {quote(origin)}")
                app = refuse(connection, error)
        await app(scope, receive, send)

    def _allows(self, origin: str, connection: HTTPConnection) -> bool:
        own_page = origin.partition("://")[2] == connection.headers.get("host", "?").lower()
        return own_page or origin in self._origins


class RateGate:
    """A socket is counted once it is open, where it can be told why it is closed."""

    def __init__(self, app: ASGIApp, limiter: Limiter) -> None:
        self._app = app
        self._requests = limiter.requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            scope["path"] = scope["path"].rstrip("/") or "/"
        if scope["type"] == "http" and scope["path"] not in UNLIMITED:
            connection = HTTPConnection(scope)
            try:
                cost = FILE_COST if scope["path"].startswith("/static/") else 1
                self._requests.spend(address_of(connection), cost)
            except ApiError as error:
                app = refuse(connection, error)
        await app(scope, receive, send)


def read_origin(text: str) -> str:
    """An origin as a browser would send it, from one as an operator would write it."""
    parts = urlsplit(text.strip().lower())
    if not parts.scheme or not parts.netloc or parts.path.strip("/"):
        raise ValueError(f"an origin is a scheme and a host, as in https://example.org, not {text}")
    usual_port = {"http": ":80", "https": ":443"}.get(parts.scheme, "")
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"
