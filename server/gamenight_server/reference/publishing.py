"""The documents and the reference as they are served."""

import json

from gamenight_server.reference.asyncapi import asyncapi
from gamenight_server.reference.contents import Contents
from gamenight_server.reference.openapi import openapi
from gamenight_server.reference.page import content_policy, render

Published = dict[str, tuple[bytes, dict[str, str]]]  # by path: a body, and its headers

HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


def publish(with_admin: bool) -> Published:
    contents = Contents.gather()
    rest, socket = openapi(contents, with_admin), asyncapi(contents)
    as_json = HEADERS | {"Content-Type": "application/json"}
    as_html = HEADERS | {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": content_policy(),
    }
    return {
        "/openapi.json": (json.dumps(rest, indent=1).encode(), as_json),
        "/asyncapi.json": (json.dumps(socket, indent=1).encode(), as_json),
        "/docs": (render(rest, socket, contents).encode(), as_html),
    }
