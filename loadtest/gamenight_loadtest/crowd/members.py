"""Being a signed-in player: an account for as long as the user runs, and following `/v1/me`."""

import secrets
import time
import uuid
from collections.abc import Callable
from contextlib import closing, suppress

from gamenight_loadtest.crowd.failures import Failure, Refused
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.playing import Player
from gamenight_loadtest.crowd.visit import Visit
from gamenight_loadtest.crowd.wire import Wire
from gamenight_loadtest.judging import names

LOOK_SECONDS = 0.5  # between looks at whether the match is over


class Account:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._body = {"name": f"Load test {secrets.token_hex(6)}"}
        self._repeat_key = str(uuid.uuid4())  # with which a lost answer can be had again
        self._key = ""
        self._may_exist = False

    def key(self) -> str:
        if not self._key:
            self._note(may_exist=True)
            with self._visit.timing(names.SIGN_UP):
                self._key = self._sign_up()
        return self._key

    def delete(self) -> None:
        with suppress(Failure):
            if self._may_exist:
                self._visit.ask(
                    "delete", "/me", token=self._key or self._sign_up(), method="DELETE"
                )
                self._note(may_exist=False)

    def _sign_up(self) -> str:
        try:
            answer = self._visit.ask(
                names.SIGN_UP, "/players", self._body, repeat_key=self._repeat_key
            )
        except Refused as refusal:
            self._note(may_exist=refusal.kind == names.UNAVAILABLE)
            raise
        key: str = answer["key"]
        return key

    def _note(self, may_exist: bool) -> None:
        self._visit.ledger.things_held += may_exist - self._may_exist
        self._may_exist = may_exist


class Follower:
    """Follows `/v1/me` beside a player, and must be told of their match and then of its end."""

    def __init__(self, visit: Visit, key: str, player: Player) -> None:
        self.match = player.match
        self._visit = visit
        self._key = key
        self._player = player
        self._listed: bool | None = None

    def follow(self) -> None:
        visit, player = self._visit, self._player
        with visit.timing("connect to /v1/me"):
            wire = Wire(visit.target, "/me/ws", visit.options.stall)
        with closing(wire):
            wire.send(type="hello", token=self._key)
            self._until("match in /v1/me", wire, lambda: self._listed or player.has_finished)
            while not player.has_finished:
                self._read(wire, time.monotonic() + LOOK_SECONDS)
            self._until("match out of /v1/me", wire, lambda: self._listed is False)

    def _until(self, name: str, wire: Wire, condition: Callable[[], bool]) -> None:
        stalls_at = time.monotonic() + self._visit.options.stall
        with self._visit.timing(name):
            while not condition():
                if time.monotonic() >= stalls_at:
                    raise Failure(names.NO_ANSWER, f"{name}: no such news came in time")
                self._read(wire, min(stalls_at, time.monotonic() + LOOK_SECONDS))

    def _read(self, wire: Wire, until: float) -> None:
        message: Message | None = wire.receive(until)
        if message and message["type"] == "error":
            raise Refused("/v1/me", message["code"])
        if message and message["type"] == "me":
            self._listed = any(each["match"] == self.match for each in message["matches"])
