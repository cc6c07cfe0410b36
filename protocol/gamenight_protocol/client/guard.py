"""Stands between a bot and its table, so that no fault of the bot's holds the others up."""

import asyncio
import inspect
import logging
import math
import threading
import time
from concurrent.futures import Future
from typing import Any

from gamenight_protocol.client.match import Bot
from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.messages import Move, State

CLOCK_SHARE = 0.9  # of what is left on the clock; the rest is for the move's way to the server

_log = logging.getLogger("gamenight_protocol")


class BotFailed(Exception):
    """For a bot that runs elsewhere to raise. Its message is logged, with no traceback."""


class Guard:
    """For one match. As in the arena, a bot that fails has the cautious move made for it."""

    def __init__(self, bot: Bot, think_seconds: float) -> None:
        self.asked_at = time.monotonic()
        self.faults = 0
        self._bot = bot
        self._think_seconds = think_seconds

    async def decide(self, state: State) -> Move:
        self.asked_at = time.monotonic()
        seconds = self._think_seconds
        # A clock that has run out in an outage is about to be started again.
        if state.deadline is not None and state.deadline > state.time:
            seconds = min(seconds, CLOCK_SHARE * (state.deadline - state.time))
        limit = asyncio.timeout(seconds if seconds < math.inf else None)
        try:
            async with limit:
                move = await self._ask(state)
            if not isinstance(move, dict):
                raise BotFailed(f"a move is a dict, as in `prompt.moves`, not {move!r:.200}")
            encode(move, Encoding.MSGPACK)  # what can't be sent is the bot's fault too
        except (Exception, SystemExit) as error:
            late = BotFailed(f"it took over {seconds:.3g} s")
            return self.instead(state, late if limit.expired() else error)
        return move

    def instead(self, state: State, error: BaseException) -> Move:
        """Only a match's first fault is a warning, since a bot often repeats it."""
        assert state.prompt
        self.faults += 1
        is_told = type(error).__module__.startswith("gamenight_protocol")
        _log.log(
            logging.WARNING if self.faults == 1 else logging.DEBUG,
            "Match %s, decision %d: the bot failed, so the cautious move is made: %s",
            state.match,
            state.prompt.decision,
            error if is_told else repr(error),
            exc_info=None if is_told else error,
        )
        return state.prompt.moves[-1]

    async def _ask(self, state: State) -> Any:
        is_async = inspect.iscoroutinefunction(self._bot)
        move = self._bot(state) if is_async else await _in_a_thread(self._bot, state)
        return await move if inspect.isawaitable(move) else move


async def _in_a_thread(bot: Bot, state: State) -> Any:
    """Not in a pool, which a few stuck calls would fill, and which Python waits for at exit."""
    outcome: Future[Any] = Future()
    outcome.set_running_or_notify_cancel()

    def think() -> None:
        try:
            outcome.set_result(bot(state))
        except (StopIteration, SystemExit) as error:  # which an event loop can't pass on
            failure = RuntimeError(f"the bot raised {error!r}")
            failure.__cause__ = error
            outcome.set_exception(failure)
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=think, daemon=True).start()
    return await asyncio.wrap_future(outcome)
