"""Playing a seat over REST, with one request for each decision."""

import time
from typing import Any

from loadtest.crowd.failures import Failure, Refused
from loadtest.crowd.history import History, Message
from loadtest.crowd.visit import LONGEST_POLL, Visit, is_overtaken


class Poller:
    def __init__(self, visit: Visit, ticket: Message) -> None:
        self._visit = visit
        self._path = f"/matches/{ticket['match']}"
        self._token = ticket["token"]
        self._history = History()
        self._patience = visit.options.stall + visit.options.bot_delay
        self._stalls_at = time.monotonic() + self._patience

    def follow(self) -> None:
        state = self._poll()
        while state["status"] != "finished" or state.get("more"):
            state = self._move(state) if state["prompt"] and not state.get("more") else self._poll()

    def _poll(self) -> Message:
        began = time.monotonic()
        state = self._ask("poll", self._path, None)
        self._visit.report_since("wait for a prompt (REST)", began)
        return state

    def _move(self, prompted: Message) -> Message:
        visit, decision = self._visit, prompted["prompt"]["decision"]
        move = visit.decide(prompted, prompted["setup"], self._token)
        time.sleep(visit.options.thought())
        began = time.monotonic()
        self._stalls_at = began + self._patience
        try:
            state = self._ask("move", f"{self._path}/moves", {"decision": decision, "move": move})
        except Refused as refusal:
            if not is_overtaken(prompted, refusal.code):
                raise
            return self._poll()
        if state.get("ack") != decision:
            raise Failure("missing ack", "the answer to a move did not acknowledge it")
        at_once = state["version"] == prompted["version"] + 1 and state["prompt"]
        visit.report_since("move to ack (REST)" if at_once else "wait for a prompt (REST)", began)
        return state

    def _ask(self, name: str, path: str, body: Message | None) -> Message:
        query: dict[str, Any] = {
            "after": self._history.version,
            "mark": self._history.mark,
            "until": "prompt",
            "wait": min(self._patience, LONGEST_POLL),
        }
        state: Message = self._visit.ask(name, path, body, self._token, **query)
        if self._history.take(state):
            self._stalls_at = time.monotonic() + self._patience
        elif not state["prompt"] and time.monotonic() >= self._stalls_at:
            raise Failure("stalled match", "no new version came in time")
        return state
