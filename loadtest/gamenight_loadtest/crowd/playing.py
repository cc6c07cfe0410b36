"""Playing a seat over a socket, on a good link or a bad one."""

import random
import time

from gamenight_loadtest.crowd.deciding import decide, is_overtaken
from gamenight_loadtest.crowd.failures import Refused
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.lateness import Lateness
from gamenight_loadtest.crowd.ledger import Wait
from gamenight_loadtest.crowd.visit import Visit
from gamenight_loadtest.crowd.watching import Watcher
from gamenight_loadtest.judging import names

LONGEST_CUT = 0.5  # seconds


class Player(Watcher):
    frame_name = names.TO_OTHER_SEATS

    def __init__(self, visit: Visit, ticket: Message) -> None:
        super().__init__(visit, ticket["match"], ticket["token"])
        self._lateness = Lateness(visit)
        self._prompted: Message = {}  # the state that the last move was made on
        self._move: Message = {}  # its frame
        self._unanswered: Wait | None = None

    def is_done(self) -> bool:
        return super().is_done() and not self._unanswered

    def step(self) -> None:
        if self._unanswered or not self.state["prompt"]:
            self.listen()
            return
        # A thinking player goes on reading, or frames would seem to come late.
        self._prompted, ready_at = self.state, time.monotonic() + self.visit.options.thought()
        prompt = self._prompted["prompt"]
        move = decide(self.visit, self._prompted, self.setup, self.token or "")
        while time.monotonic() < ready_at and self.state["prompt"] == prompt:
            self.listen(until=ready_at)
        if self.state["prompt"] == prompt:
            mark = self._prompted["mark"]
            self._move = {
                "type": "move",
                "decision": prompt["decision"],
                "move": move,
                "mark": mark,
            }
            self.make_move()

    def leave(self) -> None:
        self._end_wait()
        self._lateness.stop()
        super().leave()

    def make_move(self) -> None:
        prompted = self._prompted
        if prompted["turn"] == prompted["seat"]:  # else the next version may wait for others
            for other in self.table.watchers - {self}:
                other.expect(prompted["version"] + 1)
        self.send_move()

    def send_move(self) -> None:
        self._unanswered = self.visit.begin(names.ACK)
        self.stalls_at = max(self.stalls_at, time.monotonic() + self.visit.options.stall)
        self.wire.send(**self._move)

    def refused(self, error: Message) -> None:
        if not self._unanswered or not is_overtaken(self._prompted, error["code"]):
            raise Refused("move", error["code"])
        self._end_wait()
        while self.state["prompt"] == self._prompted["prompt"]:
            self.listen()

    def take(self, state: Message) -> None:
        super().take(state)
        if self._unanswered and state.get("ack") == self._move["decision"]:
            self._end_wait()
            self.visit.ledger.count_move()
        self._lateness.see(state, self.setup)

    def _end_wait(self) -> None:
        if self._unanswered:
            self.visit.end(self._unanswered)
            self._unanswered = None


class FlakyPlayer(Player):
    """Loses a move on its way out, or the answer on its way back, and sends the move again."""

    def make_move(self) -> None:
        if random.random() >= self.visit.options.cut_rate:
            super().make_move()
            return
        if random.random() < 0.5:
            self.wire.send(**self._move)
        self.wire.cut()
        time.sleep(random.uniform(0, min(LONGEST_CUT, self.visit.options.think[1])))
        self.dial("reconnect and catch up")
        self.send_move()
