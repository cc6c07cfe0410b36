"""Runs several workers on one listening socket, and replaces any that dies."""

import logging
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from gamenight_server import metrics
from gamenight_server.hosting.metrics_folder import MetricsFolder
from gamenight_server.settings import CannotStart, Settings

WORKER = "gamenight_server.hosting.worker"
LOOK_SECONDS = 0.5
STOP_SECONDS = 9

log = logging.getLogger(__name__)


def supervise(
    settings: Settings, listener: socket.socket, count: int, on_ready: Callable[[], None]
) -> None:
    """Run until interrupted."""
    workers: list[subprocess.Popen[bytes]] = []
    with MetricsFolder() as folder:
        try:
            workers.extend(_start(settings, listener, folder.path) for _ in range(count))
            if not all(worker.stdout and worker.stdout.readline() for worker in workers):
                raise CannotStart("a worker failed to start, as its log above says")
            folder.tend()
            on_ready()
            while True:
                time.sleep(LOOK_SECONDS)
                folder.tend()
                for index, worker in enumerate(workers):
                    if worker.poll() is not None:
                        log.error("a worker died", extra={"exit": worker.returncode})
                        folder.forget(worker.pid)
                        _close_pipes(worker)
                        workers[index] = _start(settings, listener, folder.path)
        finally:
            listener.close()
            _stop(workers)


def _start(settings: Settings, listener: socket.socket, folder: Path) -> subprocess.Popen[bytes]:
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", WORKER, str(listener.fileno())],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {metrics.SHARED_FOLDER: str(folder)},
        pass_fds=[listener.fileno()],
        start_new_session=True,
    )
    if worker.stdin:
        worker.stdin.write(msgspec.json.encode(settings) + b"\n")
    return worker


def _stop(workers: list[subprocess.Popen[bytes]]) -> None:
    give_up_at = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.terminate()
    for worker in workers:
        with suppress(subprocess.TimeoutExpired):
            worker.wait(max(0, give_up_at - time.monotonic()))
        worker.kill()
        worker.wait()
        _close_pipes(worker)


def _close_pipes(worker: subprocess.Popen[bytes]) -> None:
    for pipe in (worker.stdin, worker.stdout):
        if pipe:
            pipe.close()
