"""Real databases, and a PostgreSQL's faults."""

import signal
from contextlib import contextmanager, suppress

import psutil

from loadtest import databases
from loadtest.databases import POSTGRESQL, Sqlite
from tests.harness.redis_server import free_port
from tests.harness.waiting import eventually

__all__ = ["POSTGRESQL", "Postgres", "Sqlite"]


class Postgres(databases.Postgres):
    def __init__(self):
        super().__init__(free_port())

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


def _is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
