"""HTTP requests, sent again until they are answered."""

import re
import uuid
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import unquote_to_bytes, urlsplit

import httpx2

from gamenight_protocol.client.answers import encoding_of, read_message, read_refusal
from gamenight_protocol.client.backoff import PASSING, Backoff
from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.errors import ApiError, BadToken, Unavailable, Unreachable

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
    once: bool = False  # a repeat would be carried out twice
    if_done: type[ApiError] | None = None  # how a repeat is refused if the first try got through


class AlreadyDone(Exception):
    """A try whose answer was lost seems to have been carried out."""


class Rest:
    def __init__(self, url: str, timeout: float, patience: float) -> None:
        self.url, self.login = _read_url(url)
        self.timeout = timeout
        self.patience = patience
        self.http = httpx2.AsyncClient(
            headers={"Accept": Encoding.MSGPACK.value, "Content-Type": Encoding.MSGPACK.value}
            | self.login,
            limits=httpx2.Limits(max_connections=None),  # each long poll holds one
        )

    async def fetch(self, request: Request, shape: type[T]) -> T:
        response = await self.send(request)
        return read_message(response.content, encoding_of(response.headers), shape)

    async def send(self, request: Request) -> httpx2.Response:
        headers = {"Idempotency-Key": str(uuid.uuid4())} if request.keyed else {}
        if request.token is not None and self.login:
            headers["X-Gamenight-Token"] = request.token
        elif request.token is not None:
            headers["Authorization"] = f"Bearer {request.token}"
        backoff = Backoff(0 if request.once else self.patience)
        unsure = False
        while True:
            try:
                return await self._try(request, headers)
            except PASSING as error:
                unsure = unsure or _may_have_arrived(error)
                await backoff.wait(error)
            except ApiError as error:
                if unsure and type(error) is request.if_done:
                    raise AlreadyDone from error
                raise

    async def _try(self, request: Request, headers: Mapping[str, str]) -> httpx2.Response:
        try:
            response = await self.http.request(
                request.method,
                self.url + request.path,
                params={name: value for name, value in request.query.items() if value is not None},
                content=None if request.body is None else encode(request.body, Encoding.MSGPACK),
                headers=headers,
                timeout=httpx2.Timeout(self.timeout, read=self.timeout + request.wait),
            )
        except httpx2.RequestError as error:
            raise no_answer(self.url, error) from error
        if not response.is_success:
            raise read_refusal(response.status_code, response.headers, response.content)
        return response


def no_answer(url: str, cause: Exception) -> Unreachable:
    return Unreachable(f"no answer from {url}: {str(cause) or type(cause).__name__}")


def without_login(url: str) -> str:
    return re.sub(r"(?<=://).*@", "", url)


def read_token(token: str) -> str:
    """A token as it is read from a file, or pasted."""
    token = token.strip()
    if not (token and token.isascii() and token.isprintable()):
        raise BadToken("a token is a ticket's `token`: one line of ASCII")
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
