"""The routes of one tournament, for its entrants and its organiser."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from gamenight_protocol import tournaments as wire
from gamenight_protocol.client.exports import records
from gamenight_protocol.client.match import Match
from gamenight_protocol.client.rest import AlreadyDone, Request, Rest, segment
from gamenight_protocol.errors import NotFound
from gamenight_protocol.messages import Record, Ticket
from gamenight_protocol.requests import MAX_WAIT, Chat

T = TypeVar("T")


class Tournament:
    """A `Client` gives you one. It acts with a guest's `key`, or else the client's."""

    def __init__(self, rest: Rest, tournament: str, key: str | None = None) -> None:
        self.id = tournament.strip()
        self._rest = rest
        self._path = f"/v1/tournaments/{segment(tournament)}"
        self._key = key

    def __repr__(self) -> str:
        return f"Tournament(id={self.id!r})"

    async def state(
        self, *, mark: str | None = None, wait: float | None = None, last_rounds: int | None = None
    ) -> wire.Tournament:
        """The entrants, rounds and standings. `wait` is seconds, up to 30, for a change."""
        query = {"mark": mark, "wait": wait, "last_rounds": last_rounds}
        request = self._request("GET", "", query=query, wait=min(wait or 0, MAX_WAIT))
        return await self._rest.fetch(request, wire.Tournament)

    async def enter(
        self, *, names: Sequence[str] | None = None, bot: str | None = None
    ) -> wire.Admissions:
        """Enter yourself or, as the organiser, guests or one of the server's bots.

        `names` may also be one text, with a name on each line.
        """
        rows = names.splitlines() if isinstance(names, str) else names
        body = wire.Enter(None if rows is None else tuple(rows), bot)
        return await self._post("/entrants", wire.Admissions, body=body, keyed=True)

    async def withdraw(self, entrant: str) -> None:
        """Yourself or, as the organiser, anybody."""
        with suppress(AlreadyDone):
            route = f"/entrants/{segment(entrant)}"
            await self._rest.send(self._request("DELETE", route, if_done=NotFound))

    async def seat(self) -> Match:
        """Sit down at your table in this round, also in place of a bot that has stood in."""
        ticket = await self._post("/seat", Ticket)
        return Match(self._rest, ticket.match, ticket.token, ticket.seat)

    async def standings_csv(self) -> bytes:
        return (await self._rest.send(self._request("GET", "/standings.csv"))).content

    def records(self) -> AsyncGenerator[Record, None]:
        """Every finished table's, by round and table, streamed."""
        return records(self._rest, self._request("GET", "/records"))

    async def next_round(self) -> wire.Tournament:
        """Seat the next round. It is sent only once, as a repeat might seat another."""
        return await self._post("/rounds", wire.Tournament, once=True)

    async def attendance(self) -> wire.Attendance:
        """Who has sat down at this round's tables."""
        return await self._rest.fetch(self._request("GET", "/attendance"), wire.Attendance)

    async def start(self, table: int | None = None) -> wire.Tournament:
        """Start one table, or all, without those who are missing."""
        return await self._post("/start", wire.Tournament, body=wire.StartTables(table))

    async def settle(self, round: int, table: int, scores: Sequence[int]) -> wire.Tournament:
        """Settle a table that can't finish, or correct one."""
        body = wire.Settle(round, table, tuple(scores))
        return await self._post("/results", wire.Tournament, body=body)

    async def pause(self) -> wire.Tournament:
        return await self._post("/pause", wire.Tournament)

    async def unpause(self) -> wire.Tournament:
        return await self._post("/unpause", wire.Tournament)

    async def announce(self, text: str) -> wire.Tournament:
        """Say something at every table. It is sent only once."""
        return await self._post("/announce", wire.Tournament, body=Chat(text), once=True)

    async def renew_key(self, entrant: str) -> wire.Admitted:
        """Replace a guest's key."""
        return await self._post(f"/entrants/{segment(entrant)}/key", wire.Admitted)

    async def end(self) -> wire.Tournament:
        """End it early."""
        return await self._post("/end", wire.Tournament)

    async def _post(self, route: str, shape: type[T], **details: Any) -> T:
        return await self._rest.fetch(self._request("POST", route, **details), shape)

    def _request(self, method: str, route: str, **details: Any) -> Request:
        return Request(method, self._path + route, self._key or self._rest.key, **details)
