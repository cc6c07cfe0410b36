"""The routes that need no match, most of which lead to one."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from gamenight_protocol import tournaments as wire
from gamenight_protocol.client.account import Account
from gamenight_protocol.client.admin import Admin
from gamenight_protocol.client.following import follow
from gamenight_protocol.client.match import Match, path_of
from gamenight_protocol.client.player import Player
from gamenight_protocol.client.rest import AlreadyDone, Request, Rest, read_token, segment
from gamenight_protocol.client.tournament import Tournament
from gamenight_protocol.errors import Forbidden, Unavailable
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
from gamenight_protocol.players import Leaderboard, Me, Profile, Profiles, Ranked
from gamenight_protocol.requests import MAX_WAIT, AskAdvice, Decline, Join, NewMatch, QuickMatch

PAGE = 100  # the most that a server gives


class Client:
    """A gamenight server. Use it with `async with`.

    An answer that takes over `timeout` seconds counts as lost. Lost answers, outages and rate
    limits are waited out for up to `patience` seconds in a row, and then raised. Any other
    refusal is raised at once, as its class in `gamenight_protocol.errors`.

    With a player's `key`, or once `account` has signed in, you sit down as that player.
    Behind a proxy with a password, `url` is like `https://USER:PASSWORD@HOST/PATH`.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        key: str | None = None,
        timeout: float = 15,
        patience: float = 60,
    ) -> None:
        self._rest = Rest(url, timeout, patience)
        self._rest.key = None if key is None else read_token(key)
        self.account = Account(self._rest)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._rest.http.aclose()

    @property
    def url(self) -> str:
        """The server's address, without any password."""
        return self._rest.url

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
        sit: bool | None = None,
        rated: bool = False,
    ) -> Match:
        """Host a match. With a `name` or a key, you take its first open seat.

        The seat `player:NAME` challenges that player. See `requests.NewMatch`.
        """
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
            sit=sit,
            rated=rated,
        )
        request = Request("POST", "/v1/matches", self._rest.key, body, keyed=True)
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
        """Take an open seat, the one that is kept for you, or the one that `key` leads to."""
        return await self._sit(f"{path_of(match)}/join", Join(name, seat, key))

    async def quick_match(
        self,
        game: str,
        name: str | None = None,
        *,
        size: int | None = None,
        pool: str | None = None,
        rated: bool = False,
    ) -> Match:
        """Sit down with whoever else wants this game. Bots fill in if nobody does."""
        return await self._sit("/v1/quickmatch", QuickMatch(game, name, size, pool, rated))

    async def decline(self, match: str, reason: str | None = None) -> None:
        """Turn down a challenge or a rematch."""
        path, key = f"{path_of(match)}/decline", self._rest.own_key()
        with suppress(AlreadyDone):
            await self._rest.send(Request("POST", path, key, Decline(reason), if_done=Forbidden))

    def match(self, match: str, token: str | None = None) -> Match:
        """Go back to a match with your key or the token that you kept, or else watch it."""
        return Match(self._rest, match, None if token is None else read_token(token))

    def lobby(
        self, *, game: str | None = None, status: Status | None = None
    ) -> AsyncIterator[Listing]:
        """Public matches, newest first. Pages are fetched as they are needed."""
        request = Request("GET", "/v1/matches", query={"game": game, "status": status})
        return self._rest.pages(request, Lobby, "matches")

    async def me(self, *, mark: str | None = None, wait: float | None = None) -> Me:
        """Your unfinished matches and invitations. `wait` is seconds, up to 30, for a change."""
        query, held = {"mark": mark, "wait": wait}, min(wait or 0, MAX_WAIT)
        request = Request("GET", "/v1/me", self._rest.own_key(), query=query, wait=held)
        return await self._rest.fetch(request, Me)

    def follow(self) -> AsyncGenerator[Me, None]:
        """`me` now and then always the newest, over a socket. Meanwhile you are online."""
        return follow(self._rest)

    def player(self, name: str) -> Player:
        """Anybody's profile, history and records."""
        return Player(self._rest, name)

    def players(
        self, *, bot: bool | None = None, online: bool | None = None
    ) -> AsyncIterator[Profile]:
        request = Request("GET", "/v1/players", query={"bot": bot, "online": online, "limit": PAGE})
        return self._rest.pages(request, Profiles, "players")

    def leaderboard(
        self, game: str, *, seats: int | None = None, bot: bool | None = None
    ) -> AsyncIterator[Ranked]:
        """Settled ratings, the best first."""
        query = {"seats": seats, "bot": bot, "limit": PAGE}
        request = Request("GET", f"/v1/games/{segment(game)}/ratings", query=query)
        return self._rest.pages(request, Leaderboard, "ratings")

    async def create_tournament(
        self, name: str, game: str, *, rounds: int, table_size: int, **setup: Any
    ) -> Tournament:
        """Become an organiser. `setup` is any other field of `tournaments.NewTournament`."""
        body = wire.NewTournament(name, game, rounds, table_size, **setup)
        request = Request("POST", "/v1/tournaments", self._rest.own_key(), body, keyed=True)
        return self.tournament((await self._rest.fetch(request, wire.Tournament)).tournament)

    def tournament(self, tournament: str, key: str | None = None) -> Tournament:
        """`key` is a guest's, in place of the client's."""
        return Tournament(self._rest, tournament, None if key is None else read_token(key))

    def tournaments(self, *, mine: bool = False) -> AsyncIterator[wire.TournamentListing]:
        """The public ones or your own, newest first."""
        request = Request("GET", "/v1/tournaments", self._rest.key, query={"mine": mine})
        return self._rest.pages(request, wire.Tournaments, "tournaments")

    def admin(self, key: str) -> Admin:
        """The operator's routes, for the key that the server was started with."""
        return Admin(self._rest, read_token(key))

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
        path = f"/v1/games/{segment(game)}/advice"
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
        request = Request("POST", path, self._rest.key, body, keyed=True)
        ticket = await self._rest.fetch(request, Ticket)
        return Match(self._rest, ticket.match, ticket.token, ticket.seat)
