"""Runs Redis for as long as a pipe from the server stays open, and keeps the ledger of its files.

Redis can't watch a pipe itself, so without this a server that is killed would leave it behind.
Run with: LOCK_FD DATA_FOLDER SOCKET COMMAND...
"""

import ctypes
import os
import select
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from gamenight_server.hosting.own_redis import ledger

READY = "ready to accept connections"
LOOK_SECONDS = 1
STOP_SECONDS = 8
PR_SET_PDEATHSIG = 1


def _end_with_keeper() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Keeper:
    def __init__(self, lock: int, data_dir: Path, socket: Path, command: list[str]) -> None:
        self._data_dir = data_dir
        self._socket = socket
        self._noted = ledger.read(data_dir)
        self._noting = threading.Lock()
        self._is_ready = False
        self._redis = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"LC_ALL": "C"},  # Redis exits if its locale isn't installed
            text=True,
            errors="replace",
            pass_fds=[lock],
            preexec_fn=_end_with_keeper,
        )

    def keep(self) -> None:
        """Pass Redis's lines on to the server until it ends."""
        signal.signal(signal.SIGTERM, lambda *_: self._redis.terminate())
        threading.Thread(target=self._watch, daemon=True).start()
        for line in self._redis.stdout or ():
            if READY in line.lower():
                self._is_ready = True
                self._note()
            _tell_server(line)
        self._redis.wait()
        self._note()
        if _server_has_ended(within=0):
            shutil.rmtree(self._socket.parent, ignore_errors=True)

    def _watch(self) -> None:
        while not _server_has_ended(within=LOOK_SECONDS):
            self._note()
            if self._is_ready and not self._socket.exists():
                _tell_server("its socket is gone, so it must start again\n")
                break
        self._redis.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._redis.wait(STOP_SECONDS)
        self._redis.kill()

    def _note(self) -> None:
        # A rewrite may remove a file meanwhile, or the disk be full. The old ledger is still true.
        with self._noting, suppress(OSError):
            if self._is_ready:
                self._noted = ledger.update(self._data_dir, self._noted)


def _server_has_ended(within: float) -> bool:
    return bool(select.select([sys.stdin], [], [], within)[0])


def _tell_server(line: str) -> None:
    with suppress(OSError):
        os.write(sys.stdout.fileno(), line.encode())


if __name__ == "__main__":
    lock, data_dir, socket, *command = sys.argv[1:]
    Keeper(int(lock), Path(data_dir), Path(socket), command).keep()
