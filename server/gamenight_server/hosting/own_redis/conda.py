"""Installs a program from conda-forge into the user's cache, without root."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

INSTALL_SECONDS = 300


def installed(folder: Path) -> list[Path]:
    """The prefixes in a folder that are complete."""
    return sorted(folder.glob("ready-*"))


def install(package: str, folder: Path) -> Path:
    """A new prefix in `folder` that holds a package, such as `nginx=1.30`, or `OSError`."""
    folder.mkdir(parents=True, exist_ok=True)
    # A prefix can't be moved once it is filled, so a link marks it as complete.
    prefix = Path(tempfile.mkdtemp(prefix="prefix-", dir=folder))
    command = [sys.executable, "-P", "-m", __name__, package, str(prefix)]
    try:
        subprocess.run(command, capture_output=True, text=True, timeout=INSTALL_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        shutil.rmtree(prefix, ignore_errors=True)
        said = error.stderr if isinstance(error, subprocess.CalledProcessError) else ""
        raise OSError((said.strip().splitlines() or [str(error)])[-1]) from None
    ready = folder / prefix.name.replace("prefix", "ready", 1)
    ready.symlink_to(prefix)
    return ready


async def _download(package: str, prefix: str) -> None:
    import rattler

    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [package], virtual_packages=machine)
    await rattler.install(records, target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    # In a process of its own, since rattler's threads and memory would stay with the server.
    asyncio.run(_download(*sys.argv[1:]))
    os._exit(0)
