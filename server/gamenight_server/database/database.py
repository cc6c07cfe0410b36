"""Runs queries, each in a transaction of its own. Addresses take turns at the connections."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Concatenate, ParamSpec, TypeVar

import asyncpg
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from gamenight_protocol.errors import Unavailable
from gamenight_server.database.connecting import CONNECTIONS, PATIENCE, WRITING, engine_for
from gamenight_server.database.migrating import NewerSchema, migrate
from gamenight_server.turns import Turns, asker

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]

FAILURES = (DBAPIError, OSError, asyncpg.PostgresError, asyncpg.InterfaceError, NewerSchema)
EACH = 2  # connections that one address may hold
REST_SECONDS = 0.5  # after a failure, for which nothing is tried, so that no queue builds up

log = logging.getLogger(__name__)


class Database:
    """Whatever goes wrong is `Unavailable`, after which a write may or may not have happened."""

    def __init__(self, url: str, most_waiting: float = math.inf) -> None:
        self._turns = Turns(CONNECTIONS, EACH, most_waiting, "queries")
        self._engine = engine_for(url)
        self._writer = self._engine.execution_options(**WRITING)
        # SQLite has one writer at a time, and would have the others sleep and poll.
        alone = self._engine.dialect.name == "sqlite"
        self._writing: AbstractAsyncContextManager[None] = (
            asyncio.Lock() if alone else nullcontext()
        )
        self._migrated = False
        self._trouble = ""
        self._rests_until = 0.0

    async def read(self, query: Query[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        async with self._turns.turn(asker.get()):
            return await self._run(lambda connection: query(connection, *arguments, **named), False)

    async def write(self, query: Query[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        async with self._turns.turn(asker.get()), self._writing:
            return await self._run(lambda connection: query(connection, *arguments, **named), True)

    async def migrate(self) -> None:
        """This alone raises the `FAILURES` themselves, and takes as long as it needs."""
        async with self._writer.begin() as connection:
            await connection.run_sync(migrate)
        self._migrated = True

    async def close(self) -> None:
        await self._engine.dispose()

    async def _run(self, query: Callable[[Connection], T], writing: bool) -> T:
        if time.monotonic() < self._rests_until:
            raise _away()
        try:
            async with asyncio.timeout(PATIENCE):
                if not self._migrated:  # it may have been away when the server started
                    await self.migrate()
                async with (self._writer if writing else self._engine).begin() as connection:
                    answer = await connection.run_sync(query)
        except FAILURES as error:
            self._rests_until = time.monotonic() + REST_SECONDS
            if self._trouble != (trouble := cause_of(error)):
                self._trouble = trouble
                log.error("the database has failed", extra={"cause": trouble})
            raise _away() from None
        if self._trouble:
            self._trouble = ""
            log.info("the database is back")
        return answer


def cause_of(error: BaseException) -> str:
    """One line, without the statement or its values."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or "it didn't answer in time"


def _away() -> Unavailable:
    return Unavailable("the database can't be reached, though play goes on", retry_after=2)
