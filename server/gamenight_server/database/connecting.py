"""Engines for the two kinds of database."""

from contextlib import suppress
from functools import partial
from typing import Any

import asyncpg
from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

SQLITE = "sqlite:///"
POSTGRESQL = ("postgresql://", "postgres://")
CONNECTIONS = 8  # the most, for one worker
PATIENCE = 5  # seconds, for one transaction
WRITING = {"writing": True}  # as a connection's execution options
FAREWELL = 0.2  # seconds, for cancelling a query and closing its connection


class _Brisk(asyncpg.Connection):  # type: ignore[misc]
    """A frozen PostgreSQL would keep its parent's `close` waiting for ever."""

    async def close(self, **_: object) -> None:
        with suppress(TimeoutError):  # it is then cut
            await super().close(timeout=FAREWELL)


def engine_for(url: str) -> AsyncEngine:
    options: dict[str, Any] = {"pool_size": CONNECTIONS, "max_overflow": 0, "hide_parameters": True}
    if url.startswith(POSTGRESQL):
        # asyncpg reads a URL as psql does.
        connect = partial(asyncpg.connect, url, timeout=PATIENCE, connection_class=_Brisk)
        engine = create_async_engine(
            "postgresql+asyncpg://", async_creator=connect, pool_pre_ping=True, **options
        )
        event.listen(engine.sync_engine, "begin", _begin_on_postgresql)
        return engine
    if not url.startswith(SQLITE) or url == SQLITE:
        raise ValueError("it must be like postgresql://user:password@host/name or sqlite:///file")
    path = URL.create("sqlite+aiosqlite", database=url.removeprefix(SQLITE))
    # It gives up on a lock just before we give up on it, so that the log names the cause.
    engine = create_async_engine(path, connect_args={"timeout": PATIENCE - 0.5}, **options)
    event.listen(engine.sync_engine, "connect", _set_sqlite_up)
    event.listen(engine.sync_engine, "begin", _begin_on_sqlite)
    return engine


def _begin_on_postgresql(connection: Connection) -> None:
    """A node that is cut off mustn't hold its locks until the network gives up on it."""
    if connection.get_execution_options().get("writing"):
        limit = f"SET LOCAL idle_in_transaction_session_timeout = '{2 * PATIENCE}s'"
        connection.exec_driver_sql(limit)


def _set_sqlite_up(driver: Any, _: object) -> None:
    driver.isolation_level = None  # the driver's own transactions begin too late
    cursor = driver.cursor()
    # Deleted names are overwritten, and not just unlinked.
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {setting}")
    cursor.close()


def _begin_on_sqlite(connection: Connection) -> None:
    """A transaction that reads first and writes later would fail, rather than wait, if it lost."""
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
