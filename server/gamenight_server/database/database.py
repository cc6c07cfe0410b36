"""Runs queries, each in a transaction of its own. Addresses take turns at the connections."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Concatenate, ParamSpec, TypeVar

import asyncpg
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from gamenight_protocol.errors import Unavailable
from gamenight_server import metrics
from gamenight_server.database.connecting import CONNECTIONS, PATIENCE, WRITING, engine_for
from gamenight_server.database.migrating import NewerSchema, migrate
from gamenight_server.turns import Turns, asker

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], T]

FAILURES = (DBAPIError, OSError, asyncpg.PostgresError, asyncpg.InterfaceError, NewerSchema)
EACH = 2  # connections that one address may hold
PROBE_SECONDS = 0.25
PASSING = ("08", "53", "57")  # SQLSTATE's classes: connections, resources, starting and stopping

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
        # Both for reading and for writing, since a full disk or a lock stops only the one.
        self._troubles: dict[bool, str] = {}
        self._probes: dict[bool, asyncio.Task[None]] = {}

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
        probes = list(self._probes.values())
        for probe in probes:
            probe.cancel()
        await asyncio.gather(*probes, return_exceptions=True)
        await self._engine.dispose()

    async def _run(self, query: Callable[[Connection], T], writing: bool) -> T:
        if writing in self._probes:
            raise _away()
        try:
            answer = await self._transact(query, writing)
        except FAILURES as error:
            self._report(error, writing)
            if writing not in self._probes:
                self._probes[writing] = asyncio.create_task(self._probe(writing))
            raise _away() from None
        if self._troubles.pop(writing, None) and not self._troubles:
            log.info("the database is back")
        return answer

    async def _transact(self, query: Callable[[Connection], T], writing: bool) -> T:
        async with asyncio.timeout(PATIENCE):
            if not self._migrated:  # it may have been away when the server started
                await self.migrate()
            async with (self._writer if writing else self._engine).begin() as connection:
                return await connection.run_sync(query)

    async def _probe(self, writing: bool) -> None:
        """Until an empty transaction gets through, it alone waits, and all others are refused."""
        try:
            while True:
                await asyncio.sleep(PROBE_SECONDS)
                try:
                    return await self._transact(lambda _: None, writing)
                except FAILURES as error:
                    self._report(error, writing)
        finally:
            del self._probes[writing]

    def _report(self, error: Exception, writing: bool) -> None:
        metrics.DATABASE_FAILURES.inc()
        if (trouble := cause_of(error)) not in self._troubles.values():
            log.error("the database has failed", extra={"cause": trouble})
        self._troubles[writing] = trouble


def is_outage(error: BaseException) -> bool:
    """Whether PostgreSQL's failure passes by itself, unlike a wrong password."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return isinstance(cause, OSError) or str(getattr(cause, "sqlstate", "")).startswith(PASSING)


def cause_of(error: BaseException) -> str:
    """One line, without the statement or its values."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or "it didn't answer in time"


def _away() -> Unavailable:
    return Unavailable("the database can't be reached, though play goes on", retry_after=2)
