"""What the links have met, for the log and for whoever looks for a failover."""

import asyncio
import logging
import time

REMIND_SECONDS = 60  # between log lines about one kind of trouble

log = logging.getLogger(__name__)


class Troubles:
    def __init__(self) -> None:
        self.wake = asyncio.Event()
        self.reconnected = False
        self._noted_at: dict[tuple[str, str], float] = {}

    def reconnect(self) -> None:
        self.reconnected = True
        self.wake.set()

    def note(self, trouble: str, error: Exception) -> None:
        """Now and then, and not for every request that meets it."""
        kind, now = (trouble, str(error).partition(" ")[0]), time.monotonic()
        if kind not in self._noted_at or now - self._noted_at[kind] > REMIND_SECONDS:
            self._noted_at[kind] = now
            log.warning(trouble, extra={"cause": str(error) or type(error).__name__})
