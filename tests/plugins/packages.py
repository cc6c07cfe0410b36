"""Strangers' packages, laid out in a folder as an installer leaves them."""

import os
import shutil
from pathlib import Path

from loadtest.servers import ROOT

PIG = ROOT / "examples" / "pig"


def install(folder, package, games=None, bots=None):
    """Returns an environment in which the folder's packages are found."""
    shutil.copytree(Path(__file__).with_name("strangers"), folder / "strangers", dirs_exist_ok=True)
    info = folder / f"{package}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    groups = {"gamenight.games": games or {}, "gamenight.bots": bots or {}}
    lines = [
        line
        for group, entries in groups.items()
        for line in (f"[{group}]", *(f"{name} = {value}" for name, value in entries.items()))
    ]
    (info / "entry_points.txt").write_text("\n".join(lines))
    return os.environ | {"PYTHONPATH": str(folder)}
