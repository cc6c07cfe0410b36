"""HTTP requests, sent again until they are answered."""

import re
import uuid
from base64 import b64encode
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from urllib.parse import quote, unquote_to_bytes, urlsplit

import httpx2

from gamenight_protocol.client.answers import encoding_of, read_message, read_refusal
from gamenight_protocol.client.backoff import PASSING, Backoff
from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.errors import ApiError, BadToken, NotFound, Unavailable, Unreachable

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    token: str | None = field(default=None, repr=False)
    body: object = None
    query: Mapping[str, str | float | None] = field(default_factory=dict)
    wait: float = 0  # how long the server may hold its answer back
    keyed: bool = False  # a repeat is recognised only by its Idempotency-Key
    idempotency_key: str | None = field(default=None, repr=False)  # if not a new one
    once: bool = False  # a repeat would be carried out twice
    if_done: type[ApiError] | None = None  # how a repeat is refused if the first try got through


class AlreadyDone(Exception):
    """A try whose answer was lost seems to have been carried out."""


class Rest:
    def __init__(self, url: str, timeout: float, patience: float) -> None:
        self.url, self.login = _read_url(url)
        self.timeout = timeout
        self.patience = patience
        self.key: str | None = None  # a player's
        self.http = httpx2.AsyncClient(
            headers={"Accept": Encoding.MSGPACK.value, "Content-Type": Encoding.MSGPACK.value}
            | self.login,
            limits=httpx2.Limits(max_connections=None),  # each long poll holds one
        )

    async def fetch(self, request: Request, shape: type[T]) -> T:
        response = await self.send(request)
        return read_message(response.content, encoding_of(response.headers), shape)

    async def pages(self, request: Request, shape: type[Any], items: str) -> AsyncIterator[Any]:
        """The `items` of every page of a list, each page fetched when it is needed."""
        cursor = None
        while True:
            query = {**request.query, "cursor": cursor}
            page = await self.fetch(replace(request, query=query), shape)
            for item in getattr(page, items):
                yield item
            if (cursor := page.cursor) is None:
                return

    async def lines(self, request: Request) -> AsyncGenerator[bytes, None]:
        """One try at an answer that is read as it comes."""
        async with self._answer(request, self._headers(request)) as response:
            rest = b""
            async for part in response.aiter_bytes():  # `aiter_lines` also splits at U+2028
                *lines, rest = (rest + part).split(b"\n")
                for line in lines:
                    yield line
            if rest:
                raise Unreachable(f"the answer from {self.url} ends in the middle of a line")

    async def send(self, request: Request) -> httpx2.Response:
        headers = self._headers(request)
        backoff = Backoff(0 if request.once else self.patience)
        unsure = False
        while True:
            try:
                async with self._answer(request, headers) as response:
                    await response.aread()
                return response
            except PASSING as error:
                unsure = unsure or _may_have_arrived(error)
                await backoff.wait(error)
            except ApiError as error:
                if unsure and type(error) is request.if_done:
                    raise AlreadyDone from error
                raise

    def own_key(self) -> str:
        if self.key is None:
            raise BadToken("this needs a player's key: give the client one, or sign up")
        return self.key

    def _headers(self, request: Request) -> dict[str, str]:
        headers = {}
        if request.keyed:
            headers["Idempotency-Key"] = request.idempotency_key or str(uuid.uuid4())
        if request.token is not None and self.login:
            headers["X-Gamenight-Token"] = request.token
        elif request.token is not None:
            headers["Authorization"] = f"Bearer {request.token}"
        return headers

    @asynccontextmanager
    async def _answer(
        self, request: Request, headers: Mapping[str, str]
    ) -> AsyncIterator[httpx2.Response]:
        try:
            async with self.http.stream(
                request.method,
                self.url + request.path,
                params={name: value for name, value in request.query.items() if value is not None},
                content=None if request.body is None else encode(request.body, Encoding.MSGPACK),
                headers=headers,
                timeout=httpx2.Timeout(self.timeout, read=self.timeout + request.wait),
            ) as response:
                if not response.is_success:
                    body = await response.aread()
                    raise read_refusal(response.status_code, response.headers, body)
                yield response
        except httpx2.RequestError as error:
            raise no_answer(self.url, error) from error


def segment(text: str) -> str:
    """A name or an id as one step of a path. Dots alone would lead to another route."""
    if text.strip() in ("", ".", ".."):
        raise NotFound(f"nothing is called {text!r}")
    return quote(text.strip(), safe="")


def no_answer(url: str, cause: Exception) -> Unreachable:
    return Unreachable(f"no answer from {url}: {str(cause) or type(cause).__name__}")


def without_login(url: str) -> str:
    return re.sub(r"(?<=://).*@", "", url)


def read_token(token: str) -> str:
    """A token as it is read from a file, or pasted."""
    token = token.strip()
    if not (token and token.isascii() and token.isprintable()):
        raise BadToken("a token or a key is one line of ASCII")
    return token


def _may_have_arrived(error: ApiError) -> bool:
    never_sent = isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout)
    return isinstance(error, Unavailable) and not never_sent


def _read_url(url: str) -> tuple[str, dict[str, str]]:
    """The address, which errors may show, and the header for a proxy's password in it."""
    text = url.strip()
    parts = urlsplit(text if "://" in text else f"http://{text}")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        shown = without_login(url)
        raise ValueError(f"a server's address looks like http://127.0.0.1:8000, not {shown!r}")
    user, _, host = parts.netloc.rpartition("@")
    pair = unquote_to_bytes(user if ":" in user else f"{user}:")
    login = {"Authorization": f"Basic {b64encode(pair).decode()}"} if user else {}
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}", login
