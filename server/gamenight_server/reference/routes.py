"""Serves the two documents and the reference, which each process builds when first asked."""

import asyncio
import logging
from functools import partial
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from gamenight_protocol.errors import Unavailable
from gamenight_server.api.answers import refuse
from gamenight_server.thinking.pool import JobFailed, Pool

if TYPE_CHECKING:
    from gamenight_server.reference.publishing import Published

PATHS = ("/openapi.json", "/asyncapi.json", "/docs")

log = logging.getLogger(__name__)


def routes(pool: Pool, with_admin: bool) -> list[Route]:
    """The examples need bots, so all is built in the `pool`, where it holds up no match."""
    published: Published = {}
    building = asyncio.Lock()

    async def serve(path: str, request: Request) -> ASGIApp:
        if request.scope["raw_path"].endswith(b"/docs/"):
            return RedirectResponse("../docs")  # its links are relative
        async with building:
            try:
                published.update(published or await pool.run(build, with_admin))
            except JobFailed as failure:
                log.error("the specs could not be built", extra={"detail": str(failure)})
                error = Unavailable("the specs could not be built: ask again", retry_after=2)
                return refuse(request.scope, error)
        body, headers = published[path]
        return Response(body, headers=headers)

    return [Route(path, partial(serve, path)) for path in PATHS]


def build(with_admin: bool) -> "Published":
    # Imported here, so that only the pool's process loads the template engine.
    from gamenight_server.reference.publishing import publish

    return publish(with_admin)
