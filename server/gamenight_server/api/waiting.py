"""Keeps a request waiting for news."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import Protocol, TypeVar

from gamenight_protocol.players import Await
from gamenight_protocol.requests import MAX_WAIT
from gamenight_server import metrics
from gamenight_server.api.call import Call


class Marked(Protocol):
    @property
    def mark(self) -> str: ...


MarkedT = TypeVar("MarkedT", bound=Marked)


async def wait_for(call: Call, news: asyncio.Event, seconds: float) -> None:
    """It ends early if the client has gone or the server stops, and refuses a revoked key."""
    reasons = [news.wait(), call.node.stopping.wait(), call.hung_up()]
    waits = [asyncio.create_task(reason) for reason in reasons]
    began = time.perf_counter()
    try:
        with call.badge.watched(news.set) if call.badge else nullcontext():
            await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        call.waited += time.perf_counter() - began
        for wait in waits:
            wait.cancel()
    if call.badge and (refusal := call.badge.refusal()):
        raise refusal


async def next_mark(
    call: Call, query: Await, news: asyncio.Event, read: Callable[[], Awaitable[MarkedT]]
) -> MarkedT:
    """What `read` gives, as soon as its mark is another. `news` is set whenever it may be."""
    until = time.monotonic() + min(query.wait or 0, MAX_WAIT)
    found = await read()
    known = query.mark or found.mark
    with call.limiter.watching(call.address), metrics.POLLS.track_inprogress():
        while found.mark == known and (left := until - time.monotonic()) > 0:
            await wait_for(call, news, left)
            if not news.is_set():
                break
            news.clear()
            found = await read()
    return found
