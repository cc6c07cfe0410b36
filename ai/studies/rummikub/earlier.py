"""Loads the Rummikub expert of an earlier commit, to play under today's rules."""

import importlib
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

from gamenight_ai.contract import AnyBot

PACKAGE = "gamenight_ai"


def expert_of(commit: str, folder: Path) -> type[AnyBot]:
    """Its files go into `folder`, which must stay for as long as it plays."""
    command = ["git", "archive", commit, PACKAGE]
    archive = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, check=True
    )
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    # An empty package in front keeps that commit's other games from being imported.
    package = ModuleType(PACKAGE)
    package.__path__ = [str(folder / PACKAGE)]
    others = {name: each for name, each in sys.modules.items() if not name.startswith(PACKAGE)}
    with patch.dict(sys.modules, {**others, PACKAGE: package}, clear=True):
        expert: type[AnyBot] = importlib.import_module(f"{PACKAGE}.rummikub").BOTS["expert"]
    return expert
