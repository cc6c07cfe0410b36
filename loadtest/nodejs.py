"""Finds or installs Node, and installs a folder's packages at the versions in its lock file."""

import fcntl
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from loadtest import programs

OLDEST = 22  # that Colyseus runs on, and that has a WebSocket client
WANTED = "nodejs 24.*"


@cache
def node_for(folder: Path) -> Path:
    """A Node that can run the scripts in this folder."""
    node = _recent_node()
    with (folder / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        installed = folder / "node_modules" / ".package-lock.json"
        locked_at = (folder / "package-lock.json").stat().st_mtime
        if not installed.exists() or installed.stat().st_mtime < locked_at:
            path = f"{node.parent}{os.pathsep}{os.environ['PATH']}"
            quietly = ["--no-audit", "--no-fund", "--loglevel=error"]
            command = ["npm", "ci", "--ignore-scripts", *quietly]
            subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, check=True)
    return node


def version(node: Path) -> str:
    return subprocess.check_output([node, "--version"], text=True).strip().removeprefix("v")


def _recent_node() -> Path:
    found = shutil.which("node")
    if found and int(version(Path(found)).partition(".")[0]) >= OLDEST:
        return Path(found)
    return programs.installed(WANTED, "bin/node")
