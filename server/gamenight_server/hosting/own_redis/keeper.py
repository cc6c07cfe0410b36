"""Keeps Redis running for as long as a pipe from the server stays open.

Redis can't watch a pipe itself, so without this a server that is killed would leave it behind.
Run as: keeper.py LOCK_FD SOCKET_FOLDER COMMAND...
"""

import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

LONGEST_BACK_OFF = 10
STOP_SECONDS = 8
PR_SET_PDEATHSIG = 1


def _end_with_keeper() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Keeper:
    def __init__(self, lock: int, command: list[str]) -> None:
        self._lock = lock
        self._command = command
        self._redis: subprocess.Popen[str] | None = None
        self._stopping = threading.Event()
        self._starting = threading.Lock()

    def keep(self) -> int:
        """Restart Redis whenever it exits, unless it never came up at all."""
        back_off, has_served = 0.1, False
        while True:
            with self._starting:
                if self._stopping.is_set():
                    return 0
                self._redis = self._start()
            began, last_line = time.monotonic(), "it said nothing"
            for line in self._redis.stdout or ():
                last_line = line.strip() or last_line
                if not has_served and "ready to accept connections" in line.lower():
                    has_served = True
                    _tell_server("ready")
            self._redis.wait()
            if self._stopping.is_set():
                return 0
            if not has_served:
                _tell_server(last_line)
                return 1
            ran_long = time.monotonic() - began > LONGEST_BACK_OFF
            back_off = 0.1 if ran_long else min(2 * back_off, LONGEST_BACK_OFF)
            _log_exit(last_line, back_off)
            self._stopping.wait(back_off)

    def stop_when_the_server_ends(self) -> None:
        os.read(sys.stdin.fileno(), 1)
        with self._starting:
            self._stopping.set()
        if self._redis:
            self._redis.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._redis.wait(STOP_SECONDS)
            self._redis.kill()

    def _start(self) -> subprocess.Popen[str]:
        return subprocess.Popen(
            self._command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            pass_fds=[self._lock],
            preexec_fn=_end_with_keeper,
        )


def _tell_server(line: str) -> None:
    with suppress(OSError):
        print(line, flush=True)


def _log_exit(last_line: str, back_off: float) -> None:
    line = {
        "time": round(time.time(), 3),
        "level": "error",
        "message": f"Redis exited, and starts again in {back_off:g} s",
        "last_line": last_line,
    }
    with suppress(OSError):
        print(json.dumps(line), file=sys.stderr, flush=True)


if __name__ == "__main__":
    lock, socket_folder, *command = sys.argv[1:]
    keeper = Keeper(int(lock), command)
    threading.Thread(target=keeper.stop_when_the_server_ends, daemon=True).start()
    try:
        sys.exit(keeper.keep())
    finally:
        shutil.rmtree(socket_folder, ignore_errors=True)
