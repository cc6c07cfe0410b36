"""A real `gamenight serve`, in a process of its own."""

import json
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from tests.harness.waiting import PATIENCE, eventually

GAMENIGHT = Path(sys.executable).with_name("gamenight")


class Server:
    """Takes a free port, unless the flags name one, and keeps it across restarts."""

    def __init__(self, *flags, command=(GAMENIGHT, "serve"), **popen):
        self._command = [*map(str, command), *map(str, flags)]
        # Where Linux shares the CPU by session, its bots then yield to it, and not to the tests.
        self._popen = {"start_new_session": True} | popen
        self._folder = tempfile.TemporaryDirectory()
        self._output = Path(self._folder.name) / "output"
        self._output.touch()
        self.port = 0
        try:
            self.start()
        except AssertionError:  # or its folder would fail a later test, as it is collected
            self.kill()
            self._folder.cleanup()
            raise

    def start(self):
        seen = len(self.output)
        port = [] if "--port" in self._command else ["--port", str(self.port)]
        with self._output.open("a") as output:
            self.process = subprocess.Popen(
                [*self._command, *port], stdout=output, stderr=output, **self._popen
            )

        def address():
            assert self.process.poll() is None, self.output
            return re.search(r"ready at (http://\S+:(\d+))", self.output[seen:])

        found = eventually(address, 3 * PATIENCE)  # the first start may install Redis
        self.url, self.port = found[1], int(found[2])

    @property
    def output(self):
        return self._output.read_text()

    @property
    def logs(self):
        return [json.loads(line) for line in self.output.splitlines() if line.startswith("{")]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self):
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(subprocess.TimeoutExpired):
            self.stop()
        self.kill()
        faults = [line["traceback"] for line in self.logs if "traceback" in line]
        self._folder.cleanup()
        assert not faults, faults[0]
