"""The seats that one user holds, so that no match is left waiting for a user who has gone."""

import uuid
from contextlib import suppress
from typing import Any

from gamenight_loadtest.crowd.failures import BUSY, Failure, Refused
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.visit import Visit

GONE = ("wrong_status", "bad_token", "forbidden", "not_found")  # the seat or its match, already


class Seats:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._tickets: list[Message] = []
        self._unanswered: list[dict[str, Any]] = []  # requests that may have been given a seat

    def take(self, name: str, path: str, body: Message, token: str = "") -> Message:
        """Make a request that is answered with a ticket."""
        request: dict[str, Any] = {"name": name, "path": path, "body": body, "token": token}
        request["repeat_key"] = str(uuid.uuid4())
        self._unanswered.append(request)
        self._visit.ledger.things_held += 1
        try:
            ticket: Message = self._visit.call(**request)
        except Refused as refusal:
            if refusal.code not in BUSY:
                self._unanswered.remove(request)
                self._visit.ledger.things_held -= 1
            raise
        self._unanswered.remove(request)
        self._tickets.append(ticket)
        return ticket

    def forget(self, match: str) -> None:
        """The match is finished, so there is nothing to leave."""
        kept = [ticket for ticket in self._tickets if ticket["match"] != match]
        self._visit.ledger.things_held -= len(self._tickets) - len(kept)
        self._tickets = kept

    def give_up(self) -> None:
        """What the server can't take now is kept for the next time."""
        with suppress(Failure):
            while self._unanswered:  # a repeat is given the same seat
                self._tickets.append(self._visit.ask(**self._unanswered[-1]))
                self._unanswered.pop()
        with suppress(Failure):
            while self._tickets:
                self._leave(self._tickets[-1])
                self._tickets.pop()
                self._visit.ledger.things_held -= 1

    def _leave(self, ticket: Message) -> None:
        route = "abort" if ticket["seat"] is None else "leave"
        try:
            self._visit.ask(route, f"/matches/{ticket['match']}/{route}", {}, token=ticket["token"])
        except Refused as refusal:
            if refusal.code not in GONE:
                raise
