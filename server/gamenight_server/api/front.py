"""What every HTTP request passes first: the gate, its rate, and CORS."""

from collections.abc import Sequence

from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from gamenight_protocol.errors import ApiError
from gamenight_server.api.answers import refuse
from gamenight_server.api.gate import Gate
from gamenight_server.api.limits import Limiter

UNLIMITED = ("/healthz", "/readyz")
FILE_COST = 0.05  # in requests: the page has dozens, and a whole class may open it at once


class Front:
    """Adds to the scope the caller's `address`, and the headers as a dict, `header`.

    A request for one of the `busiest` routes goes straight to it, past the app's own layers.
    """

    def __init__(
        self,
        app: ASGIApp,
        busiest: Sequence[Route],
        gate: Gate,
        limiter: Limiter,
        origins: Sequence[str],
    ) -> None:
        self._app = app
        self._busiest = busiest
        self._gate = gate
        self._requests = limiter.requests
        self._with_cors = CORSMiddleware(
            self._serve,
            allow_origins=origins or ["*"],
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = scope["header"] = dict(scope["headers"])
        app: ASGIApp = self._with_cors if b"origin" in headers else self._serve
        try:
            scope["address"] = self._gate.admit(
                headers, (scope["client"] or ("",))[0], scope["path"]
            )
        except ApiError as error:
            app = refuse(scope, error)
        await app(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"] = scope["path"].rstrip("/") or "/"
        try:
            if path not in UNLIMITED:
                cost = FILE_COST if path.startswith("/static/") else 1
                self._requests.spend(scope["address"], cost)
        except ApiError as error:
            await refuse(scope, error)(scope, receive, send)
            return
        app = self._app
        for route in self._busiest:
            if (found := route.path_regex.match(path)) and scope["method"] in (route.methods or ()):
                app, scope["path_params"] = route.app, found.groupdict()
                break
        await app(scope, receive, send)
