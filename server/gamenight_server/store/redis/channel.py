"""One connection to Redis, whose replies are parsed as they arrive."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from hiredis import Reader, pack_command
from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
)
from redis.exceptions import ConnectionError, RedisError, ResponseError

from gamenight_server.store.redis.address import PATIENCE

Command = tuple[str | bytes | int | float, ...]

# Silence is counted in ticks, not seconds, so that a busy event loop isn't taken for a dead Redis.
SILENT_TICKS = 6

_pack: Callable[[Command], bytes] = pack_command  # type: ignore[assignment]


class Channel(asyncio.Protocol):
    """Carries one pipeline at a time. A reply is a value or a `ResponseError`."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.lost: asyncio.Future[str] = self._loop.create_future()  # gives the cause
        self._reader = Reader(replyError=ResponseError)
        self._replies: list[Any] = []
        self._expected = 0
        self._then: Callable[[list[Any]], None] | None = None
        self._silence = 0

    @classmethod
    async def open(cls, details: AbstractConnection) -> "Channel":
        """Connect and log in as redis-py would, from a connection of its that isn't connected."""
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(PATIENCE):
            if isinstance(details, Connection):
                tls = details.ssl_context.get() if isinstance(details, SSLConnection) else None
                _, channel = await loop.create_connection(cls, details.host, details.port, ssl=tls)
            else:
                assert isinstance(details, UnixDomainSocketConnection)
                _, channel = await loop.create_unix_connection(cls, details.path)
        try:
            if details.password or details.username:
                user = [details.username] if details.username else []
                await channel.ask("AUTH", *user, details.password or "")
            if details.db:
                await channel.ask("SELECT", details.db)
        except BaseException:
            channel.close()
            raise
        return channel

    def exchange(self, commands: Sequence[Command], then: Callable[[list[Any]], None]) -> None:
        """Send commands in one write. `then` gets all their replies, unless the channel is lost."""
        self._expected, self._then, self._silence = len(commands), then, 0
        if not self._transport.is_closing():
            self._transport.write(b"".join(map(_pack, commands)))

    async def ask_all(self, *commands: Command) -> list[Any]:
        replies: asyncio.Future[list[Any]] = self._loop.create_future()
        self.exchange(commands, replies.set_result)
        either: list[asyncio.Future[Any]] = [replies, self.lost]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not replies.done():
            raise ConnectionError(self.lost.result())
        return replies.result()

    async def ask(self, *command: str | bytes | int | float) -> Any:
        (reply,) = await self.ask_all(command)
        if isinstance(reply, RedisError):
            raise reply
        return reply

    def close(self, cause: str = "the connection was closed") -> None:
        if not self.lost.done():
            self.lost.set_result(cause)
            self._ticker.cancel()
            self._transport.abort()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._tick()

    def connection_lost(self, error: Exception | None) -> None:
        self.close(str(error or "Redis closed the connection"))

    def data_received(self, data: bytes) -> None:
        self._silence = 0
        reader, replies = self._reader, self._replies
        reader.feed(data)
        while (reply := reader.gets()) is not False:
            replies.append(reply)
        if len(replies) >= self._expected and (then := self._then):
            self._replies, self._then = [], None
            then(replies)

    def _tick(self) -> None:
        self._ticker = self._loop.call_later(PATIENCE / SILENT_TICKS, self._tick)
        self._silence += self._then is not None
        if self._silence >= SILENT_TICKS:
            self.close("no answer in time")


def pairs(reply: Any) -> dict[str, str]:
    """The names and texts that alternate in a reply, or none if it is a refusal."""
    both = zip(reply[::2], reply[1::2], strict=True) if isinstance(reply, list) else ()
    return {name.decode(): value.decode() for name, value in both if isinstance(value, bytes)}
