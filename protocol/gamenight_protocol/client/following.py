"""A player's own socket, which outlives any one TCP connection."""

import asyncio
from collections.abc import AsyncGenerator, Callable

from gamenight_protocol.client.answers import read_message
from gamenight_protocol.client.backoff import PASSING, Backoff
from gamenight_protocol.client.rest import Rest
from gamenight_protocol.client.sockets import dial, type_of
from gamenight_protocol.codec import Encoding
from gamenight_protocol.errors import ApiError, Error
from gamenight_protocol.players import Me
from gamenight_protocol.requests import Hello


async def follow(rest: Rest) -> AsyncGenerator[Me, None]:
    """The socket is read in a task of its own, so a slow caller is never given an old `Me`."""
    newest: Me | None = None
    given, news = None, asyncio.Event()

    def take(me: Me) -> None:
        nonlocal newest
        newest = me
        news.set()

    reader = asyncio.create_task(_stay_connected(rest, take))
    reader.add_done_callback(lambda _: news.set())
    try:
        while await news.wait():
            news.clear()
            if reader.done():
                reader.result()  # it ends only by raising
            if newest and newest.mark != given:
                given = newest.mark
                yield newest
    finally:
        reader.cancel()
        await asyncio.gather(reader, return_exceptions=True)


async def _stay_connected(rest: Rest, take: Callable[[Me], None]) -> None:
    backoff = Backoff(rest.patience)
    while True:
        try:
            async with (
                dial(rest, "/v1/me", Hello(rest.own_key())) as socket,
                asyncio.timeout(rest.timeout) as greeting,
            ):
                while True:
                    frame = await socket.recv(decode=False)
                    if (kind := type_of(frame)) == "error":
                        raise ApiError.from_message(read_message(frame, Encoding.MSGPACK, Error))
                    if kind == "me":
                        greeting.reschedule(None)
                        backoff.restart()
                        take(read_message(frame, Encoding.MSGPACK, Me))
        except PASSING as error:
            await backoff.wait(error)
