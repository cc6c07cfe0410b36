"""Finds a Redis program that can read a data folder, or installs one."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec
import platformdirs

from gamenight_server.hosting.own_redis import conda
from gamenight_server.hosting.own_redis.logfiles import write_durably
from gamenight_server.settings import CannotStart
from gamenight_server.store.redis.checkup import OLDEST

NOTE = "redis.json"
NAMES = ("redis-server", "valkey-server")
LAST_SHARED = (7, 2)  # Valkey forked from this Redis, and their later files differ


class Release(msgspec.Struct, frozen=True):
    name: str
    version: tuple[int, int]

    def can_read(self, writer: "Release") -> bool:
        related = self.name == writer.name or writer.version <= LAST_SHARED
        return related and self.version >= writer.version


def choose(data_dir: Path) -> Path:
    """The program for a data folder, which remembers it so as never to be given an older one."""
    note = data_dir / NOTE
    try:
        writer = msgspec.json.decode(note.read_bytes(), type=Release)
    except FileNotFoundError:
        writer = Release(NAMES[0], OLDEST)
    except msgspec.DecodeError:
        raise CannotStart(f"{note} is damaged: delete it to use the Redis on PATH") from None
    for program in _candidates(writer):
        if (release := release_of(program)) and release.can_read(writer):
            write_durably(note, msgspec.json.encode(release))
            return program
    raise CannotStart(f"the {writer.name} that was installed doesn't run here: {_advice(writer)}")


def release_of(program: Path) -> Release | None:
    try:
        told = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return None
    version = re.search(r"v=(\d+)\.(\d+)", told.stdout)
    # Valkey is often installed under Redis's name too.
    is_valkey = "valkey" in f"{told.stdout} {program.resolve().name}".lower()
    return version and Release(NAMES[is_valkey], (int(version[1]), int(version[2])))


def _candidates(writer: Release) -> Iterator[Path]:
    yield from (Path(found) for name in NAMES if (found := shutil.which(name)))
    cache = platformdirs.user_cache_path("gamenight") / "redis"
    yield from (prefix / "bin" / writer.name for prefix in conda.installed(cache))
    yield _install(writer, cache)


def _install(writer: Release, cache: Path) -> Path:
    wanted = "{}>={}.{}".format(writer.name, *writer.version)
    print(f"Found no {wanted}, so installing conda-forge's in {cache}", file=sys.stderr, flush=True)
    try:
        return conda.install(wanted, cache) / "bin" / writer.name
    except OSError as error:
        raise CannotStart(
            f"{writer.name} could not be installed ({error}): {_advice(writer)}"
        ) from None


def _advice(writer: Release) -> str:
    needed = "{} {}.{} or later".format(writer.name, *writer.version)
    return f"put {needed} on PATH (with apt, dnf or brew), or pass --redis-url"
