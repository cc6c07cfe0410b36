"""Messages and refusals as HTTP responses, in the encoding that the client asked for."""

import math

from starlette.types import Receive, Scope, Send

from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.errors import ApiError, BadToken
from gamenight_server import metrics
from gamenight_server.api.preferences import encoding_for

HEADERS = ((b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff"))
TYPES = {encoding: (b"content-type", encoding.value.encode()) for encoding in Encoding}


class Answer:
    """A response, as an ASGI app."""

    def __init__(self, scope: Scope, message: object, status: int = 200) -> None:
        self.status = status
        self.headers = [*HEADERS]
        self.body = b""
        if message is not None:
            encoding = encoding_for(scope["header"].get(b"accept", b""))
            self.body = encode(message, encoding)
            self.headers += TYPES[encoding], (b"content-length", b"%d" % len(self.body))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})

    async def until_read(self, send: Send) -> None:
        """Send it, and wait until the client has taken nearly all: the last, empty part waits."""
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
        await send({"type": "http.response.body"})


def refuse(scope: Scope, error: ApiError) -> Answer:
    metrics.REFUSALS.labels(error.code).inc()
    answer = Answer(scope, error.as_message(), error.status)
    if error.retry_after is not None:
        answer.headers.append((b"retry-after", b"%d" % math.ceil(error.retry_after)))
    if isinstance(error, BadToken):
        answer.headers.append((b"www-authenticate", b"Bearer"))
    return answer
