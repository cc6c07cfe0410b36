"""The socket, as an AsyncAPI 3.0 document."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from gamenight_protocol.errors import Error, IllegalMove
from gamenight_protocol.messages import Pong, State
from gamenight_protocol.players import Me
from gamenight_protocol.requests import Hello, Ping
from gamenight_server.api.socket import conversation, follower
from gamenight_server.reference.catalogue import CLIENT_FRAMES, SERVER_FRAMES
from gamenight_server.reference.contents import Contents, plain
from gamenight_server.reference.schemas import Schema, needed_by, ref, rewritten

MATCH_FRAMES = *CLIENT_FRAMES, State, Error, Pong
OWN_FRAMES = Hello, Ping, Me, Error, Pong
SERVER = {
    "host": "{host}",
    "pathname": "{path}",
    "protocol": "ws",
    "description": "The address that this document came from. Behind HTTPS, use `wss`.",
    "variables": {
        "host": {"default": "127.0.0.1:8000", "description": "A host and a port."},
        "path": {"default": "", "description": "What comes before `/asyncapi.json`, if anything."},
    },
}


def asyncapi(contents: Contents) -> dict[str, Any]:
    messages = {_tag(frame): _message(frame, contents) for frame in CLIENT_FRAMES + SERVER_FRAMES}
    schemas = needed_by(messages, contents.for_tools)
    return {
        "asyncapi": "3.0.0",
        "info": contents.info("gamenight WebSocket API", "basics", "socket", "failures"),
        "defaultContentType": "application/json",
        "servers": {"gamenight": SERVER},
        "channels": {
            "match": {
                "address": conversation.PATH,
                "description": "One match. Text frames are JSON, and binary frames are the same "
                "messages in msgpack. Tickets come from the REST API: see `/openapi.json`.",
                "parameters": {"match": {"description": "A match's id."}},
                "messages": _referring_to(MATCH_FRAMES),
            },
            "me": {
                "address": follower.PATH,
                "description": "A player's own matches and invitations. The `hello` has their key "
                "as its `token`, and they are online for as long as the socket is open.",
                "messages": _referring_to(OWN_FRAMES),
            },
        },
        "operations": {
            **{f"receive_{_tag(frame)}": _receiving(frame, contents) for frame in CLIENT_FRAMES},
            "send_state": _sending(State, "The server sends a state at every change."),
            "send_error": _sending(Error, "The server says why it is about to close the socket."),
            "send_me": _sending(Me, "The server sends `me` at once, and at every change.", "me"),
        },
        "components": {
            "messages": messages,
            "schemas": {name: rewritten(schema, _as_draft_7) for name, schema in schemas.items()},
        },
    }


def _tag(frame: type[Struct]) -> str:
    return str(frame.__struct_config__.tag)


def _referring_to(frames: Iterable[type[Struct]]) -> Schema:
    return {name: {"$ref": f"#/components/messages/{name}"} for name in map(_tag, frames)}


def _on_channel(*frames: type[Struct], channel: str = "match") -> Schema:
    messages = [{"$ref": f"#/channels/{channel}/messages/{_tag(frame)}"} for frame in frames]
    return {"channel": {"$ref": f"#/channels/{channel}"}, "messages": messages}


def _message(frame: type[Struct], contents: Contents) -> Schema:
    example = contents.example(frame.__name__)
    if frame is Error:
        example = plain(contents.refusals[IllegalMove.code].as_message(decision=2))
    return {
        "name": _tag(frame),
        "description": contents.schemas[frame.__name__]["description"],
        "payload": ref(frame.__name__),
        "examples": [{"payload": example}],
    }


def _receiving(frame: type[Struct], contents: Contents) -> Schema:
    return {
        "action": "receive",
        "summary": f"The client sends `{_tag(frame)}`.",
        "description": contents.schemas[frame.__name__]["description"],
        **_on_channel(frame),
        "reply": _on_channel(Pong if frame is Ping else State, Error),
    }


def _sending(frame: type[Struct], summary: str, channel: str = "match") -> Schema:
    return {"action": "send", "summary": summary, **_on_channel(frame, channel=channel)}


def _as_draft_7(schema: Schema) -> Schema:
    """AsyncAPI's JSON Schema is older than OpenAPI's: `$ref` stands alone."""
    schema.pop("discriminator", None)  # which means something else here
    if "$ref" in schema and len(schema) > 1:
        schema["allOf"] = [{"$ref": schema.pop("$ref")}]
    return schema
