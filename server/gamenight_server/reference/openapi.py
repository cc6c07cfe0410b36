"""The REST API, as an OpenAPI 3.1 document."""

import inspect
import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from gamenight_games import GAMES
from gamenight_protocol import errors
from gamenight_protocol.codec import Encoding
from gamenight_protocol.errors import ERRORS, ApiError
from gamenight_server.api.call import IDEMPOTENCY_KEY, KEY_LENGTHS, TOKEN_HEADER
from gamenight_server.api.front import UNLIMITED
from gamenight_server.api.operations import Operation
from gamenight_server.api.routes import ADMIN_GROUPS, GROUPS
from gamenight_server.api.socket import conversation, follower
from gamenight_server.reference.catalogue import answer_type
from gamenight_server.reference.contents import Contents, plain
from gamenight_server.reference.schemas import Schema, needed_by, ref, without_null

Errors = Sequence[type[ApiError]]

SOCKETS, PAGES_TAG = "Sockets", "Pages and specs"
SOCKET_ROUTES = {
    conversation.PATH: ("open_socket", "Open a WebSocket to a match."),
    follower.PATH: ("follow_me", "Open a WebSocket that sends `Me` at once, and at every change."),
}
# Routes that answer with something other than a message: their id, media type and summary.
PAGES = {
    "/": ("get_home", "text/html", "Open the web page."),
    "/docs": ("get_docs", "text/html", "Read the API's reference, which works offline."),
    "/openapi.json": ("get_openapi", "application/json", "Get the REST API's OpenAPI document."),
    "/asyncapi.json": ("get_asyncapi", "application/json", "Get the socket's AsyncAPI document."),
    "/metrics": ("get_metrics", "text/plain", "Get this node's figures, for Prometheus."),
}
SECURITY: dict[str, list[dict[str, list[str]]]] = {
    "unused": [],
    "optional": [{}, {"token": []}, {"token_header": []}],
    "needed": [{"token": []}, {"token_header": []}],
    "optional key": [{}, {"token": []}, {"token_header": []}],
    "key": [{"token": []}, {"token_header": []}],
    "operator": [{"operator": []}],
}
OPERATOR = {
    "type": "http",
    "scheme": "bearer",
    "description": "The operator's key, which the server was started with.",
}
TOKEN = {
    "type": "http",
    "scheme": "bearer",
    "description": "A ticket's `token`, which stands for a seat, the host's rights, or both; or a "
    "player's `key`, which stands for all of theirs.",
}
TOKEN_BEHIND_PROXY = {
    "type": "apiKey",
    "in": "header",
    "name": TOKEN_HEADER,
    "description": "The same token, for when `Authorization` holds a proxy's password.",
}
KEY = {
    "name": IDEMPOTENCY_KEY,
    "in": "header",
    "description": "A new random secret, such as a UUID. For 24 hours, a repeat with the same key, "
    "route and body gets the same ticket, not a second match or seat. With another body, it is a "
    "new request.",
    "schema": {"type": "string", "minLength": KEY_LENGTHS[0], "maxLength": KEY_LENGTHS[-1]},
}
RETRY_AFTER = {
    "description": "How many seconds to wait before trying again.",
    "schema": {"type": "integer", "minimum": 0},
}


def openapi(contents: Contents, with_admin: bool = False) -> dict[str, Any]:
    return Writer(contents).document(with_admin)


def errors_of(operation: Operation) -> Errors:
    """Those that it declares, and those that follow from its form."""
    found = {*operation.errors, *_errors_at(operation.path)}
    if operation.token != "unused":
        found.add(errors.BadToken)
    if operation.token not in ("unused", "operator"):
        found.add(errors.NotConfigured)  # for a player's key
    if operation.query:
        found.add(errors.InvalidRequest)
    if operation.method == "POST":
        found |= {errors.Malformed, errors.InvalidRequest, errors.TooLarge}
    return [kind for kind in ERRORS.values() if kind in found]


def _errors_at(path: str) -> Errors:
    missing = [errors.NotFound] if "{" in path else []
    limited = [] if path in UNLIMITED else [errors.RateLimited]
    return [errors.Forbidden, *missing, *limited, errors.Unavailable]


class Writer:
    def __init__(self, contents: Contents) -> None:
        self._material = contents
        self._refusals: dict[str, Schema] = {}

    def document(self, with_admin: bool) -> dict[str, Any]:
        groups = GROUPS | ADMIN_GROUPS if with_admin else GROUPS
        schemes = {"token": TOKEN, "token_header": TOKEN_BEHIND_PROXY}
        schemes |= {"operator": OPERATOR} if with_admin else {}
        paths: dict[str, dict[str, Schema]] = {}
        for tag, operations in groups.items():
            for each in operations:
                paths.setdefault(each.path, {})[each.method.lower()] = self._operation(each, tag)
        paths |= {path: {"get": self._socket(path, *said)} for path, said in SOCKET_ROUTES.items()}
        paths |= {path: {"get": self._page(path, *page)} for path, page in PAGES.items()}
        info = self._material.info("gamenight REST API", "basics", "rest", "advice", "failures")
        info["license"]["identifier"] = "MIT"  # openapi-generator stops without it
        return {
            "openapi": "3.1.0",
            "info": info,
            "servers": [{"url": "."}],  # beside this document, under whatever path it is served
            "tags": [{"name": tag} for tag in (*groups, SOCKETS, PAGES_TAG)],
            "security": SECURITY["optional"],
            "paths": paths,
            "components": {
                "securitySchemes": schemes,
                "responses": self._refusals,
                "examples": {
                    code: {"value": plain(error.as_message())}
                    for code, error in self._material.refusals.items()
                },
                "schemas": needed_by([paths, self._refusals], self._material.for_tools),
            },
        }

    def _operation(self, operation: Operation, tag: str) -> Schema:
        summary, _, details = (inspect.getdoc(operation.handler) or "").partition("\n\n")
        parameters = self._in_path(operation.path) + [KEY] * operation.repeatable
        if operation.query:
            parameters += self._in_query(operation.query.__name__)
        success: Schema = {"description": HTTPStatus(operation.status).phrase}
        if answer := answer_type(operation):
            success = {
                "description": self._material.schemas[answer.__name__]["description"],
                "content": _in_either_encoding({"schema": ref(answer.__name__)}),
            }
        elif operation.media_type:
            kinds = [operation.media_type.partition(";")[0]]
            if not operation.media_type.startswith("text/"):
                kinds.append("text/plain")  # or openapi-python-client leaves the answer out
            success["content"] = {kind: {"schema": {"type": "string"}} for kind in kinds}
        described = {
            "operationId": operation.handler.__name__,
            "tags": [tag],
            "summary": summary,
            "description": details or summary,
            "security": SECURITY[operation.token],
            "parameters": parameters,
            "responses": {str(operation.status): success} | self._refused(errors_of(operation)),
        }
        if described["security"] == SECURITY["optional"]:
            del described["security"]  # said here, it makes Python's client demand a token
        if operation.body:
            # msgpack is named only in words: as a media type, openapi-python-client warns of it.
            described["requestBody"] = {
                "description": f"JSON, or the same as `{Encoding.MSGPACK.value}`.",
                "required": True,
                "content": {Encoding.JSON.value: {"schema": ref(operation.body.__name__)}},
            }
        return described

    def _socket(self, path: str, name: str, summary: str) -> Schema:
        refusals = self._refused([errors.InvalidRequest, *_errors_at(path)])
        return {
            "operationId": name,
            "tags": [SOCKETS],
            "summary": summary,
            "description": "`/asyncapi.json` describes its frames. The token goes in the `hello`. "
            "An unknown match or key is refused on the open socket. A request that isn't a "
            "WebSocket handshake is `invalid_request`.",
            "security": [],
            "parameters": self._in_path(path),
            "responses": {"101": {"description": "The socket is open."}} | refusals,
        }

    def _page(self, path: str, name: str, media_type: str, summary: str) -> Schema:
        shape = "object" if media_type == Encoding.JSON.value else "string"
        success = {"description": "OK", "content": {media_type: {"schema": {"type": shape}}}}
        return {
            "operationId": name,
            "tags": [PAGES_TAG],
            "summary": summary,
            "description": summary,
            "security": [],
            "responses": {"200": success} | self._refused(_errors_at(path)),
        }

    def _in_path(self, path: str) -> list[Schema]:
        match_id = self._material.example("Ticket")["match"]
        known = {
            "match": ("A match's id.", {"type": "string", "examples": [match_id]}),
            "game": ("A game's id, in any letter case.", {"type": "string", "enum": list(GAMES)}),
            "name": (
                "A player's name, in any letter case.",
                {"type": "string", "examples": ["Ada"]},
            ),
            "tournament": ("A tournament's id.", {"type": "string"}),
            "entrant": ("An entrant's id.", {"type": "string", "examples": ["e1"]}),
            "device": ("A device's id, from the list of yours.", {"type": "string"}),
        }
        return [
            {"name": name, "in": "path", "required": True}
            | dict(zip(("description", "schema"), known[name], strict=True))
            for name in re.findall(r"{(\w+)}", path)
        ]

    def _in_query(self, query: str) -> list[Schema]:
        parameters = []
        for name, field in self._material.schemas[query]["properties"].items():
            schema = without_null(field)
            description = schema.pop("description")
            place = {"name": name, "in": "query", "allowEmptyValue": True}  # as if left out
            parameters.append(place | {"description": description, "schema": schema})
        return parameters

    def _refused(self, kinds: Errors) -> dict[str, Schema]:
        responses = {}
        for status in sorted({kind.status for kind in kinds}):
            sharing = [kind for kind in kinds if kind.status == status]
            name = "Or".join(kind.__name__ for kind in sharing)
            self._refusals[name] = self._refusal(sharing)
            responses[str(status)] = {"$ref": f"#/components/responses/{name}"}
        return responses

    def _refusal(self, kinds: Errors) -> Schema:
        codes = [kind.code for kind in kinds]
        examples = {code: {"$ref": f"#/components/examples/{code}"} for code in codes}
        response: Schema = {
            "description": "\n\n".join(f"`{kind.code}`: {inspect.getdoc(kind)}" for kind in kinds),
            "content": _in_either_encoding({"schema": ref("Error")}),
        }
        response["content"][Encoding.JSON.value]["examples"] = examples
        if {errors.RateLimited, errors.Unavailable} & set(kinds):
            response["headers"] = {"Retry-After": RETRY_AFTER}
        return response


def _in_either_encoding(media: Schema) -> dict[str, Schema]:
    return {encoding.value: dict(media) for encoding in Encoding}
