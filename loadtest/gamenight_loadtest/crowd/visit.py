"""One user's dealings with the server: its REST calls, and what it reports."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any
from urllib.parse import urlencode, urlsplit

import msgpack
from gevent.pool import Group
from geventhttpclient import HTTPClient
from locust.event import EventHook

from gamenight_loadtest.crowd.failures import Failure, Refused
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.ledger import Ledger, Wait
from gamenight_loadtest.crowd.target import Target, tls_context
from gamenight_loadtest.judging import names
from gamenight_loadtest.options import Options

MSGPACK = "application/msgpack"
LONGEST_POLL = 20  # seconds, which is also the server's time for a piece of advice
CONNECTIONS = 4  # one for each friend at a table


@dataclass(frozen=True)
class Setting:
    """What all the users of one process share, for one run."""

    target: Target
    options: Options
    ledger: Ledger
    requests: EventHook  # locust's, which the ledger listens to
    cleaners: Group = field(default_factory=Group)  # of users who have stopped


class Visit:
    def __init__(self, setting: Setting) -> None:
        self.target, self.options, self.ledger = setting.target, setting.options, setting.ledger
        self.game = "-"  # locust's "type" column
        self._requests = setting.requests
        self._prefix = urlsplit(self.target.url).path
        self._clients: dict[bool, HTTPClient] = {}  # by whether its answers may take their time

    def hang_up(self) -> None:
        """The next request has a new connection."""
        while self._clients:
            self._clients.popitem()[1].close()

    def report(self, name: str, seconds: float, failure: Failure | None = None) -> None:
        if not self.ledger.is_closed:
            self._requests.fire(  # type: ignore[no-untyped-call]
                request_type=self.game,
                name=name,
                response_time=seconds * 1000,
                response_length=0,
                exception=failure,
            )

    def begin(self, name: str, after: float = 0) -> Wait:
        """Until it is ended or dropped, a wait counts with its age, and the run can't pass."""
        wait = Wait(self.game, name, time.monotonic() + after)
        self.ledger.waits.add(wait)
        return wait

    def end(self, wait: Wait, seconds: float | None = None) -> None:
        """Report it, even if it came to nothing: it has taken at least this long."""
        self.drop(wait)
        seconds = wait.age if seconds is None else seconds
        if seconds >= 0:
            self.report(wait.name, seconds)

    def drop(self, wait: Wait) -> None:
        self.ledger.waits.discard(wait)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        wait = self.begin(name)
        try:
            yield
        finally:
            self.end(wait)

    def call(self, name: str, path: str, body: Message | None = None, **details: Any) -> Any:
        """As `ask`, and reports how long it took."""
        with self.timing(name):
            return self.ask(name, path, body, **details)

    def ask(
        self,
        name: str,
        path: str,
        body: Message | None = None,
        *,
        token: str = "",
        repeat_key: str = "",
        method: str = "",
        patient: bool = False,
        root: str = "/v1",
        **query: Any,
    ) -> Any:
        """By default a POST if there is a body, or else a GET."""
        own = {"X-Gamenight-Token": token, "Idempotency-Key": repeat_key}
        headers = {"Accept": MSGPACK, "Content-Type": MSGPACK, **self.target.headers}
        headers |= {header: value for header, value in own.items() if value}
        given = urlencode({key: value for key, value in query.items() if value is not None})
        target = f"{self._prefix}{root}{path}?{given}".rstrip("?")
        usual, content = ("GET", b"") if body is None else ("POST", msgpack.packb(body))
        try:
            with self._client(patient).request(method or usual, target, content, headers) as reply:
                status, content = reply.status_code, reply.read()
                readable = reply.get("content-type") == MSGPACK
        except (OSError, HTTPException) as error:
            raise Failure(names.NO_ANSWER, f"{name}: {type(error).__name__}") from None
        if status == 204:
            return None
        if not readable:
            raise Refused(name, "rate_limited" if status == 429 else f"HTTP {status}")
        answer = msgpack.unpackb(content)
        if status >= 400:
            raise Refused(name, answer["code"])
        return answer

    def _client(self, patient: bool) -> HTTPClient:
        if patient not in self._clients:
            self._clients[patient] = HTTPClient.from_url(
                self.target.url,
                concurrency=CONNECTIONS,
                ssl_context_factory=lambda **_: tls_context(),
                connection_timeout=self.options.stall,
                network_timeout=self.options.stall + LONGEST_POLL * patient,
            )
        return self._clients[patient]
