"""One user's dealings with the server in one game: its REST calls, and what it reports."""

import time
import uuid
from http.client import HTTPException
from typing import Any
from urllib.parse import urlencode, urlsplit

import msgpack
from geventhttpclient import HTTPClient
from locust.env import Environment

from loadtest.crowd import habits
from loadtest.crowd.failures import Failure, Refused
from loadtest.crowd.history import Message
from loadtest.crowd.options import Options

MSGPACK = "application/msgpack"
LONGEST_POLL = 30  # seconds
CONNECTIONS = 4  # one for each friend at a table


class Visit:
    def __init__(self, environment: Environment, host: str, options: Options) -> None:
        self.host = host.rstrip("/")
        self.options = options
        self.game = "-"  # locust's "type" column
        self.adviser = ""  # the game's bot that composes moves
        self._request_event = environment.events.request
        self._prefix = urlsplit(self.host).path
        self._http = HTTPClient.from_url(
            self.host,
            concurrency=CONNECTIONS,
            connection_timeout=options.stall,
            network_timeout=LONGEST_POLL + options.stall,
        )

    def close(self) -> None:
        self._http.close()

    def report(self, name: str, seconds: float, failure: Failure | None = None) -> None:
        self._request_event.fire(
            request_type=self.game,
            name=name,
            response_time=seconds * 1000,
            response_length=0,
            exception=failure,
        )

    def report_since(self, name: str, began: float) -> None:
        self.report(name, time.monotonic() - began)

    def call(
        self, name: str, path: str, body: Message | None = None, token: str = "", **query: Any
    ) -> Any:
        """As `ask`, and reports how long it took."""
        began = time.monotonic()
        answer = self.ask(name, path, body, token, **query)
        self.report_since(name, began)
        return answer

    def ask(
        self, name: str, path: str, body: Message | None = None, token: str = "", **query: Any
    ) -> Any:
        """A POST if there is a body, or else a GET."""
        headers = {"Accept": MSGPACK, "Content-Type": MSGPACK}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        elif body is not None:
            headers["Idempotency-Key"] = str(uuid.uuid4())
        given = urlencode({key: value for key, value in query.items() if value is not None})
        target = f"{self._prefix}/v1{path}?{given}".rstrip("?")
        method, content = ("GET", b"") if body is None else ("POST", msgpack.packb(body))
        try:
            with self._http.request(method, target, content, headers) as response:
                status, content = response.status_code, response.read()
                readable = response.get("content-type") == MSGPACK
        except (OSError, HTTPException) as error:
            raise Failure("no answer", f"{name}: {type(error).__name__}") from None
        if status == 204:
            return None
        if not readable:
            raise Refused(name, "rate_limited" if status == 429 else f"HTTP {status}")
        answer = msgpack.unpackb(content)
        if status >= 400:
            raise Refused(name, answer["code"])
        return answer

    def create(self, seats: list[str], **fields: Any) -> Message:
        body = {
            "game": self.game,
            "seats": seats,
            "name": "Ada" if "open" in seats else None,
            "options": self.options.house_rules.get(self.game),
            "bot_delay_ms": round(self.options.bot_delay * 1000),
        }
        ticket: Message = self.call("create", "/matches", body | fields)
        return ticket

    def decide(self, state: Message, setup: Message, token: str) -> Message:
        """The move for a prompt. One that must be composed is left to the server's coach."""
        if not state["prompt"].get("compose"):
            return habits.choose(state)
        if setup["hints"]:
            advice = self.call("hint", f"/matches/{state['match']}/hint", token=token)
        else:
            position = {"view": state["view"], "seat": state["seat"], "options": setup["options"]}
            position["bot"] = self.adviser
            advice = self.call("advice", f"/games/{self.game}/advice", position)
        move: Message = advice["moves"][0]["move"]
        return move


def is_overtaken(prompted: Message, code: str) -> bool:
    """Whether a refusal is fair: a call made out of turn can lose to another seat's."""
    return prompted["turn"] != prompted["seat"] and code in ("stale_decision", "wrong_status")
