"""One process that serves requests."""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from types import FrameType

import msgspec
import uvicorn

from gamenight_ai.registry import load_plug_ins
from gamenight_server.api.connections import HttpConnection
from gamenight_server.app import make_app
from gamenight_server.hosting import logs
from gamenight_server.hosting.listener import BACKLOG
from gamenight_server.node import Node
from gamenight_server.settings import Settings

GRACE_SECONDS = 3  # for requests under way, once the server stops
KEEP_ALIVE_SECONDS = 75  # longer than a proxy's usual 60, so that the proxy closes first
# Moves in flight would set off Python's usual collection every 700 objects, and be promoted by it.
# Full collections come as often as they usually do.
GC_THRESHOLDS = (10_000, 2, 2)


class Worker(uvicorn.Server):
    def __init__(self, settings: Settings, on_ready: Callable[[], None]) -> None:
        self._node = Node(settings)
        self._on_ready = on_ready
        app, self._door = make_app(self._node)
        config = uvicorn.Config(
            app,
            http=HttpConnection.leading_to(self._door, settings.limits.request_seconds),
            ws="none",  # the door takes them
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # the gate reads them
            backlog=BACKLOG,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # what exists now is for good, so collections needn't walk it
        gc.set_threshold(*GC_THRESHOLDS)
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's, this doesn't raise the signal again: there is Redis still to stop."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._node.draining = True
        await asyncio.sleep(self._node.settings.drain_seconds)
        self._node.stopping.set()
        await asyncio.gather(super().shutdown(sockets), self._door.close_all())


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _say_ready() -> None:
    with suppress(OSError):
        print("ready", flush=True)


def main() -> None:
    """One of several workers. Settings come on a pipe, which keeps a password out of `ps`."""
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    logs.set_up()
    with redirect_stdout(sys.stderr):  # the supervisor reads standard output
        load_plug_ins()
    settings = msgspec.json.decode(sys.stdin.buffer.readline(), type=Settings)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    Worker(settings, _say_ready).run([socket.socket(fileno=int(sys.argv[1]))])


if __name__ == "__main__":
    main()
