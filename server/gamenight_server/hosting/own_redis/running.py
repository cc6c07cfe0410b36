"""Runs a durable Redis in a data folder, for as long as the server runs."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO
from urllib.parse import quote

from gamenight_server.hosting.own_redis import keeper, program
from gamenight_server.settings import CannotStart

SOCKET_PATH_BYTES = 100  # a Unix socket's path fails from 104 on macOS, and 108 on Linux
HANDOVER_SECONDS = 15  # for the Redis of a killed server to finish


@contextmanager
def local_redis(data_dir: Path, memory_mb: int) -> Iterator[str]:
    """Start Redis, and give its URL."""
    if sys.platform == "win32":
        raise CannotStart("Redis doesn't run on Windows: use WSL, or pass --redis-url")
    data_dir = data_dir.expanduser().absolute()
    with ExitStack() as stack:
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The second lock passes to Redis, which may outlive a killed server by a moment.
            stack.enter_context(_locked(data_dir / "server.lock", patience=0))
            lock = stack.enter_context(_locked(data_dir / "redis.lock", HANDOVER_SECONDS))
            executable = program.choose(data_dir)
        except OSError as error:
            raise CannotStart(f"can't use the data folder {data_dir}: {error.strerror}") from None
        socket = _socket_path()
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
        }
        flags = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
        command = [sys.executable, "-I", "-S", keeper.__file__, str(lock.fileno()), socket.parent]
        # Leaving this closes the pipe to the keeper, and waits for it.
        process = stack.enter_context(
            subprocess.Popen(
                [*map(str, command), str(executable), *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Ctrl-C must stop the server first, and Redis last
            )
        )
        stack.callback(_let_go, process)
        news = process.stdout.readline().strip() if process.stdout else ""
        if news != "ready":
            raise CannotStart(f"Redis could not start in {data_dir}: {news}")
        yield f"unix://{quote(str(socket))}"


def _let_go(process: subprocess.Popen[str]) -> None:
    """Popen doesn't wait for its process after Ctrl-C."""
    if process.stdin:
        process.stdin.close()
    process.wait()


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


def _socket_path() -> Path:
    name = "redis.sock"
    too_deep = (
        len(f"{tempfile.gettempdir()}/gamenight-12345678/{name}".encode()) > SOCKET_PATH_BYTES
    )
    return Path(tempfile.mkdtemp(prefix="gamenight-", dir="/tmp" if too_deep else None)) / name
