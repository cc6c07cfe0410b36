"""Players, through the API with nothing in between."""

import secrets
from dataclasses import dataclass, replace
from urllib.parse import quote

from websockets.sync.client import connect

from tests.harness.api import Api, Guest, Socket
from tests.harness.waiting import eventually


def sign_up(api, name=None, **fields):
    """By default under a name that no other test has."""
    body = {"name": name or f"Player {secrets.token_hex(6)}", **fields}
    answer = api.call("POST", "/v1/players", json=body)
    return Player(api, answer["player"], answer["name"], answer["key"], answer["recovery"])


@dataclass(frozen=True)
class Player:
    """One of a player's devices, through one node."""

    api: Api
    id: str
    name: str
    key: str
    recovery: str

    @property
    def path(self):
        return f"/v1/players/{quote(self.name)}"

    def via(self, api):
        return replace(self, api=api)

    def call(self, method, path, headers=None, **request):
        headers = {"Authorization": f"Bearer {self.key}"} | (headers or {})
        return self.api.call(method, path, headers=headers, **request)

    def get(self, path, **query):
        return self.call("GET", path, params=query)

    def post(self, path, **body):
        return self.call("POST", path, json=body)

    def me(self, **query):
        return self.get("/v1/me", **query)

    def create(self, game="farkle", seats=("open", "bot:easy"), **fields):
        body = {"game": game, "seats": seats, "bot_delay_ms": 0, **fields}
        return self.api.guest(self.post("/v1/matches", **body))

    def challenge(self, other, **fields):
        return self.create(seats=["open", f"player:{other.name}"], **fields)

    def join(self, match, **fields):
        return self.api.guest(self.post(f"/v1/matches/{match}/join", **fields))

    def at(self, match):
        """In a match with the key itself, and no ticket."""
        return Guest(self.api, match, token=self.key)

    def link(self, label="Phone"):
        """The same player on a new device."""
        link = self.api.call("POST", "/v1/links", json={"label": label})
        self.post("/v1/me/devices", code=link["code"])
        collected = self.api.call("POST", "/v1/links/collect", json={"secret": link["secret"]})
        return replace(self, key=collected["signed_in"]["key"])

    def history(self, count, **query):
        """Their past matches, once the archive has that many."""
        path, query = f"{self.path}/matches", {"limit": 100} | query
        return eventually(
            lambda: (past := self.get(path, **query)["matches"])[count - 1 :] and past
        )

    def ratings(self):
        ratings = self.get(self.path)["ratings"]
        return {(each["game"], each["seats"]): each for each in ratings}

    def follow(self):
        url = f"ws{self.api.url.removeprefix('http')}/v1/me/ws"
        follower = Follower(self.api.enter_context(connect(url, proxy=None, close_timeout=1)), True)
        follower.send(type="hello", token=self.key)
        return follower


class Follower(Socket):
    def until(self, wanted=bool):
        while not wanted(me := self.read()):
            assert me["type"] == "me", me
        return me
