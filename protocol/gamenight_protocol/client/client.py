"""The routes that need no match, most of which lead to one."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, Self
from urllib.parse import quote

from gamenight_protocol.client.match import Match, path_of
from gamenight_protocol.client.rest import Request, Rest, read_token
from gamenight_protocol.errors import Unavailable
from gamenight_protocol.messages import (
    Advice,
    GameInfo,
    Games,
    Health,
    HostTicket,
    Listing,
    Lobby,
    Status,
    Ticket,
)
from gamenight_protocol.requests import AskAdvice, Join, NewMatch, QuickMatch


class Client:
    """A gamenight server. Use it with `async with`.

    An answer that takes over `timeout` seconds counts as lost. Lost answers, outages and rate
    limits are waited out for up to `patience` seconds in a row, and then raised. Any other
    refusal is raised at once, as its class in `gamenight_protocol.errors`.

    Behind a proxy with a password, `url` is like `https://USER:PASSWORD@HOST/PATH`.
    """

    def __init__(
        self, url: str = "http://127.0.0.1:8000", *, timeout: float = 15, patience: float = 60
    ) -> None:
        self._rest = Rest(url, timeout, patience)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._rest.http.aclose()

    async def games(self) -> list[GameInfo]:
        """The games on offer, with their house rules and bots."""
        return (await self._rest.fetch(Request("GET", "/v1/games"), Games)).games

    async def create(
        self,
        game: str,
        seats: Sequence[str] | None = None,
        *,
        name: str | None = None,
        options: Mapping[str, Any] | None = None,
        public: bool = False,
        turn_seconds: int | None = None,
        away_after: int = 2,
        fill_after_seconds: float | None = None,
        bot_delay_ms: int = 600,
        hints: bool | None = None,
        seed: str | None = None,
        title: str | None = None,
        call_seconds: int | None = None,
        break_seconds: int = 0,
    ) -> Match:
        """Host a match. With a `name`, you take its first open seat. See `requests.NewMatch`."""
        body = NewMatch(
            game=game,
            seats=None if seats is None else tuple(seats),
            name=name,
            options=dict(options or {}),
            public=public,
            turn_seconds=turn_seconds,
            away_after=away_after,
            fill_after_seconds=fill_after_seconds,
            bot_delay_ms=bot_delay_ms,
            hints=hints,
            seed=seed,
            title=title,
            call_seconds=call_seconds,
            break_seconds=break_seconds,
        )
        request = Request("POST", "/v1/matches", body=body, keyed=True)
        ticket = await self._rest.fetch(request, HostTicket)
        return Match(self._rest, ticket.match, ticket.token, ticket.seat, ticket.invites)

    async def join(
        self,
        match: str,
        name: str | None = None,
        *,
        seat: int | None = None,
        key: str | None = None,
    ) -> Match:
        """Take an open seat, or the one that an invitation's `key` leads to."""
        return await self._sit(f"{path_of(match)}/join", Join(name, seat, key))

    async def quick_match(
        self, game: str, name: str, *, size: int | None = None, pool: str | None = None
    ) -> Match:
        """Sit down with whoever else wants this game. Bots fill in if nobody does."""
        return await self._sit("/v1/quickmatch", QuickMatch(game, name, size, pool))

    def match(self, match: str, token: str | None = None) -> Match:
        """Go back to a match with the token that you kept, or watch it without one."""
        return Match(self._rest, match, None if token is None else read_token(token))

    async def lobby(
        self, *, game: str | None = None, status: Status | None = None
    ) -> AsyncIterator[Listing]:
        """Public matches, newest first. Pages are fetched as they are needed."""
        cursor = None
        while True:
            query = {"game": game, "status": status, "cursor": cursor}
            page = await self._rest.fetch(Request("GET", "/v1/matches", query=query), Lobby)
            for listing in page.matches:
                yield listing
            if (cursor := page.cursor) is None:
                return

    async def advice(
        self,
        game: str,
        view: Mapping[str, Any],
        *,
        seat: int = 0,
        options: Mapping[str, Any] | None = None,
        bot: str | None = None,
    ) -> Advice:
        """Have a bot, or else the game's adviser, rank the moves of `seat` in any position."""
        body = AskAdvice(dict(view), seat, dict(options or {}), bot)
        path = f"/v1/games/{quote(game, safe='')}/advice"
        return await self._rest.fetch(Request("POST", path, body=body), Advice)

    async def is_alive(self) -> bool:
        """Whether the server answers now."""
        return await self._probe("/healthz")

    async def is_ready(self) -> bool:
        """Whether the server could save a move now."""
        return await self._probe("/readyz")

    async def _probe(self, path: str) -> bool:
        try:
            await self._rest.fetch(Request("GET", path, once=True), Health)
        except Unavailable:
            return False
        return True

    async def _sit(self, path: str, body: Join | QuickMatch) -> Match:
        ticket = await self._rest.fetch(Request("POST", path, body=body, keyed=True), Ticket)
        return Match(self._rest, ticket.match, ticket.token, ticket.seat)
