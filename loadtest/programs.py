"""Programs that benchmarks and tests run, from conda-forge."""

import fcntl
import os
import re
from pathlib import Path

import platformdirs

from gamenight_server.hosting.own_redis import conda


def installed(package: str, path: str) -> Path:
    """The file at `path` in an environment that holds `package`, such as `nginx=1.30`."""
    # PostgreSQL is never run as root, and no other user can read root's home.
    place = platformdirs.site_cache_path if os.geteuid() == 0 else platformdirs.user_cache_path
    cache = place("gamenight-tests", ensure_exists=True)
    folder = cache / re.sub(r"\W+", "-", package)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        prefixes = conda.installed(folder) or [conda.install(package, folder)]
    prefixes[0].chmod(0o755)  # it is made for its owner alone
    return prefixes[0] / path
