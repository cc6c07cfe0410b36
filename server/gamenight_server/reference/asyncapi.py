"""The socket, as an AsyncAPI 3.0 document."""

from typing import Any

from msgspec import Struct

from gamenight_protocol.errors import Error, IllegalMove
from gamenight_protocol.messages import Pong, State
from gamenight_protocol.requests import Ping
from gamenight_server.api.socket import conversation
from gamenight_server.reference.catalogue import CLIENT_FRAMES, SERVER_FRAMES
from gamenight_server.reference.contents import Contents, plain
from gamenight_server.reference.schemas import Schema, needed_by, ref, rewritten

CHANNEL = {"$ref": "#/channels/match"}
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
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
            }
        },
        "operations": {
            **{f"receive_{_tag(frame)}": _receiving(frame, contents) for frame in CLIENT_FRAMES},
            "send_state": _sending(State, "The server sends a state at every change."),
            "send_error": _sending(Error, "The server says why it is about to close the socket."),
        },
        "components": {
            "messages": messages,
            "schemas": {name: rewritten(schema, _as_draft_7) for name, schema in schemas.items()},
        },
    }


def _tag(frame: type[Struct]) -> str:
    return str(frame.__struct_config__.tag)


def _on_channel(*frames: type[Struct]) -> Schema:
    messages = [{"$ref": f"{CHANNEL['$ref']}/messages/{_tag(frame)}"} for frame in frames]
    return {"channel": CHANNEL, "messages": messages}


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


def _sending(frame: type[Struct], summary: str) -> Schema:
    return {"action": "send", "summary": summary, **_on_channel(frame)}


def _as_draft_7(schema: Schema) -> Schema:
    """AsyncAPI's JSON Schema is older than OpenAPI's: `$ref` stands alone."""
    schema.pop("discriminator", None)  # which means something else here
    if "$ref" in schema and len(schema) > 1:
        schema["allOf"] = [{"$ref": schema.pop("$ref")}]
    return schema
