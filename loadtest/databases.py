"""Real databases: a file for SQLite, and a PostgreSQL on loopback from conda-forge."""

import asyncio
import itertools
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import asyncpg

from loadtest.programs import installed

POSTGRESQL = "18"  # as in deploy/
USER = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
START_SECONDS = 120

Rows = list[tuple[Any, ...]]


class Sqlite:
    def __init__(self, folder: str | Path) -> None:
        self.path = Path(folder) / "gamenight.sqlite"
        self.url = f"sqlite:///{self.path}"

    def rows(self, statement: str) -> Rows:
        with closing(sqlite3.connect(self.path, timeout=30)) as connection, connection:
            return connection.execute(statement).fetchall()


class PostgresDatabase:
    def __init__(self, url: str) -> None:
        self.url = url

    def rows(self, statement: str) -> Rows:
        async def fetch() -> Rows:
            connection = await asyncpg.connect(self.url)
            try:
                return list(map(tuple, await connection.fetch(statement)))
            finally:
                await connection.close()

        with ThreadPoolExecutor(1) as thread:  # the caller's may have an event loop already
            return thread.submit(asyncio.run, fetch()).result()


class Postgres:
    """It restarts on the same files and port."""

    def __init__(self, port: int = 0) -> None:
        with socket.create_server(("127.0.0.1", port)) as probe:
            self.port: int = probe.getsockname()[1]
        self.programs = installed(f"postgresql={POSTGRESQL}", "bin")
        self._folder = Path(tempfile.mkdtemp(prefix="gamenight-postgres-"))
        self._names = itertools.count()
        self._own = PostgresDatabase(self._url("postgres"))
        flags = ["--username", "gamenight", "--encoding", "UTF8", "--locale", "C", "--no-sync"]
        if USER:
            shutil.chown(self._folder, USER)
        if self._run("initdb", *flags).wait():
            raise self._failure()
        self.start()

    def start(self) -> None:
        self.process = self._run("postgres", "-p", str(self.port), "-k", "", "-h", "127.0.0.1")
        give_up_at = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < give_up_at:
            with suppress(OSError, asyncpg.PostgresError):
                self._own.rows("SELECT 1")
                return
            time.sleep(0.05)
        raise self._failure()

    def database(self) -> PostgresDatabase:
        name = f"test_{next(self._names)}"
        self._own.rows(f"CREATE DATABASE {name}")
        return PostgresDatabase(self._url(name))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.send_signal(signal.SIGQUIT)  # which frees its shared memory
        self.process.wait()
        shutil.rmtree(self._folder)

    def _run(self, program: str, *flags: str) -> subprocess.Popen[bytes]:
        command = [str(self.programs / program), "-D", str(self._folder / "data"), *flags]
        with (self._folder / "log").open("a") as log:
            return subprocess.Popen(command, stdout=log, stderr=log, cwd=self._folder, user=USER)

    def _url(self, name: str) -> str:
        return f"postgresql://gamenight@127.0.0.1:{self.port}/{name}"

    def _failure(self) -> RuntimeError:
        return RuntimeError(f"PostgreSQL didn't start:\n{(self._folder / 'log').read_text()}")
