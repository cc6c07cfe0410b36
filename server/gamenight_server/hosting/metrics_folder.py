"""The folder through which workers share their metrics, kept whole if a cleaner empties it."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from prometheus_client.multiprocess import mark_process_dead

from gamenight_server.hosting import scratch


class MetricsFolder(ExitStack):
    """A worker counts on in a file that was removed. Held open, such a file can be copied back."""

    def __init__(self) -> None:
        super().__init__()
        self.path = self.enter_context(scratch.scratch_folder("gamenight-metrics-"))
        self._held: dict[Path, BinaryIO] = {}

    def tend(self) -> None:
        with suppress(OSError):  # the cleaner is still at work, so this is left for the next time
            scratch.restore(self.path)
            for path in set(self.path.glob("*.db")) - self._held.keys():
                self._held[path] = self.enter_context(path.open("rb", buffering=0))
            for path, file in self._held.items():
                if os.fstat(file.fileno()).st_nlink == 0:
                    file.seek(0)
                    draft = path.with_suffix(".new")
                    draft.write_bytes(file.read())
                    draft.replace(path)

    def forget(self, worker: int) -> None:
        """Drop a dead worker's gauges. What it counted stays in the sums."""
        with suppress(OSError):
            mark_process_dead(worker, str(self.path))  # type: ignore[no-untyped-call]
        for path in list(self._held):
            if path.match(f"gauge_live*_{worker}.db"):
                self._held.pop(path).close()
