"""A bot as a player: it is online, takes challenges, looks for matches and plays many at once."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Coroutine, Iterable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from itertools import cycle

from gamenight_protocol import tournaments as wire
from gamenight_protocol.client.backoff import PASSING
from gamenight_protocol.client.client import Client
from gamenight_protocol.client.guard import Guard
from gamenight_protocol.client.match import Bot
from gamenight_protocol.client.tournament import Tournament
from gamenight_protocol.errors import ApiError, InvalidRequest, MatchFull, WrongStatus
from gamenight_protocol.messages import State
from gamenight_protocol.players import Invitation, Me
from gamenight_protocol.requests import MAX_WAIT

IDLE_SECONDS = 300  # with no decision, after which a match no longer counts as being played
UNLISTED_SECONDS = 30  # for which a match's socket and the player's own may disagree
RETRY_SECONDS = 5
LOOK_SECONDS = 2  # the least between two looks at a tournament, which changes with every result

_log = logging.getLogger("gamenight_protocol")


@dataclass
class Table:
    guard: Guard
    listed_at: float
    task: "asyncio.Task[None] | None" = None
    is_filling: bool = False  # a quick match that has yet to start
    is_over: bool = False


class BotRunner:
    """Plays as the client's player for as long as an `async for` runs over it.

    That gives the last state of each match. All that it needs is on the server, so after a restart
    it goes on with every unfinished match. It waits outages out, and raises a revoked key or a ban.

    It takes invitations to `games` until it plays `at_once` matches. While it plays fewer than
    `seek`, it asks for rated quick matches of `size` seats. A plain function runs in threads, so
    it is called for several matches at once. If the bot raises, answers illegally or takes over
    `think_seconds`, the cautious move is made and the fault is logged.

    It enters a `tournament`, seeks nothing by default meanwhile, and finishes when that does
    or the bot is withdrawn.
    """

    def __init__(
        self,
        client: Client,
        bot: Bot,
        games: str | Iterable[str],
        *,
        tournament: str | None = None,
        seek: int | None = None,
        size: int | None = None,
        at_once: int = 20,
        think_seconds: float = 20,
    ) -> None:
        self._client = client
        self._bot = bot
        named = [games] if isinstance(games, str) else games
        self._games = list(dict.fromkeys(game.strip().lower() for game in named))
        self._tournament = None if tournament is None else client.tournament(tournament)
        self._seek = min(int(tournament is None) if seek is None else seek, at_once)
        self._size = size
        self._at_once = at_once
        self._think_seconds = think_seconds
        self._finishing = False
        self._me: Me | None = None
        self._tables: dict[str, Table] = {}
        self._answering: dict[str, bool] = {}  # by match: whether its invitation is being taken
        self._answered: set[str] = set()  # until the server no longer lists them
        self._seeking = False
        self._next_game = cycle(self._games)
        self._tasks: set[asyncio.Task[None]] = set()
        self._ended: asyncio.Queue[State | BaseException | None] = asyncio.Queue()
        self._changed = asyncio.Event()

    def finish(self) -> None:
        """Take nothing new on, and end the loop once the matches in hand are over or idle."""
        self._finishing = True
        self._changed.set()

    async def __aiter__(self) -> AsyncGenerator[State, None]:
        await self._check_games()
        if self._tournament:
            await self._enter(self._tournament)
        try:
            self._start(self._follow())
            if self._tournament:
                self._start(self._attend(self._tournament))
            self._start(self._steer())
            while (outcome := await self._ended.get()) is not None:
                if isinstance(outcome, BaseException):
                    raise outcome
                yield outcome
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            self._me, self._tables, self._answering, self._seeking = None, {}, {}, False

    async def _check_games(self) -> None:
        offered = [game.id for game in await self._client.games()]
        if not self._games or not set(self._games) <= set(offered):
            asked = ", ".join(repr(game) for game in self._games if game not in offered)
            raise InvalidRequest(f"this server has {', '.join(offered)}, not {asked or 'nothing'}")

    async def _enter(self, tournament: Tournament) -> None:
        found = await tournament.state(last_rounds=0)
        if found.game not in self._games:
            raise InvalidRequest(f"that tournament's game is {found.game}, which this bot lacks")
        if not (found.you and found.status == "finished"):
            await tournament.enter()
            _log.info("Entered %r, which has %d rounds", found.name, found.setup.rounds)

    async def _attend(self, tournament: Tournament) -> None:
        """Tables come as invitations. This takes over one that has started without the bot."""
        mark = seated_at = None
        while not self._finishing:
            try:
                wait = MAX_WAIT if mark else 0
                found = await tournament.state(mark=mark, wait=wait, last_rounds=1)
                is_in = any(it.entrant == found.you and not it.withdrawn for it in found.entrants)
                if found.status == "finished" or not is_in:
                    break
                own = _open_table(found)
                if own not in (None, seated_at, *self._tables):
                    with suppress(WrongStatus, MatchFull):  # it has ended since
                        self._sit((await tournament.seat()).id)
                mark, seated_at = found.mark, own
            except PASSING as error:
                await _pause_after(error)
            await asyncio.sleep(LOOK_SECONDS)
        self.finish()

    def _start(self, work: Coroutine[None, None, None]) -> "asyncio.Task[None]":
        task = asyncio.create_task(work)
        task.add_done_callback(self._clear_up)
        self._tasks.add(task)
        return task

    def _clear_up(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._ended.put_nowait(error)
        self._changed.set()

    async def _follow(self) -> None:
        while True:
            try:
                async with aclosing(self._client.follow()) as changes:
                    async for me in changes:
                        self._me = me
                        self._changed.set()
            except PASSING as error:
                await _pause_after(error)

    async def _steer(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):  # a match goes idle unannounced
                    await self._changed.wait()
            self._changed.clear()
            if self._me is None:
                continue
            self._keep_tables(self._me)
            self._answered &= {each.match for each in self._me.invitations}
            for invitation in self._me.invitations:
                self._consider(invitation)
            if self._finishing and not self._busy:
                self._ended.put_nowait(None)
                return
            is_waiting = self._seeking or any(each.is_filling for each in self._tables.values())
            if self._busy < self._seek and not (self._finishing or is_waiting):
                self._seeking = True
                self._start(self._quick_match(next(self._next_game)))

    @property
    def _busy(self) -> int:
        """Idle matches don't count, or those whose people have walked off would fill the bot up."""
        since = time.monotonic() - IDLE_SECONDS
        tables = self._tables.values()
        playing = sum(not each.is_over and each.guard.asked_at > since for each in tables)
        return playing + sum(self._answering.values()) + self._seeking

    def _keep_tables(self, me: Me) -> None:
        now = time.monotonic()
        for match in me.matches:
            if match.game in self._games and match.seat is not None:
                table = self._sit(match.match)
                table.listed_at = now
                table.is_filling &= match.status == "waiting"
        for match_id, table in list(self._tables.items()):
            if now - table.listed_at > UNLISTED_SECONDS:  # it is over, or the host has removed us
                assert table.task
                table.task.cancel()
                del self._tables[match_id]

    def _sit(self, match_id: str) -> Table:
        if match_id not in self._tables:
            table = Table(Guard(self._bot, self._think_seconds), time.monotonic())
            table.task = self._start(self._play(match_id, table))
            self._tables[match_id] = table
        return self._tables[match_id]

    async def _play(self, match_id: str, table: Table) -> None:
        _log.info("Match %s: seated", match_id)
        match, guard = self._client.match(match_id), table.guard
        while not table.is_over:
            try:
                self._ended.put_nowait(await match.play(guard.decide, instead=guard.instead))
                table.is_over, table.is_filling = True, False
            except ApiError as error:  # the player's own socket tells if it is for good
                await _pause_after(error, f"Match {match_id}: ")

    def _consider(self, invitation: Invitation) -> None:
        if invitation.match in self._answering or invitation.match in self._answered:
            return
        reason = None
        if invitation.fixture:  # to decline is to forfeit, so it is left for a later run
            if self._finishing or invitation.game not in self._games:
                return
        elif invitation.game not in self._games:
            reason = f"I play only {', '.join(self._games)}."
        elif self._finishing:
            reason = "I am about to go offline."
        elif self._busy >= self._at_once:
            reason = "I am playing all the matches that I can. Try again soon."
        self._answering[invitation.match] = reason is None
        self._start(self._answer(invitation, reason))

    async def _answer(self, invitation: Invitation, reason: str | None) -> None:
        try:
            if reason is None:
                self._sit((await self._client.join(invitation.match)).id)
            else:
                await self._client.decline(invitation.match, reason[:200])
                _log.info("Match %s: declined %r: %s", invitation.match, invitation.sender, reason)
            self._answered.add(invitation.match)
        except ApiError as error:  # most often, it has just been called off
            self._answering[invitation.match] = False
            await _pause_after(error, f"Match {invitation.match}: ")
        finally:
            del self._answering[invitation.match]

    async def _quick_match(self, game: str) -> None:
        try:
            match = await self._client.quick_match(game, size=self._size, rated=True)
            self._sit(match.id).is_filling = True
        except InvalidRequest:
            raise
        except ApiError as error:
            await _pause_after(error, "No quick match: ")
        finally:
            self._seeking = False


def _open_table(tournament: wire.Tournament) -> str | None:
    tables = (table for each in tournament.rounds for table in each.tables if table.scores is None)
    return next((table.match for table in tables if tournament.you in table.entrants), None)


async def _pause_after(error: ApiError, about: str = "") -> None:
    _log.warning("%s%s", about, error)
    await asyncio.sleep(max(error.retry_after or 0, RETRY_SECONDS))
