"""Gets a move for a seat that a bot plays, come what may."""

import asyncio
import hashlib
import logging
import math
import time
from typing import Any

from gamenight_ai import BOTS, lineup
from gamenight_server import metrics
from gamenight_server.match.model import Match
from gamenight_server.settings import Settings
from gamenight_server.tester import TESTER
from gamenight_server.thinking import jobs
from gamenight_server.thinking.pool import JobFailed, Pool
from gamenight_server.turns import Turns

CATCH_UP = 0.05  # seconds of the pace that may be made up for, since timers are late

NICENESS = 5  # after the event loop, which everybody waits for, and before advice

log = logging.getLogger(__name__)


class Bots:
    def __init__(self, settings: Settings) -> None:
        self.pool = Pool(settings.bot_processes, settings.limits.bot_seconds, NICENESS)
        # Matches that nobody is playing in share a pace, and queue outside the pool. So any number
        # of them leaves time for those that somebody is waiting on, and none runs out of budget.
        size = settings.bot_processes
        self._unattended = Turns(size, size, math.inf, "bots")
        self._pace = Turns(1, 1, math.inf, "moves")
        self._gap = 1 / settings.limits.bot_only_moves_per_second if settings.rate_limits else 0
        self._next_slot = 0.0

    async def move(self, match: Match, seat: int) -> Any:
        if self._gap and not match.is_attended and match.creator != TESTER:
            await self._keep_pace(match.creator)
        began = time.perf_counter()
        try:
            return await self._think(match, seat)
        except JobFailed as failure:
            return fall_back(match, seat, failure.cause, str(failure))
        except Exception as error:
            return fall_back(match, seat, "error", repr(error))
        finally:
            metrics.BOT_TIME.labels(match.game.id).observe(time.perf_counter() - began)

    async def _think(self, match: Match, seat: int) -> Any:
        game, level = match.game, match.seats[seat].bot or lineup(match.game.id).usual
        question = jobs.Question.of(game, match.state, seat)
        if len(question.choices.moves) == 1 and not question.choices.compose:
            return question.choices.cautious
        job = (jobs.Rules.of(game), level, question, _luck(match, seat))
        bots = BOTS[game.id]
        if bots[level].quick and not bots.is_plug_in(level):
            return jobs.choose(*job)
        if match.is_attended:
            return await self.pool.run(jobs.choose, *job, address=match.creator)
        async with self._unattended.turn(match.creator):
            return await self.pool.run(jobs.choose, *job, address=match.creator)

    async def _keep_pace(self, address: str) -> None:
        async with self._pace.turn(address):
            await asyncio.sleep(self._next_slot - time.monotonic())
            self._next_slot = max(self._next_slot, time.monotonic() - CATCH_UP) + self._gap


def fall_back(match: Match, seat: int, cause: str, detail: str = "") -> Any:
    """The plain move that stands in for a bot's, so that the table goes on."""
    metrics.FALLBACKS.labels(cause).inc()
    about = {"match": match.id, "seat": seat, "cause": cause, "detail": detail}
    log.warning("a bot failed, so a plain move was made", extra=about)
    return match.game.choices(match.state, seat).cautious


def _luck(match: Match, seat: int) -> bytes:
    """A bot's own randomness. It tells nothing of the dice, yet a seeded match repeats exactly."""
    source = f"gamenight/bot:{seat}:{match.answered[seat]}:{match.seed}"
    return hashlib.sha256(source.encode()).digest()
