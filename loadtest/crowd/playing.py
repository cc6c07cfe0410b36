"""Playing a seat over a socket, on a good link or a bad one."""

import random
import time

from loadtest.crowd.failures import Refused
from loadtest.crowd.history import Message
from loadtest.crowd.visit import Visit, is_overtaken
from loadtest.crowd.watching import Watcher

LONGEST_CUT = 0.5  # seconds


class Player(Watcher):
    frame_name = "move to other seats"

    def __init__(self, visit: Visit, ticket: Message) -> None:
        super().__init__(visit, ticket["match"], ticket["token"])
        self._unanswered: Message | None = None  # the frame of a move
        self._prompted: Message = {}  # the state that it was made on
        self._sent_at = 0.0

    def is_done(self) -> bool:
        return super().is_done() and not self._unanswered

    def step(self) -> None:
        if self._unanswered or not self.state["prompt"]:
            self.listen()
            return
        # A thinking player goes on reading, or frames would seem to come late.
        self._prompted, ready_at = self.state, time.monotonic() + self.visit.options.thought()
        prompt = self._prompted["prompt"]
        move = self.visit.decide(self._prompted, self.setup, self.token or "")
        while time.monotonic() < ready_at and self.state["prompt"] == prompt:
            self.listen(until=ready_at)
        if self.state["prompt"] == prompt:
            self._unanswered = {"decision": prompt["decision"], "move": move}
            self.make_move()

    def make_move(self) -> None:
        prompted = self._prompted
        self.send_move()
        if prompted["turn"] == prompted["seat"]:  # else the next version may wait for others
            self.table.moves[prompted["version"] + 1] = (prompted["seat"], self._sent_at)

    def send_move(self) -> None:
        self._sent_at = time.monotonic()
        self.send(type="move", mark=self._prompted["mark"], **self._unanswered or {})

    def refused(self, error: Message) -> None:
        if not self._unanswered or not is_overtaken(self._prompted, error["code"]):
            raise Refused("move", error["code"])
        self._unanswered = None
        while self.state["prompt"] == self._prompted["prompt"]:
            self.listen()

    def told(self, before: Message, state: Message) -> None:
        super().told(before, state)
        if self._unanswered and state.get("ack") == self._unanswered["decision"]:
            self._unanswered = None
            self.visit.report_since("move to ack", self._sent_at)
        elif (late := self._lateness(before, state)) is not None:
            self.visit.report("bot lateness", late)

    def _lateness(self, before: Message, state: Message) -> float | None:
        """How long after its delay a bot's move was sent, by the server's clock."""
        kinds = [seat["kind"] for seat in before["seats"]]
        bots_turn = before["turn"] is not None and kinds[before["turn"]] == "bot"
        # With other people at the table, the bot may have been waiting for a call of theirs.
        if not bots_turn or before["prompt"] or kinds.count("player") > 1 or not before["events"]:
            return None
        delay = self.setup["bot_delay_ms"] / 1000
        late: float = state["time"] - before["events"][-1]["time"] - delay
        return late if late >= 0 else None  # settling calls takes no delay, and is no bot's move


class FlakyPlayer(Player):
    """Loses a move on its way out, or the answer on its way back, and sends the move again."""

    def make_move(self) -> None:
        if random.random() >= self.visit.options.cut_rate:
            super().make_move()
            return
        if random.random() < 0.5:
            self.send_move()
        self.cut()
        time.sleep(random.uniform(0, min(LONGEST_CUT, self.visit.options.think[1])))
        self.dial("reconnect and catch up")
        self.send_move()
