"""The routes of one match, and the loop that lets a bot play it."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, TypeVar

from gamenight_protocol.accounts import PLAYERS_PREFIXES
from gamenight_protocol.client.answers import merged, reached
from gamenight_protocol.client.connection import Connection, decision_of
from gamenight_protocol.client.rest import AlreadyDone, Request, Rest, segment
from gamenight_protocol.errors import (
    ApiError,
    BadToken,
    Forbidden,
    IllegalMove,
    InvalidRequest,
    Malformed,
    NotYourTurn,
    StaleDecision,
    TooLarge,
    WrongStatus,
)
from gamenight_protocol.messages import (
    Advice,
    Invite,
    Moment,
    Move,
    Record,
    Replay,
    Review,
    State,
    Ticket,
)
from gamenight_protocol.requests import MAX_WAIT, Chat, ChooseSeat, Play

T = TypeVar("T")

Bot = Callable[[State], Move | Awaitable[Move]]
"""A function, plain or async, from a state with a prompt to a move."""

BAD_MOVE = (IllegalMove, InvalidRequest, Malformed, TooLarge)


def path_of(match: str) -> str:
    return f"/v1/matches/{segment(match)}"


class Match:
    """Your way into one match, which a `Client` gives you. Keep `id` and `token` to come back.

    `seat` is the ticket's; after `Client.match`, read it from a state. A host's `invites` hold
    the keys to the reserved seats. With no `token`, the client's key is used if it has one.
    """

    def __init__(
        self,
        rest: Rest,
        match: str,
        token: str | None = None,
        seat: int | None = None,
        invites: Sequence[Invite] = (),
    ) -> None:
        self.id = match
        self.token = token
        self.seat = seat
        self.invites = list(invites)
        self._rest = rest

    def __repr__(self) -> str:
        return f"Match(id={self.id!r}, seat={self.seat})"

    async def play(
        self, bot: Bot, *, instead: Callable[[State, ApiError], Move] | None = None
    ) -> State:
        """Answer every prompt with `bot(state)`, and return the last state.

        Each state brings the bot all the events since it was last asked. If the clock beats it,
        it carries on with the next decision, and takes its seat back if need be. An illegal move
        is raised, with the decision still open, unless `instead(state, error)` gives another.
        """
        unseen = None
        async with self.connect() as connection:
            while True:
                state = unseen = merged(unseen, await connection.receive())
                if state.result:
                    return state
                with suppress(StaleDecision, NotYourTurn, WrongStatus):  # a newer state follows
                    if state.prompt:
                        unseen = None
                        await _answer(connection, state, bot, instead)
                    elif state.seat is not None:
                        await self._keep_up(state, state.seat)

    async def _keep_up(self, state: State, seat: int) -> None:
        if state.seats[seat].kind == "away":
            await self.resume()
        elif state.on_break and seat not in state.on_break.ready:
            await self.ready()

    def connect(self, *, after: int | None = 0, mark: str | None = None) -> Connection:
        """Follow the match over a socket, with `async with`.

        Events start after the version `after`, whose `mark` you may give; with None, from now.
        """
        return Connection(self._rest, path_of(self.id), self._secret, after, mark)

    async def state(
        self,
        *,
        after: int | None = None,
        mark: str | None = None,
        wait: float | None = None,
        until: Literal["prompt"] | None = None,
    ) -> State:
        """Read the match, with every event `after` a version.

        `wait` is how many seconds, up to 30, to wait for a change. `until="prompt"` waits as long
        for your decision or the end. The answer may have no news.
        """
        query = {"after": after, "mark": mark, "wait": wait, "until": until}
        return await self._whole(await self._get("", State, query=query, wait=_held(wait, until)))

    async def move(
        self, state: State, move: Move, *, until: Literal["prompt"] | None = None
    ) -> State:
        """Answer a state's prompt over REST. It returns, with the events since, once saved."""
        answer = await self._post(
            "/moves",
            State,
            body=Play(decision_of(state), move, state.mark),
            query={"after": state.version, "mark": state.mark, "until": until},
            wait=_held(None, until),
        )
        return await self._whole(answer)

    async def start(self) -> State:
        """As the host, have bots take the empty seats now."""
        try:
            return await self._post("/start", State, if_done=WrongStatus)
        except AlreadyDone:
            state = await self.state()
        if state.view is None:
            raise WrongStatus("this match was aborted, so it can't be started")
        return state

    async def abort(self) -> State:
        """As the host, end a match that is waiting, or in which you have no seat."""
        with suppress(AlreadyDone):
            return await self._post("/abort", State, if_done=WrongStatus)
        state = await self.state()
        if state.result is None or state.result.reason != "abandoned":
            raise WrongStatus(f"it is too late to abort this match, which is {state.status}")
        return state

    async def leave(self) -> None:
        """Give up your seat for good. Your token stops working."""
        # A player is still known afterwards, as a spectator.
        if_done = Forbidden if (self._secret or "").startswith(PLAYERS_PREFIXES) else BadToken
        with suppress(AlreadyDone):
            await self._rest.send(self._request("POST", "/leave", if_done=if_done))

    async def resume(self) -> State:
        """Take your seat back from the bot that plays it while you are away."""
        return await self._post("/resume", State)

    async def resign(self) -> State:
        """Forfeit. Unlike after `leave`, you can still read, chat and review."""
        return await self._post("/resign", State)

    async def pause(self) -> State:
        """As the host, stop the clocks and the bots."""
        return await self._post("/pause", State)

    async def unpause(self) -> State:
        return await self._post("/unpause", State)

    async def ready(self) -> State:
        """End the break between two hands, for your seat."""
        return await self._post("/ready", State)

    async def remove(self, seat: int) -> State:
        """As the host, take a player's seat away. It is sent only once: another may have sat."""
        return await self._post("/remove", State, body=ChooseSeat(seat), once=True)

    async def invite(self, seat: int) -> Invite:
        """A key to join with, once: to your seat on another device or, as host, to a vacant one."""
        return await self._post("/invite", Invite, body=ChooseSeat(seat))

    async def chat(self, text: str) -> State:
        """Say something. It is sent only once: after `Unavailable`, look for it in the events."""
        return await self._post("/chat", State, body=Chat(text), once=True)

    async def hint(self) -> Advice:
        """The expert's ranking of your moves, if the match allows hints."""
        return await self._get("/hint", Advice)

    async def rematch(self) -> "Match":
        """Take your seat in a finished match's follow-up."""
        ticket = await self._post("/rematch", Ticket)
        return Match(self._rest, ticket.match, ticket.token, ticket.seat)

    async def record(self) -> Record:
        """A finished match's seed and moves."""
        return await self._get("/record", Record)

    async def review(self) -> Review:
        """What each of your decisions in a finished match cost."""
        return await self._get("/review", Review, wait=MAX_WAIT)

    async def replay(self) -> list[Moment]:
        """Your view of a finished match, at each version in which the game moved on."""
        moments: list[Moment] = []
        while True:
            after = moments[-1].version if moments else 0
            page = await self._get("/replay", Replay, query={"after": after}, wait=MAX_WAIT)
            moments += page.moments
            if not page.more:
                return moments

    async def _whole(self, state: State) -> State:
        while state.more:
            query = {"after": reached(state), "mark": state.mark}
            state = merged(state, await self._get("", State, query=query))
        return state

    async def _get(self, route: str, shape: type[T], **details: Any) -> T:
        return await self._rest.fetch(self._request("GET", route, **details), shape)

    async def _post(self, route: str, shape: type[T], **details: Any) -> T:
        return await self._rest.fetch(self._request("POST", route, **details), shape)

    def _request(self, method: str, route: str, **details: Any) -> Request:
        return Request(method, path_of(self.id) + route, self._secret, **details)

    @property
    def _secret(self) -> str | None:
        return self.token or self._rest.key


async def _answer(
    connection: Connection,
    state: State,
    bot: Bot,
    instead: Callable[[State, ApiError], Move] | None,
) -> None:
    answer = bot(state)
    move = await answer if inspect.isawaitable(answer) else answer
    try:
        await connection.move(state, move)
    except BAD_MOVE as error:
        if instead is None:
            raise
        await connection.move(state, instead(state, error))


def _held(wait: float | None, until: str | None) -> float:
    return MAX_WAIT if wait is None and until else max(0, min(wait or 0, MAX_WAIT))
