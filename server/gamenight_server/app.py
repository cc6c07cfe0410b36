"""The application: Starlette behind its front, and the door for WebSockets."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gamenight_protocol.errors import InvalidRequest, MethodNotAllowed, NotFound, server_fault
from gamenight_server import metrics
from gamenight_server.api import pages
from gamenight_server.api.answers import Answer, refuse
from gamenight_server.api.front import Front
from gamenight_server.api.gate import Gate
from gamenight_server.api.limits import Limiter
from gamenight_server.api.operations import as_routes
from gamenight_server.api.routes import EVERY_OPERATION, OPERATIONS
from gamenight_server.api.socket.door import SOCKET_PATHS, Door
from gamenight_server.node import TIDY_SECONDS, Node
from gamenight_server.reference import routes as reference

BUSIEST = ("/v1/matches/{match}/moves", "/v1/matches/{match}")


def make_app(node: Node) -> tuple[Front, Door]:
    limiter = Limiter(node.settings)
    gate = Gate(node.settings, node.store.orders, limiter.guesses)
    with_admin = node.settings.admin_digest is not None
    routes = as_routes(EVERY_OPERATION if with_admin else OPERATIONS, node, limiter)
    handlers: dict[Any, Any] = {HTTPException: _no_route, Exception: _fault}
    app = Starlette(
        routes=[
            *routes,
            *(Route(path, _not_a_socket) for path in SOCKET_PATHS),
            Route("/metrics", _metrics),
            *reference.routes(node.coach.pool, with_admin),
            *pages.routes(has_players=bool(node.settings.database_url)),
        ],
        exception_handlers=handlers,
        lifespan=lambda _: _running(node, limiter),
    )
    app.router.redirect_slashes = False
    busiest = [route for path in BUSIEST for route in routes if route.path == path]
    return Front(app, busiest, gate, limiter, node.settings.origins), Door(node, limiter, gate)


@asynccontextmanager
async def _running(node: Node, limiter: Limiter) -> AsyncIterator[None]:
    async with node.running():
        node.tasks.repeat(limiter.forget_the_idle, TIDY_SECONDS)
        yield


def _metrics(request: Request) -> Response:
    return Response(metrics.report(), media_type=CONTENT_TYPE_LATEST)


async def _not_a_socket(request: Request) -> Answer:
    return refuse(request.scope, InvalidRequest("this route takes only a WebSocket"))


async def _no_route(request: Request, error: HTTPException) -> Answer:
    if error.status_code != MethodNotAllowed.status:
        return refuse(request.scope, NotFound("there is no such route: /docs lists them"))
    allowed = (error.headers or {}).get("Allow", "GET, HEAD")
    answer = refuse(request.scope, MethodNotAllowed(f"this route takes {allowed}"))
    answer.headers.append((b"allow", allowed.encode()))
    return answer


async def _fault(request: Request, error: Exception) -> Answer:
    """A bug, which Starlette goes on to log."""
    return refuse(request.scope, server_fault())
