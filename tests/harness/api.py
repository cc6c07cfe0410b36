"""The API with nothing in between: no retries, and messages as plain values."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

import httpx2
import msgpack
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.harness.waiting import PATIENCE


class Refusal(Exception):
    def __init__(self, error, response=None):
        super().__init__(error)
        self.error = error
        self.response = response


@contextmanager
def refused(code, **fields):
    """Expect an error with this code, and these other fields."""
    with pytest.raises(Refusal) as caught:
        yield caught
    assert {"code": code, **fields}.items() <= caught.value.error.items()


class Api(ExitStack):
    """One node. Leaving it closes all that was opened through it."""

    def __init__(self, url, **client):
        super().__init__()
        self.url = url
        self.threads = self.enter_context(ThreadPoolExecutor(32))
        http = httpx2.Client(base_url=url, timeout=2 * PATIENCE, trust_env=False, **client)
        self.http = self.enter_context(http)

    def call(self, method, path, **request):
        response = self.http.request(method, path, **request)
        body = response.json() if response.content else None
        if response.is_error:
            raise Refusal(body, response)
        return body

    def pages(self, path, field, **query):
        """All of a list that comes with a cursor."""
        page = self.call("GET", path, params=query)
        rest = (
            self.pages(path, field, **query | {"cursor": page["cursor"]}) if page["cursor"] else []
        )
        return page[field] + rest

    def create(self, game="heckmeck", seats=("open", "bot"), **fields):
        """Ada takes the first open seat, if there is one, and bots don't dawdle."""
        name = {"name": "Ada"} if "open" in seats else {}
        body = {"game": game, "seats": seats, "bot_delay_ms": 0, **name, **fields}
        return self.guest(self.call("POST", "/v1/matches", json=body))

    def table(self, game="heckmeck", size=2, **fields):
        """A match in play, with a player in every seat."""
        host = self.create(game, ["open"] * size, **fields)
        return [host, *(host.invite(seat=seat) for seat in range(1, size))]

    def guest(self, ticket):
        return Guest(self, ticket["match"], ticket["seat"], ticket["token"])

    def metric(self, name, **labels):
        """The sum of the samples with this name and these labels."""
        return sum(
            sample.value
            for family in text_string_to_metric_families(self.http.get("/metrics").text)
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        )


@dataclass(frozen=True)
class Guest:
    """Somebody's way into a match, through one node. Without a token, a spectator's."""

    api: Api
    match: str
    seat: int | None = None
    token: str | None = None

    @property
    def spectator(self):
        return Guest(self.api, self.match)

    def via(self, api):
        return replace(self, api=api)

    def call(self, method, route="", headers=None, **request):
        token = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        path = f"/v1/matches/{self.match}{route}"
        return self.api.call(method, path, headers=token | (headers or {}), **request)

    def get(self, route="", **query):
        return self.call("GET", route, params=query)

    def post(self, route, **body):
        return self.call("POST", route, json=body)

    def invite(self, name="Grace", **fields):
        return self.api.guest(self.spectator.post("/join", name=name, **fields))

    def move(self, decision, move, **query):
        return self.call("POST", "/moves", json={"decision": decision, "move": move}, params=query)

    def answer(self, state=None, **query):
        """Make any legal move."""
        state = state or self.get()
        return self.move(state["prompt"]["decision"], any_move(state), **query)

    def play_out(self):
        """Play this seat over REST until the match is finished."""
        state = self.get(until="prompt")
        while not state["result"]:
            asked = state["prompt"]
            state = self.answer(state, until="prompt") if asked else self.get(until="prompt")
        return state

    def history(self):
        """Every event so far, through all its pages."""
        state = self.get(after=0)
        events = state["events"]
        while state.get("more"):
            state = self.get(after=events[-1]["version"], mark=state["mark"])
            events += state["events"]
        return events

    def dial(self, binary=True, **options):
        """A socket that hasn't said hello."""
        url = f"ws{self.api.url.removeprefix('http')}/v1/matches/{self.match}/ws"
        options = {"max_queue": None, "max_size": None, "close_timeout": 1} | options
        return Socket(self.api.enter_context(connect(url, proxy=None, **options)), binary)

    def connect(self, binary=True, **hello):
        """A socket that has had its first state. By default it asks for the whole history."""
        socket = self.dial(binary)
        socket.send(type="hello", token=self.token, **{"after": 0} | hello)
        socket.next_state()
        return socket


class Socket:
    def __init__(self, wire, binary):
        self.wire = wire
        self.binary = binary
        self.states = []

    @property
    def state(self):
        return self.states[-1]

    @property
    def events(self):
        return [event for state in self.states for event in state["events"]]

    def send(self, **frame):
        self.wire.send(msgpack.packb(frame) if self.binary else json.dumps(frame))

    def read(self):
        frame = self.wire.recv(PATIENCE)
        message = msgpack.unpackb(frame) if isinstance(frame, bytes) else json.loads(frame)
        if message["type"] == "state":
            self.states.append(message)
        return message

    def next_state(self):
        message = self.read()
        if message["type"] != "state":
            raise Refusal(message)
        return message

    def until(self, wanted):
        while not wanted(self.state):
            self.next_state()
        return self.state

    def answer(self):
        """Wait for a prompt, make any legal move, and wait for its `ack`."""
        state = self.until(lambda state: state["prompt"])
        decision = state["prompt"]["decision"]
        self.send(type="move", decision=decision, move=any_move(state), mark=state["mark"])
        return self.until(lambda state: state.get("ack") == decision)

    def play_out(self):
        while not self.until(lambda state: state["prompt"] or state["result"])["result"]:
            self.answer()
        return self.state

    def close_code(self):
        """Read on until the socket closes. None means that it was cut, with no close frame."""
        try:
            while True:
                self.read()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code


def any_move(state):
    """A listed move, the same one on every run."""
    prompt = state["prompt"]
    return random.Random(f"{state['seat']}/{prompt['decision']}").choice(prompt["moves"])
