"""Following a match over a socket, as a spectator does and a player must."""

import math
import time
from weakref import WeakValueDictionary

from gamenight_loadtest.crowd.failures import Failure, Refused
from gamenight_loadtest.crowd.history import History, Message
from gamenight_loadtest.crowd.ledger import Wait
from gamenight_loadtest.crowd.visit import Visit
from gamenight_loadtest.crowd.wire import Wire
from gamenight_loadtest.judging import names
from gamenight_loadtest.options import FILL_SECONDS


class Table:
    """This process's users at one match, so that a move can be timed to the others."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.in_play = False
        self.watchers: set[Watcher] = set()


TABLES: WeakValueDictionary[str, Table] = WeakValueDictionary()


class Watcher:
    frame_name = names.TO_SPECTATORS

    def __init__(self, visit: Visit, match: str, token: str | None = None) -> None:
        self.visit = visit
        self.match = match
        self.token = token
        self.table = TABLES.setdefault(match, Table(visit.game))
        self.history = History()
        self.state: Message = {}
        self.setup: Message = {}
        self.stalls_at = 0.0
        self._expected: dict[int, Wait] = {}  # the others' moves, by the version that each makes

    def follow(self) -> None:
        """Stay until the match is finished."""
        try:
            self.dial("connect")
            self.table.watchers.add(self)
            while not self.is_done():
                self.step()
        finally:
            self.leave()

    @property
    def has_finished(self) -> bool:
        return self.state.get("status") == "finished"

    def is_done(self) -> bool:
        return self.has_finished

    def step(self) -> None:
        self.listen()

    def leave(self) -> None:
        self.table.watchers.discard(self)
        while self._expected:
            self.visit.end(self._expected.popitem()[1])
        if hasattr(self, "wire"):
            self.wire.close()

    def dial(self, name: str) -> None:
        """Connect, and read until nothing is missing."""
        visit, history = self.visit, self.history
        self.stalls_at = time.monotonic() + visit.options.stall
        with visit.timing(name):
            self.wire = Wire(visit.target, f"/matches/{self.match}/ws", visit.options.stall)
            self.wire.send(type="hello", token=self.token, after=history.version, mark=history.mark)
            while (state := self._receive(math.inf)) is not None:
                if state["type"] == "error":
                    raise Refused("hello", state["code"])
                self.take(state)
                if not state.get("more"):
                    break
        self._expect_progress()

    def expect(self, version: int) -> None:
        if version > self.history.version and version not in self._expected:
            self._expected[version] = self.visit.begin(self.frame_name)

    def listen(self, until: float = math.inf) -> None:
        """Handle one frame, unless `until` comes first."""
        message = self._receive(until)
        if message is None:
            return
        if message["type"] == "error":
            self.refused(message)
        elif message["type"] == "state":
            self.take(message)

    def refused(self, error: Message) -> None:
        raise Refused("frame", error["code"])

    def take(self, state: Message) -> None:
        self.state, self.setup = state, state.get("setup", self.setup)
        self.table.in_play = state["status"] == "playing"
        if self.history.take(state):
            self.visit.ledger.count_version()
            self._expect_progress()
            for version in [each for each in self._expected if each <= self.history.version]:
                self.visit.end(self._expected.pop(version))

    def _receive(self, until: float) -> Message | None:
        message = self.wire.receive(min(until, self.stalls_at))
        if message is None and until >= self.stalls_at:
            raise Failure(names.STALLED, "no new version came in time")
        return message

    def _expect_progress(self) -> None:
        options = self.visit.options
        wait = self.setup["bot_delay_ms"] / 1000 if self.table.in_play else FILL_SECONDS
        self.stalls_at = time.monotonic() + options.stall + options.think[1] + wait
