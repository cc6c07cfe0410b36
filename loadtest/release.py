"""The last release, installed from the repository's history, to compare with and upgrade from."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from loadtest.servers import ROOT

COMMIT = "ae0e951"
UV = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"


def released_command() -> Path:
    """Its `gamenight`, on the Python that is running now."""
    cache = platformdirs.user_cache_path("gamenight-tests", ensure_exists=True)
    folder = cache / f"release-{COMMIT}-{sys.hexversion:x}"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            draft = folder.with_suffix(".new")
            shutil.rmtree(draft, ignore_errors=True)
            subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, draft], check=True)
            subprocess.run(["git", "checkout", "--quiet", COMMIT], cwd=draft, check=True)
            draft.rename(folder)
        sync = [UV, "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable]
        environment = os.environ | {"UV_PROJECT_ENVIRONMENT": ".venv"}
        subprocess.run(sync, cwd=folder, env=environment, check=True)
    return folder / ".venv" / "bin" / "gamenight"
