"""Gets chores done on time.

The node that commits a match sets a timer for it. In case that node dies, every node also sweeps
Redis for overdue matches. Doing a chore twice is harmless, since only one commit wins.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from gamenight_games import IllegalMove
from gamenight_protocol.errors import NotFound, Unavailable
from gamenight_server import metrics
from gamenight_server.live.tasks import Tasks
from gamenight_server.match import chores
from gamenight_server.match.model import Match
from gamenight_server.play.referee import Referee
from gamenight_server.store import keys
from gamenight_server.store.store import Store
from gamenight_server.thinking.bots import Bots, fall_back

SWEEP_SECONDS = 0.5
TIMER_HORIZON = 20  # seconds; a later chore is seldom reached, and is left to the sweep
REST_SECONDS = 60  # for a match that nobody attends, while the store has no room for it

Archiver = Callable[[Match], Awaitable[None]]


class Scheduler:
    def __init__(self, referee: Referee, store: Store, bots: Bots, tasks: Tasks) -> None:
        self.timers: dict[str, asyncio.TimerHandle] = {}
        self.archiver: Archiver | None = None  # without one, that chore is left to other nodes
        self._referee = referee
        self._store = store
        self._clock = store.clock
        self._bots = bots
        self._tasks = tasks
        self._busy: set[str] = set()

    def arm(self, match: Match, chore: chores.Chore | None) -> None:
        """Set the timer for a match that was just saved."""
        if timer := self.timers.pop(match.id, None):
            timer.cancel()
        if chore and (wait := chore.due - self._clock.now()) < TIMER_HORIZON:
            # uvloop's timers count whole milliseconds, and may fire one early.
            delay = wait + 0.002 if wait > 0 else 0
            self.timers[match.id] = asyncio.get_running_loop().call_later(delay, self._ring, match)

    def stop(self) -> None:
        while self.timers:
            self.timers.popitem()[1].cancel()

    async def sweep(self) -> None:
        for match_id in await self._store.due.take_overdue():
            if match_id not in self._busy:
                metrics.OVERDUE.inc()
                self._begin(match_id, None)

    def _ring(self, match: Match) -> None:
        del self.timers[match.id]
        if match.id not in self._busy:
            self._begin(match.id, match)

    def _begin(self, match_id: str, match: Match | None) -> None:
        self._busy.add(match_id)
        self._tasks.start(self._attend(match_id, match))

    async def _attend(self, match_id: str, match: Match | None) -> None:
        try:
            # Whatever fails here falls due again, and is swept up.
            with suppress(Unavailable, NotFound):
                match = match or await self._store.matches.read_or_forget(match_id)
                if match and match.awaits_archive:
                    if self.archiver:
                        await self.archiver(match)
                elif match and chores.upcoming(match) is None:
                    await self._store.commits.charge_rent(match_id, self._clock.now())
                elif match and await self._may_go_on(match):
                    # A timer that rang meanwhile was ignored, so set it from the latest state.
                    match = await self._do_chore(match)
                    self.arm(match, chores.upcoming(match))
        finally:
            self._busy.discard(match_id)

    async def _may_go_on(self, match: Match) -> bool:
        partition = keys.partition_of(match.id)
        if match.is_attended or await self._store.space.has_to_spare(partition, match.creator):
            return True
        saved = self._store.matches.cache.get(match.id)
        if saved and saved.match is match:  # or else the sweep looks at it again
            await self._store.due.postpone(saved, REST_SECONDS)
        return False

    async def _do_chore(self, match: Match) -> Match:
        chore = self._due_now(match)
        if chore and chore.task in chores.CLOCKS:
            # An outage may have only just begun, and a stalled Redis would save the timeout later.
            await self._store.shards.require_writable(keys.partition_of(match.id))
            chore = self._due_now(match)
        if chore is None:
            return match
        move = await self._bots.move(match, chore.seat) if chore.needs_move else None
        try:
            return await self._commit(match, chore, move)
        except IllegalMove:
            return await self._commit(match, chore, fall_back(match, chore.seat, "illegal"))

    def _due_now(self, match: Match) -> chores.Chore | None:
        failed_at = self._clock.at(self._store.shards.failed_at(keys.partition_of(match.id)))
        return chores.due_now(match, self._clock.now(), recovered_at=failed_at)

    async def _commit(self, match: Match, chore: chores.Chore, move: Any) -> Match:
        news = await self._referee.change(match.id, partial(chores.do, chore=chore, move=move))
        metrics.LATENESS.observe(self._clock.now() - chore.due)
        return news.match
