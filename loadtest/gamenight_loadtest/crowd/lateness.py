"""Times what the server does by itself at a player's table: a bot's move, or filling the seats."""

from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.ledger import Wait
from gamenight_loadtest.crowd.visit import Visit
from gamenight_loadtest.judging import names


class Lateness:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._wait: Wait | None = None
        self._due = 0.0  # by the server's clock

    def see(self, state: Message, setup: Message) -> None:
        if self._wait and state["events"]:
            # What came early, as the settling of calls does, was no bot's move and isn't reported.
            self._visit.end(self._wait, state["events"][0]["time"] - self._due)
        elif self._wait and state["prompt"]:
            self._visit.drop(self._wait)
        elif self._wait:
            return
        self._wait = None
        if (due := _next_due(state, setup)) is not None:
            self._due, self._wait = due, self._visit.begin(names.LATENESS, due - state["time"])

    def stop(self) -> None:
        if self._wait:
            self._visit.end(self._wait)
            self._wait = None


def _next_due(state: Message, setup: Message) -> float | None:
    if state["prompt"] or state.get("more") or not state["events"]:
        return None
    if state["status"] == "waiting":
        return state.get("fills_at")
    kinds = [seat["kind"] for seat in state["seats"]]
    # With other people at the table, the bot may be waiting for a call of theirs.
    if state["turn"] is None or kinds[state["turn"]] != "bot" or kinds.count("player") > 1:
        return None
    due: float = state["events"][-1]["time"] + setup["bot_delay_ms"] / 1000
    return due
