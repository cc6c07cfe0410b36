"""What the figures were measured on."""

import os
import platform
import re
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from gamenight_server.hosting.own_redis import program


def describe() -> dict[str, str]:
    processor = platform.machine()
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            processor = found[1]
    with tempfile.TemporaryDirectory() as folder:
        redis = program.release_of(program.choose(Path(folder)))
    return {
        "hardware": f"{os.cpu_count()} cores of {processor}",
        "Python": platform.python_version(),
        "uvicorn": version("uvicorn"),
        **({redis.name: "{}.{}".format(*redis.version)} if redis else {}),
    }
