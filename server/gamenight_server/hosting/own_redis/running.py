"""Runs a durable Redis in a data folder, for as long as the server runs."""

import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from gamenight_server.hosting import scratch
from gamenight_server.hosting.own_redis import damage, keeper, program
from gamenight_server.hosting.own_redis.remarks import warning_in
from gamenight_server.settings import CannotStart

SOCKET_PATH_BYTES = 100  # a Unix socket's path fails from 104 on macOS, and 108 on Linux
HANDOVER_SECONDS = 15  # for the Redis of a killed server to finish
LONGEST_BACK_OFF = 10

log = logging.getLogger(__name__)


@contextmanager
def local_redis(data_dir: Path, memory_mb: int, salvage: bool = False) -> Iterator[str]:
    """Start Redis, and give its URL."""
    if sys.platform == "win32":
        raise CannotStart("Redis doesn't run on Windows: use WSL, or pass --redis-url")
    data_dir = data_dir.expanduser().absolute()
    with ExitStack() as stack:
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(_locked(data_dir / "server.lock", patience=0))
            damage.mention_if_emptied(data_dir)
            socket = stack.enter_context(_socket_path())
            redis = OwnRedis(data_dir, socket, _command(data_dir, socket, memory_mb))
            stack.callback(redis.stop)
            redis.start(salvage)
        except OSError as error:
            raise CannotStart(f"can't use the data folder {data_dir}: {error.strerror}") from None
        threading.Thread(target=redis.keep_running, daemon=True).start()
        yield f"unix://{quote(str(socket))}"


class OwnRedis:
    """A keeper and its Redis. If either ends, the folder is checked and both start again."""

    def __init__(self, data_dir: Path, socket: Path, command: list[str]) -> None:
        self._data_dir = data_dir
        self._socket = socket
        self._command = command
        self._keeper: subprocess.Popen[str] | None = None
        self._stopping = threading.Event()
        self._changing = threading.Lock()

    def start(self, salvage: bool = False) -> None:
        # This lock passes to Redis, which may outlive a killed server or keeper by a moment.
        with _locked(self._data_dir / "redis.lock", HANDOVER_SECONDS) as lock, self._changing:
            if self._stopping.is_set():
                return
            damage.check(self._data_dir, salvage)
            scratch.restore(self._socket.parent)
            arguments = map(str, [lock.fileno(), self._data_dir, self._socket, *self._command])
            self._keeper = subprocess.Popen(
                [sys.executable, "-P", "-m", keeper.__name__, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Ctrl-C must stop the server first, and Redis last
            )
        warnings: list[str] = []
        for line in self._lines():
            if keeper.READY in line.lower():
                break
            warnings += filter(None, [warning_in(line)])
        else:
            raise CannotStart(
                f"Redis could not start in {self._data_dir}: "
                f"{' / '.join(warnings[-3:]) or 'it said nothing'}. If its files are damaged, "
                "restore a backup, or pass another --data-dir"
            )
        for warning in warnings:
            log.warning(f"Redis says: {warning}")

    def keep_running(self) -> None:
        back_off = 0.1
        while True:
            began, last_line = time.monotonic(), "it said nothing"
            for line in self._lines():
                last_line = line.strip() or last_line
                if warning := warning_in(line):
                    log.warning(f"Redis says: {warning}")
            if self._stopping.is_set():
                return
            self._let_go()
            ran_long = time.monotonic() - began > LONGEST_BACK_OFF
            back_off = 0.1 if ran_long else min(2 * back_off, LONGEST_BACK_OFF)
            log.error(
                f"Redis exited, and starts again in {back_off:g} s", extra={"last_line": last_line}
            )
            self._stopping.wait(back_off)
            try:
                self.start()
            except (CannotStart, OSError) as error:
                log.error(str(error))

    def stop(self) -> None:
        self._stopping.set()
        self._let_go()

    def _lines(self) -> Iterator[str]:
        """What Redis prints, until its keeper ends."""
        if (process := self._keeper) and (output := process.stdout) and not output.closed:
            while line := output.readline():
                yield line
            output.close()
            # Only on Linux does Redis end by itself when its keeper is killed.
            with suppress(OSError):
                if process.wait() != 0:
                    os.killpg(process.pid, signal.SIGTERM)

    def _let_go(self) -> None:
        """Close the pipe to the keeper, and wait for it."""
        with self._changing:
            if self._keeper and self._keeper.stdin:
                self._keeper.stdin.close()
                self._keeper.wait()


def _command(data_dir: Path, socket: Path, memory_mb: int) -> list[str]:
    settings = {
        "dir": data_dir,
        "port": 0,
        "unixsocket": socket,
        "unixsocketperm": 700,
        "appendonly": "yes",
        "appendfsync": "always",
        "save": "",
        "maxmemory": f"{memory_mb}mb",
        "maxmemory-policy": "noeviction",
        "crash-log-enabled": "no",  # it would put a match's seed in our log
    }
    flags = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
    return [str(program.choose(data_dir)), *flags]


@contextmanager
def _locked(path: Path, patience: float) -> Iterator[IO[str]]:
    import fcntl  # not on Windows

    give_up_at = time.monotonic() + patience
    with path.open("a") as file:
        while True:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() >= give_up_at:
                    raise CannotStart(
                        f"the data folder {path.parent} is in use by another gamenight: "
                        "stop that one, or pass another --data-dir"
                    ) from None
                time.sleep(0.05)
        yield file


@contextmanager
def _socket_path() -> Iterator[Path]:
    name = "redis.sock"
    too_deep = (
        len(f"{tempfile.gettempdir()}/gamenight-12345678/{name}".encode()) > SOCKET_PATH_BYTES
    )
    with scratch.scratch_folder("gamenight-", within="/tmp" if too_deep else None) as folder:
        yield folder / name
