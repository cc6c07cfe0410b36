"""From start to stop: the port, then Redis and the database, then the workers."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from msgspec.structs import replace

from gamenight_ai.registry import load_plug_ins
from gamenight_server.hosting import logs
from gamenight_server.hosting.listener import allow_many_files, listen, url_of
from gamenight_server.hosting.supervisor import supervise
from gamenight_server.hosting.worker import Worker
from gamenight_server.settings import CannotStart, Risks, Settings
from gamenight_server.store.redis import checkup
from gamenight_server.store.redis.address import Address

log = logging.getLogger(__name__)


def serve(
    settings: Settings,
    host: str,
    port: int,
    workers: int,
    redis: AbstractContextManager[str],
    database: Callable[[], str | None],
) -> None:
    """Serve until Ctrl-C or SIGTERM. Entering `redis` gives its URL, as `database` does."""
    if workers > 1 and sys.platform == "win32":
        raise CannotStart("several workers need WSL on Windows")
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, _interrupt)
    logs.set_up()
    for fault in load_plug_ins():
        log.error(fault)
    allow_many_files()
    with suppress(KeyboardInterrupt), listen(host, port) as listener, redis as url:
        _inspect(url, settings.risks)
        settings = replace(settings, redis_url=url, database_url=database())
        address = url_of(listener)

        def announce() -> None:
            print(f"gamenight is ready at {address} (Ctrl-C stops it)", flush=True)

        if workers == 1:
            Worker(settings, announce).run([listener])
        else:
            supervise(settings, listener, workers, announce)


def _interrupt(*_: object) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)  # a second one mustn't cut the cleaning up short
    raise KeyboardInterrupt


def _inspect(url: str, risks: Risks) -> None:
    try:
        address = Address(url)
    except ValueError as error:
        raise CannotStart(f"--redis-url can't be read: {error}") from None
    for remark in asyncio.run(checkup.inspect(address, risks)):
        log.warning(remark)
