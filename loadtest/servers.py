"""Servers on free loopback ports, which last as long as a `with` block."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
REPORTS = ROOT / "reports"
GAMENIGHT = Path(sys.executable).with_name("gamenight")
STOP_SECONDS = 15


@dataclass(frozen=True)
class Served:
    url: str
    pid: int


@contextmanager
def running(command: Sequence[str | Path], **variables: str) -> Iterator[subprocess.Popen[str]]:
    """The user's own `GAMENIGHT_*` settings are kept from it: they may name a real Redis."""
    inherited = {name: value for name, value in os.environ.items() if "GAMENIGHT_" not in name}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=inherited | variables
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(STOP_SECONDS)
            process.kill()


@contextmanager
def serving(command: Sequence[str | Path], **variables: str) -> Iterator[Served]:
    """Start a program that prints "ready at" and its address."""
    with running(command, **variables) as process:
        for line in process.stdout or ():
            if found := re.search(r"ready at (\S+)", line):
                yield Served(found[1], process.pid)
                return
        raise SystemExit(f"{' '.join(map(str, command))} did not start")


@contextmanager
def gamenight(*flags: str, program: Path = GAMENIGHT) -> Iterator[Served]:
    """With no rate limits, and a durable Redis of its own unless the flags name one."""
    with (
        tempfile.TemporaryDirectory(prefix="gamenight-load-") as folder,
        serving(
            [program, "serve", "--port", "0", "--data-dir", folder, "--no-rate-limits", *flags]
        ) as served,
    ):
        yield served


def clean_up_on_sigterm() -> None:
    """Python's default is to die on the spot, which would leave the servers running."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
