"""Following a match over a msgpack socket, as a spectator does and a player must."""

import socket
import time
from contextlib import ExitStack, suppress
from typing import Any
from weakref import WeakValueDictionary

import msgpack
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from loadtest.crowd.failures import Failure, Refused
from loadtest.crowd.history import History, Message
from loadtest.crowd.visit import Visit

FILL_SECONDS = 15  # that a quick match waits for people


class Table:
    """What this process's users at one match know together, to time a move to the others."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.in_play = False
        self.moves: dict[int, tuple[int, float]] = {}  # by the version it makes: who sent it, when


TABLES: WeakValueDictionary[str, Table] = WeakValueDictionary()


class Watcher:
    frame_name = "move to spectators"

    def __init__(self, visit: Visit, match: str, token: str | None = None) -> None:
        self.visit = visit
        self.match = match
        self.token = token
        self.table = TABLES.setdefault(match, Table(visit.game))
        self.history = History()
        self.state: Message = {}
        self.setup: Message = {}
        self.stalls_at = 0.0
        self._open = ExitStack()

    def follow(self) -> None:
        """Stay until the match is finished."""
        try:
            self.dial("connect")
            while not self.is_done():
                self.step()
        finally:
            self._open.close()

    def is_done(self) -> bool:
        return bool(self.state["status"] == "finished")

    def step(self) -> None:
        self.listen()

    def dial(self, name: str) -> None:
        """Connect, and read until nothing is missing."""
        began, stall = time.monotonic(), self.visit.options.stall
        url = f"ws{self.visit.host.removeprefix('http')}/v1/matches/{self.match}/ws"
        try:
            self._wire = self._open.enter_context(
                connect(
                    url,
                    proxy=None,
                    compression=None,
                    ping_interval=None,
                    max_size=None,
                    open_timeout=stall,
                    close_timeout=1,
                )
            )
        except (OSError, WebSocketException) as error:
            raise Failure("no answer", f"{name}: {type(error).__name__}") from None
        self.send(
            type="hello", token=self.token, after=self.history.version, mark=self.history.mark
        )
        self.stalls_at = began + stall
        while (state := self._receive(self.stalls_at)) is not None:
            if state["type"] == "error":
                raise Refused("hello", state["code"])
            self._take(state)
            if not state.get("more"):
                self._expect_progress()
                self.visit.report_since(name, began)
                return

    def cut(self) -> None:
        """Lose the connection with no goodbye."""
        with suppress(OSError):
            self._wire.socket.shutdown(socket.SHUT_RDWR)
        self._open.close()

    def send(self, **frame: Any) -> None:
        with suppress(ConnectionClosed):  # the next read says why
            self._wire.send(msgpack.packb(frame))

    def listen(self, until: float = float("inf")) -> None:
        """Handle one frame, unless `until` comes first."""
        message = self._receive(until)
        if message is None:
            return
        if message["type"] == "error":
            self.refused(message)
        elif message["type"] == "state":
            before = self.state
            self._take(message)
            self.told(before, message)

    def refused(self, error: Message) -> None:
        raise Refused("frame", error["code"])

    def told(self, before: Message, state: Message) -> None:
        for version in range(before["version"] + 1, state["version"] + 1):
            if (move := self.table.moves.get(version)) and move[0] != state["seat"]:
                self.visit.report_since(self.frame_name, move[1])

    def _receive(self, until: float) -> Message | None:
        try:
            frame = self._wire.recv(max(0, min(until, self.stalls_at) - time.monotonic()))
        except TimeoutError:
            if until < self.stalls_at:
                return None
            raise Failure("stalled match", "no new version came in time") from None
        except ConnectionClosed as closed:
            raise Failure("closed socket", f"code {closed.rcvd and closed.rcvd.code}") from None
        message: Message = msgpack.unpackb(frame)  # type: ignore[arg-type]
        return message

    def _take(self, state: Message) -> None:
        self.state, self.setup = state, state.get("setup", self.setup)
        self.table.in_play = state["status"] == "playing"
        if self.history.take(state):
            self._expect_progress()

    def _expect_progress(self) -> None:
        options = self.visit.options
        wait = self.setup["bot_delay_ms"] / 1000 if self.table.in_play else FILL_SECONDS
        self.stalls_at = time.monotonic() + options.stall + options.think[1] + wait
