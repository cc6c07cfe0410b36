"""One try at a WebSocket, whose failures are raised as the API's errors."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from msgspec import Struct
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from gamenight_protocol.client.answers import read_message, read_refusal
from gamenight_protocol.client.rest import Rest, no_answer
from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.requests import Hello


class Frame(Struct):
    type: str


def type_of(frame: bytes) -> str:
    return read_message(frame, Encoding.MSGPACK, Frame).type


@asynccontextmanager
async def dial(rest: Rest, path: str, hello: Hello) -> AsyncIterator[ClientConnection]:
    try:
        async with connect(
            f"ws{rest.url.removeprefix('http')}{path}/ws",
            additional_headers=rest.login,
            compression=None,
            max_size=None,
            open_timeout=rest.timeout,
            ping_timeout=rest.timeout,
            close_timeout=1,
        ) as socket:
            await socket.send(encode(hello, Encoding.MSGPACK))
            yield socket
    except InvalidStatus as error:
        response = error.response
        headers = {name.lower(): value for name, value in response.headers.raw_items()}
        raise read_refusal(response.status_code, headers, bytes(response.body)) from None
    except (OSError, WebSocketException) as error:
        raise no_answer(rest.url, error) from error
