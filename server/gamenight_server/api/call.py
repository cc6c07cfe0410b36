"""One HTTP request, read with care."""

import asyncio
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import parse_qsl

from msgspec import Struct
from starlette.types import Receive, Scope

from gamenight_protocol.accounts import KEY_PREFIX, PLAYERS_PREFIXES
from gamenight_protocol.admin import LOAD_TEST_HEADER
from gamenight_protocol.codec import Encoding, decode
from gamenight_protocol.errors import BadToken, InvalidRequest, Malformed, TooLarge
from gamenight_protocol.reading import read, read_query
from gamenight_server.api.limits import Limiter
from gamenight_server.api.preferences import encoding_for
from gamenight_server.match import access
from gamenight_server.match.model import Digest, Match
from gamenight_server.node import Node
from gamenight_server.play.credentials import Credentials
from gamenight_server.store import keys

if TYPE_CHECKING:
    from gamenight_server.players.keyring import Badge

StructT = TypeVar("StructT", bound=Struct)

IDEMPOTENCY_KEY = "Idempotency-Key"
KEY_LENGTHS = range(32, 129)
TOKEN_HEADER = "X-Gamenight-Token"  # for a server behind a proxy that has `Authorization`
LOAD_TEST = LOAD_TEST_HEADER.lower().encode()


class Call:
    def __init__(self, node: Node, limiter: Limiter, scope: Scope, receive: Receive) -> None:
        self.node = node
        self.limiter = limiter
        self.address: str = scope["address"]
        self.path: dict[str, str] = scope["path_params"]
        self._headers: dict[bytes, bytes] = scope["header"]
        self._query: bytes = scope["query_string"]
        self._receive = receive
        self.token: Digest | None = None  # these two are set by `identify`
        self.badge: Badge | None = None
        self.waited = 0.0  # seconds for which it has asked to be kept waiting

    def header(self, name: str) -> str:
        return self._headers.get(name.lower().encode(), b"").decode("latin-1").strip()

    @property
    def encoding(self) -> Encoding:
        """Of the answer."""
        return encoding_for(self._headers.get(b"accept", b""))

    @property
    def match_id(self) -> str:
        return keys.read_id(self.path["match"])

    @property
    def secret(self) -> str | None:
        """The token as it was sent. An `Authorization` of any other scheme is a proxy's."""
        if secret := self.header(TOKEN_HEADER):
            return secret
        scheme, space, token = self.header("Authorization").partition(" ")
        if not space and b"authorization" in self._headers:
            raise BadToken("the Authorization header must be `Bearer` and then the token")
        return token.strip() if scheme.lower() == "bearer" else None

    async def identify(self) -> None:
        """Find out whom the token or the key stands for."""
        secret = self.secret
        if secret is None:
            return
        if not secret.startswith(PLAYERS_PREFIXES):
            self.token = access.digest(secret)
            return
        match_id = self.match_id if "match" in self.path else None
        self.badge = await self.node.club.keyring.check(secret, match_id)
        self.token = self.badge.digest

    async def sign_in(self, needed: bool) -> None:
        """Find out whose key it is. Where a guest may come too, a seat's token is passed over."""
        sent = self.header(TOKEN_HEADER) + self.header("Authorization")
        if not needed and KEY_PREFIX not in sent:
            return
        keyring, secret = self.node.club.keyring, self.secret
        if secret is None:
            raise BadToken("this needs a player's key, as `Authorization: Bearer KEY`")
        self.badge = await keyring.check(secret, None)
        self.token = self.badge.digest

    @property
    def player(self) -> "Badge":
        """For an operation that needs a key."""
        assert self.badge is not None
        return self.badge

    async def match(self) -> Match:
        return (await self.node.matches.read(self.match_id)).match

    def credentials(self, route: str, body: Struct) -> Credentials:
        is_sent = IDEMPOTENCY_KEY.lower().encode() in self._headers
        key = self.header(IDEMPOTENCY_KEY) if is_sent else None
        if key is not None and len(key) not in KEY_LENGTHS:
            raise InvalidRequest(
                f"{IDEMPOTENCY_KEY} is a secret, so it must have {KEY_LENGTHS[0]} to "
                f"{KEY_LENGTHS[-1]} characters, not {len(key)}: a random UUID will do",
                field=IDEMPOTENCY_KEY,
            )
        return Credentials(key, route, body, self.address, self.badge, LOAD_TEST in self._headers)

    def query(self, shape: type[StructT]) -> StructT:
        if not self._query:
            return shape()
        return read_query(parse_qsl(self._query.decode("latin-1")), shape)

    async def body(self, shape: type[StructT]) -> StructT:
        data = await self._bytes()
        binary = b"msgpack" in self._headers.get(b"content-type", b"").lower()
        empty = not (data if binary else data.strip())
        value = {} if empty else decode(data, Encoding.MSGPACK if binary else Encoding.JSON)
        return read(value, shape, max_depth=self.node.settings.limits.nesting)

    async def _bytes(self) -> bytes:
        limits, data = self.node.settings.limits, b""
        size, more = int(self._headers.get(b"content-length", 0)), True
        try:
            async with asyncio.timeout(limits.request_seconds):
                while more and size <= limits.body_bytes:
                    part = await self._receive()
                    if part["type"] != "http.request":
                        raise Malformed("the body was cut short")
                    data += part["body"]
                    size, more = len(data), part["more_body"]
        except TimeoutError:
            raise Malformed(f"the body took over {limits.request_seconds:g} s to arrive") from None
        if size > limits.body_bytes:
            raise TooLarge(f"a body may have at most {limits.body_bytes} bytes")
        return data

    async def hung_up(self) -> None:
        """Wait until the client has gone."""
        while (await self._receive())["type"] != "http.disconnect":
            pass
