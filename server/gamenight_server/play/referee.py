"""The one path for every change to a match: load, decide, commit, deliver."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from gamenight_protocol.errors import ApiError, Unavailable
from gamenight_protocol.requests import Play
from gamenight_server import metrics
from gamenight_server.live.hub import Hub, Watcher
from gamenight_server.match import chores, playing
from gamenight_server.match.model import Change, Digest, Match
from gamenight_server.store.clock import Clock
from gamenight_server.store.matches import Matches, Swap
from gamenight_server.store.news import News, Saved

Command = Callable[[Match, float], Change]
Swaps = Callable[[Match], Sequence[Swap]]
OnCommit = Callable[[Match, chores.Chore | None], None]

ATTEMPTS = 40  # each conflict is somebody else's progress, so this is rarely near


class Referee:
    def __init__(self, matches: Matches, hub: Hub, clock: Clock, on_commit: OnCommit) -> None:
        self._matches = matches
        self._hub = hub
        self._clock = clock
        self._on_commit = on_commit
        # Only saves work: changes from one process queue here instead of conflicting in Redis.
        self._last_in_line: dict[str, asyncio.Future[None]] = {}

    async def create(self, change: Change, swaps: Sequence[Swap] = ()) -> bool:
        """Save a new match, unless there is one with its id."""
        created = await self._commit(None, change, swaps, None) is not None
        if created:
            metrics.MATCHES.labels(change.match.game.id).inc()
        return created

    async def change(
        self,
        match_id: str,
        command: Command,
        sender: Watcher | None = None,
        swaps: Swaps | None = None,
    ) -> News:
        """Carry a command out. Every watcher is told but the `sender`, who is owed an answer."""

        async def decide(match: Match) -> Change:
            return command(match, self._clock.now())

        return await self._carry_out(match_id, decide, sender, swaps)

    async def move(
        self,
        match_id: str,
        token: Digest | None,
        play: Play,
        sender: Watcher | None = None,
        after: int | None = None,
    ) -> News:
        """As `change`, for the one command that must first look its mark up in the log."""

        async def decide(match: Match) -> Change:
            lost = (after or 0) > match.version or (
                play.mark is not None and not await self._matches.remembers(match, play.mark)
            )
            return playing.play(match, self._clock.now(), token, play, lost)

        return await self._carry_out(match_id, decide, sender, None)

    async def _carry_out(
        self,
        match_id: str,
        decide: Callable[[Match], Awaitable[Change]],
        sender: Watcher | None,
        swaps: Swaps | None,
    ) -> News:
        ahead = self._last_in_line.get(match_id)
        done = self._last_in_line[match_id] = asyncio.Future()
        try:
            if ahead:
                await asyncio.wait([ahead])
            # The commit checks a cached match. Whatever else comes of one is not to be trusted.
            cached = self._matches.cache.get(match_id)
            for _ in range(ATTEMPTS):
                saved = cached or await self._matches.read(match_id)
                checked, cached = cached is None, None
                try:
                    change = await decide(saved.match)
                except ApiError:
                    if checked:
                        raise
                    continue
                if change.match is saved.match:
                    if checked:
                        return News(saved.match, saved.revision)
                    continue
                to_swap = swaps(change.match) if swaps else ()
                if news := await self._commit(saved, change, to_swap, sender):
                    return news
                metrics.CONFLICTS.inc()
        finally:
            done.set_result(None)
            if self._last_in_line.get(match_id) is done:
                del self._last_in_line[match_id]
        raise Unavailable("this match is changing too fast: send this again", retry_after=1)

    async def _commit(
        self, old: Saved | None, change: Change, swaps: Sequence[Swap], sender: Watcher | None
    ) -> News | None:
        match_id, began = change.match.id, time.perf_counter()
        chore = chores.upcoming(change.match)
        due = chore.due if chore else None
        try:
            news = await self._matches.commit(old, change, swaps, due, self._hub.hears(match_id))
        except Unavailable:
            # It may have been saved. Only the client can ask again, as its repeat is recognised.
            self._matches.cache.drop(match_id)
            self._hub.refresh(match_id)
            raise
        metrics.COMMIT_TIME.observe(time.perf_counter() - began)
        if news:
            if moves := _moves_made(old, change):
                metrics.MOVES.inc(moves)
            self._hub.deliver(news, skip=sender)
            self._on_commit(news.match, chore)
        return news


def _moves_made(old: Saved | None, change: Change) -> int:
    moves = len(change.match.unlogged) - (len(old.match.unlogged) if old else 0)
    for entry in change.entries:
        moves += len(entry.moves)
    return moves
