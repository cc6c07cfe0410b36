"""A server for one load test, with its limits on, a key of its own and a folder that is removed.

Run as a module, this is that server. It stops when its pipe closes, however locust has ended.
"""

import os
import re
import secrets
import shlex
import signal
import subprocess
import sys
import tempfile

from gamenight_loadtest.running.briefing import KEY_VARIABLE

SERVE = "import sys, gamenight_cli; sys.argv[0] = 'gamenight'; gamenight_cli.main()"


class OwnServer:
    def __init__(self, flags: str) -> None:
        """The user's own `GAMENIGHT_*` settings are kept from it: they may name a real Redis."""
        self.key = secrets.token_hex(24)
        inherited = {key: value for key, value in os.environ.items() if "GAMENIGHT_" not in key}
        self._keeper = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *shlex.split(flags)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=inherited | {KEY_VARIABLE: self.key},
            start_new_session=True,  # so that after Ctrl-C the users can still clean up
        )
        for line in self._keeper.stdout or ():
            if found := re.search(r"ready at (\S+)", line):
                self.url = found[1]
                return
        self.stop()
        raise ValueError("the test's own server did not start, as it says above")

    def stop(self) -> None:
        if self._keeper.stdin:
            self._keeper.stdin.close()
        self._keeper.wait()


def _keep(flags: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="gamenight-load-") as folder:
        command = [sys.executable, "-P", "-c", SERVE, "serve"]
        command += ["--port", "0", "--data-dir", folder, *flags]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as server:
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            os.close(sys.stdout.fileno())  # so that the pipe ends if the server does
            try:
                sys.stdin.read()
            finally:
                server.terminate()


if __name__ == "__main__":
    _keep(sys.argv[1:])
