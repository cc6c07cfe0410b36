"""The Starlette application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from gamenight_protocol.errors import InvalidRequest, MethodNotAllowed, NotFound, Unavailable
from gamenight_server import metrics
from gamenight_server.api import pages
from gamenight_server.api.answers import refuse
from gamenight_server.api.gate import OriginGate, RateGate
from gamenight_server.api.limits import Limiter
from gamenight_server.api.operations import as_routes
from gamenight_server.api.routes import OPERATIONS
from gamenight_server.api.socket import conversation
from gamenight_server.node import TIDY_SECONDS, Node
from gamenight_server.reference import routes as reference


def make_app(node: Node) -> Starlette:
    limiter = Limiter(node.settings)
    origins = node.settings.origins
    app = Starlette(
        routes=[
            *as_routes(OPERATIONS),
            WebSocketRoute(conversation.PATH, conversation.serve_socket),
            Route(conversation.PATH, _not_a_socket),
            Route("/metrics", _metrics),
            *reference.routes(node.coach.pool),
            *pages.ROUTES,
        ],
        middleware=[
            Middleware(OriginGate, origins),
            Middleware(
                CORSMiddleware,
                allow_origins=origins or ["*"],
                allow_methods=["GET", "POST"],
                allow_headers=["*"],
                expose_headers=["Retry-After"],
            ),
            Middleware(RateGate, limiter),
        ],
        exception_handlers={HTTPException: _no_route, Exception: _fault},
        lifespan=lambda _: _running(node, limiter),
    )
    app.router.redirect_slashes = False
    app.state.node, app.state.limiter = node, limiter
    return app


@asynccontextmanager
async def _running(node: Node, limiter: Limiter) -> AsyncIterator[None]:
    async with node.running():
        node.tasks.repeat(limiter.forget_the_idle, TIDY_SECONDS)
        yield


def _metrics(request: Request) -> Response:
    return Response(metrics.report(), media_type=CONTENT_TYPE_LATEST)


async def _not_a_socket(request: Request) -> Response:
    return refuse(request, InvalidRequest("this route takes only a WebSocket"))


async def _no_route(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException) or error.status_code != MethodNotAllowed.status:
        return refuse(request, NotFound("there is no such route: /docs lists them"))
    allowed = (error.headers or {}).get("Allow", "GET, HEAD")
    response = refuse(request, MethodNotAllowed(f"this route takes {allowed}"))
    response.headers["Allow"] = allowed
    return response


async def _fault(request: Request, error: Exception) -> Response:
    """A bug, which Starlette goes on to log. As after any outage, a change may have been saved."""
    return refuse(request, Unavailable("the server has met a fault of its own", retry_after=5))
