"""Real databases: a file for SQLite, and a PostgreSQL on loopback from conda-forge."""

import asyncio
import itertools
import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import asyncpg
import psutil

from loadtest.programs import installed
from tests.harness.redis_server import free_port
from tests.harness.waiting import eventually

USER = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root


class Sqlite:
    def __init__(self, folder):
        self.path = Path(folder) / "gamenight.sqlite"
        self.url = f"sqlite:///{self.path}"

    def rows(self, statement):
        with closing(sqlite3.connect(self.path, timeout=30)) as connection, connection:
            return connection.execute(statement).fetchall()


class PostgresDatabase:
    def __init__(self, url):
        self.url = url

    def rows(self, statement):
        async def fetch():
            connection = await asyncpg.connect(self.url)
            try:
                return list(map(tuple, await connection.fetch(statement)))
            finally:
                await connection.close()

        return asyncio.run(fetch())


class Postgres:
    """It restarts on the same files and port."""

    def __init__(self):
        self.port = free_port()
        self.programs = installed("postgresql=18", "bin")
        self._folder = Path(tempfile.mkdtemp(prefix="gamenight-postgres-"))
        self._names = itertools.count()
        self._own = PostgresDatabase(self._url("postgres"))
        flags = ["--username", "gamenight", "--encoding", "UTF8", "--locale", "C", "--no-sync"]
        if USER:
            shutil.chown(self._folder, USER)
        assert self._run("initdb", *flags).wait() == 0, (self._folder / "log").read_text()
        self.start()

    def start(self):
        self.process = self._run("postgres", "-p", str(self.port), "-k", "", "-h", "127.0.0.1")
        eventually(self._answers)

    def database(self):
        name = f"test_{next(self._names)}"
        self._own.rows(f"CREATE DATABASE {name}")
        return PostgresDatabase(self._url(name))

    @contextmanager
    def frozen(self):
        """A silent outage: connections are accepted, and nothing is answered."""
        self._freeze()
        try:
            yield
        finally:
            self._signal(self._processes(), signal.SIGCONT)

    @contextmanager
    def killed(self):
        self._freeze()
        processes = self._processes()
        self._signal(processes, signal.SIGKILL)
        self.process.wait()
        eventually(lambda: all(map(_is_gone, processes)))
        try:
            yield
        finally:
            self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)  # which frees its shared memory
            self.process.wait()
        shutil.rmtree(self._folder)

    def _freeze(self):
        """Its first process first, so that it starts no other."""
        self.process.send_signal(signal.SIGSTOP)
        eventually(lambda: psutil.Process(self.process.pid).status() == psutil.STATUS_STOPPED)
        self._signal(self._processes(), signal.SIGSTOP)

    def _processes(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children()]

    def _signal(self, processes, number):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def _run(self, program, *flags):
        command = [self.programs / program, "-D", self._folder / "data", *flags]
        with (self._folder / "log").open("a") as log:
            return subprocess.Popen(command, stdout=log, stderr=log, cwd=self._folder, user=USER)

    def _url(self, name):
        return f"postgresql://gamenight@127.0.0.1:{self.port}/{name}"

    def _answers(self):
        assert self.process.poll() is None, (self._folder / "log").read_text()
        with suppress(OSError, asyncpg.PostgresError):
            return self._own.rows("SELECT 1")


def _is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
