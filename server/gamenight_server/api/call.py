"""One HTTP request, read with care."""

import asyncio
import ipaddress
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct
from starlette.requests import ClientDisconnect, HTTPConnection, Request

from gamenight_protocol.codec import Encoding, decode
from gamenight_protocol.errors import BadToken, InvalidRequest, Malformed, TooLarge
from gamenight_protocol.reading import read, read_query
from gamenight_server.api.answers import encoding_in
from gamenight_server.api.limits import Limiter
from gamenight_server.match import access
from gamenight_server.match.model import Digest, Match
from gamenight_server.node import Node
from gamenight_server.play.credentials import Credentials
from gamenight_server.store import keys

StructT = TypeVar("StructT", bound=Struct)

IDEMPOTENCY_KEY = "Idempotency-Key"
KEY_LENGTHS = range(32, 129)


class Call:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.node: Node = request.app.state.node
        self.limiter: Limiter = request.app.state.limiter

    @property
    def address(self) -> str:
        return address_of(self.request)

    @property
    def match_id(self) -> str:
        return keys.read_id(self.request.path_params["match"])

    @property
    def secret(self) -> str | None:
        """The token as it was sent."""
        header = self.request.headers.get("authorization")
        if header is None:
            return None
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not token:
            raise BadToken("the Authorization header must be `Bearer` and then the token")
        return token.strip()

    @property
    def token(self) -> Digest | None:
        secret = self.secret
        return None if secret is None else access.digest(secret)

    async def match(self) -> Match:
        return (await self.node.matches.read(self.match_id)).match

    def credentials(self, route: str, body: Struct) -> Credentials:
        key = self.request.headers.get(IDEMPOTENCY_KEY)
        if key is not None and len(key) not in KEY_LENGTHS:
            raise InvalidRequest(
                f"{IDEMPOTENCY_KEY} is a secret, so it must have {KEY_LENGTHS[0]} to "
                f"{KEY_LENGTHS[-1]} characters, not {len(key)}: a random UUID will do",
                field=IDEMPOTENCY_KEY,
            )
        return Credentials(key, route, body)

    def query(self, shape: type[StructT]) -> StructT:
        return read_query(self.request.query_params.multi_items(), shape)

    async def body(self, shape: type[StructT]) -> StructT:
        data = await self._bytes()
        encoding = encoding_in(self.request.headers.get("content-type"))
        empty = not (data.strip() if encoding is Encoding.JSON else data)
        value = {} if empty else decode(data, encoding)
        return read(value, shape, max_depth=self.node.settings.limits.nesting)

    async def _bytes(self) -> bytes:
        limits, data = self.node.settings.limits, b""
        promised = int(self.request.headers.get("content-length", 0))
        try:
            if promised <= limits.body_bytes:
                async with asyncio.timeout(limits.request_seconds):
                    async for chunk in self.request.stream():
                        data += chunk
                        if len(data) > limits.body_bytes:
                            break
        except TimeoutError:
            raise Malformed(f"the body took over {limits.request_seconds:g} s to arrive") from None
        except ClientDisconnect:
            raise Malformed("the body was cut short") from None
        if max(promised, len(data)) > limits.body_bytes:
            raise TooLarge(f"a body may have at most {limits.body_bytes} bytes")
        return data

    async def hung_up(self) -> None:
        """Wait until the client has gone."""
        while (await self.request.receive())["type"] != "http.disconnect":
            pass


def address_of(connection: HTTPConnection) -> str:
    """What limits are counted by. uvicorn has put in what a trusted proxy forwarded."""
    return _network(connection.client.host) if connection.client else ""


@lru_cache(maxsize=4096)
def _network(host: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
