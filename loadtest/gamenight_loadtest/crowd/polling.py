"""Playing a seat over REST.

A move is answered at once, and the bots' are polled for. One request could do both, but a slow
server would then pass for a bot's delay.
"""

import time

from gamenight_loadtest.crowd.deciding import decide, is_overtaken
from gamenight_loadtest.crowd.failures import Failure, Refused
from gamenight_loadtest.crowd.history import History, Message
from gamenight_loadtest.crowd.lateness import Lateness
from gamenight_loadtest.crowd.visit import LONGEST_POLL, Visit
from gamenight_loadtest.judging import names


class Poller:
    def __init__(self, visit: Visit, ticket: Message) -> None:
        self.match: str = ticket["match"]
        self._visit = visit
        self._path = f"/matches/{self.match}"
        self._token = ticket["token"]
        self._history = History()
        self._lateness = Lateness(visit)
        self._patience = visit.options.stall + visit.options.bot_delay
        self._stalls_at = time.monotonic() + self._patience

    def follow(self) -> None:
        try:
            with self._visit.timing("read a match"):
                state = self._ask("read a match", self._path)
            while state["status"] != "finished" or state.get("more"):
                must_move = state["prompt"] and not state.get("more")
                state = self._move(state) if must_move else self._poll()
        finally:
            self._lateness.stop()

    def _poll(self) -> Message:
        state = self._ask("poll", self._path, wait=min(self._patience, LONGEST_POLL))
        if not state["prompt"] and time.monotonic() >= self._stalls_at:
            raise Failure(names.STALLED, "no new version came in time")
        return state

    def _move(self, prompted: Message) -> Message:
        visit, decision = self._visit, prompted["prompt"]["decision"]
        ready_at = time.monotonic() + visit.options.thought()
        body = {
            "decision": decision,
            "move": decide(visit, prompted, prompted["setup"], self._token),
        }
        time.sleep(max(0, ready_at - time.monotonic()))
        self._stalls_at = time.monotonic() + self._patience
        try:
            with visit.timing(names.REST_ACK):
                state = self._ask("move", f"{self._path}/moves", body)
        except Refused as refusal:
            if not is_overtaken(prompted, refusal.code):
                raise
            return self._ask("read a match", self._path)
        if state.get("ack") != decision:
            raise Failure("missing ack", "the answer to a move did not acknowledge it")
        visit.ledger.count_move()
        return state

    def _ask(
        self, name: str, path: str, body: Message | None = None, wait: float | None = None
    ) -> Message:
        visit, history = self._visit, self._history
        query: Message = {"after": history.version, "mark": history.mark, "wait": wait}
        state: Message = visit.ask(name, path, body, token=self._token, patient=bool(wait), **query)
        if history.take(state):
            visit.ledger.count_version()
            self._stalls_at = time.monotonic() + self._patience
        self._lateness.see(state, state["setup"])
        return state
