"""How a route is declared. The server validates with a declaration, and the specs describe it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter
from typing import Any, Literal, TypeVar

from msgspec import Struct
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from gamenight_protocol import requests
from gamenight_protocol.errors import ApiError, InvalidRequest, Malformed, Unavailable, server_fault
from gamenight_server import metrics
from gamenight_server.api.admin_key import require_operator
from gamenight_server.api.answers import Answer, refuse
from gamenight_server.api.call import Call
from gamenight_server.api.downloads import Download
from gamenight_server.api.limits import Limiter
from gamenight_server.match import access
from gamenight_server.node import Node
from gamenight_server.turns import asker

Handler = Callable[..., Awaitable[Any]]
HandlerT = TypeVar("HandlerT", bound=Handler)

Method = Literal["GET", "POST", "DELETE"]

LARGE_BYTES = 32 * 1024  # the kernel takes a smaller answer off our hands at once

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Operation:
    """The handler is given a `Call`, and `body` and `query` if it has them.

    Its name is the operation's id, its docstring the description, and its return type the answer.
    """

    method: Method
    path: str
    handler: Handler
    body: type[Struct] | None = None
    query: type[Struct] | None = None
    status: int = 200
    # Wherever a match's token is taken, so is a player's key.
    token: Literal["unused", "optional", "needed", "optional key", "key", "operator"] = "unused"
    media_type: str | None = None  # of an answer that is a `Download`
    repeatable: bool = False  # with an Idempotency-Key
    errors: Sequence[type[ApiError]] = ()  # beyond those that follow from the fields above

    @cached_property
    def times(self) -> metrics.RouteTimes:
        return metrics.RouteTimes(self.method, self.path)

    async def answer(self, call: Call) -> object:
        asker.set(call.address)
        if self.token in ("optional", "needed"):
            await call.identify()
        elif self.token == "operator":
            require_operator(call)
        elif self.token != "unused":
            await call.sign_in(needed=self.token == "key")
        inputs = {}
        try:
            if self.query:
                inputs["query"] = call.query(self.query)
            if self.body:
                inputs["body"] = await call.body(self.body)
            elif self.method == "POST":
                await call.body(requests.Request)
        except (Malformed, InvalidRequest):
            if self.token in ("optional", "needed"):  # its fault is reported before one of shape
                check = access.member if self.token == "needed" else access.viewer
                check(await call.match(), call.token)
            raise
        return await self.handler(call, **inputs)


class Operations(list[Operation]):
    """A group of operations, which its decorators add to. Each can give the shared errors."""

    def __init__(self, *shared_errors: type[ApiError]) -> None:
        self._shared_errors = shared_errors

    def get(self, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self._add("GET", path, details)

    def post(self, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self._add("POST", path, details)

    def delete(self, path: str, **details: Any) -> Callable[[HandlerT], HandlerT]:
        return self._add("DELETE", path, details)

    def _add(
        self, method: Method, path: str, details: dict[str, Any]
    ) -> Callable[[HandlerT], HandlerT]:
        def add(handler: HandlerT) -> HandlerT:
            details["errors"] = (*details.get("errors", ()), *self._shared_errors)
            self.append(Operation(method, path, handler, **details))
            return handler

        return add


def as_routes(operations: Sequence[Operation], node: Node, limiter: Limiter) -> list[Route]:
    """One route for each path, so that a refused method is told all the allowed ones."""
    by_path: dict[str, dict[str, Operation]] = {}
    for operation in operations:
        by_path.setdefault(operation.path, {})[operation.method] = operation
    return [
        Route(path, Endpoint(methods, node, limiter), methods=methods)
        for path, methods in by_path.items()
    ]


class Endpoint:
    """The operations of one path, as an ASGI app."""

    def __init__(self, methods: dict[str, Operation], node: Node, limiter: Limiter) -> None:
        self._methods = methods
        self._node = node
        self._limiter = limiter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        operation = self._methods.get(scope["method"]) or self._methods["GET"]  # for HEAD
        call = Call(self._node, self._limiter, scope, receive)
        answer, began = None, perf_counter()
        try:
            message = await operation.answer(call)
            if operation.media_type:
                assert isinstance(message, Download)
                await message.send(call, operation.media_type, send)
                return
            answer = Answer(scope, message, operation.status)
            if len(answer.body) > LARGE_BYTES:
                may_be_saved = operation.method != "GET"
                with self._limiter.unread(call.address, len(answer.body), may_be_saved):
                    await answer.until_read(send)
                return
        except asyncio.CancelledError:
            if not self._node.stopping.is_set():
                raise
            if answer:  # it was on its way
                return
            answer = refuse(scope, Unavailable("this server is stopping", retry_after=1))
        except ApiError as error:
            answer = refuse(scope, error)
        except Exception:
            log.exception("a request could not be answered", extra={"route": operation.path})
            answer = refuse(scope, server_fault())
        finally:
            if answer:
                operation.times[answer.status].observe(perf_counter() - began - call.waited)
        await answer(scope, receive, send)
