"""A note of what Redis's files have held, since a log that was cut short looks like any other."""

import os
import zlib
from pathlib import Path

import msgspec

from gamenight_server.hosting.own_redis import logfiles

NAME = "ledger.json"
CHUNK_BYTES = 1 << 20


class Extent(msgspec.Struct, frozen=True):
    """The start of a file. Redis only ever adds to a file, so what is noted stays true."""

    length: int = 0
    crc: int = 0


Ledger = dict[str, Extent]  # by file, the base first


def read(data_dir: Path) -> Ledger:
    """Empty for a folder that has none yet. Raises `msgspec.DecodeError` if it is damaged."""
    try:
        return msgspec.json.decode((data_dir / NAME).read_bytes(), type=Ledger)
    except FileNotFoundError:
        return {}


def update(data_dir: Path, before: Ledger) -> Ledger:
    folder = data_dir / logfiles.FOLDER
    after = {
        name: extended(before.get(name, Extent()), folder / name, (folder / name).stat().st_size)
        for name in logfiles.listed(folder)
    }
    if not after or after == before:
        return before
    for name in after:
        if after[name] != before.get(name):
            with (folder / name).open("rb") as file:
                os.fsync(file.fileno())  # or a power cut could leave less than is noted
    logfiles.write_durably(data_dir / NAME, msgspec.json.encode(after))
    return after


def extended(known: Extent, path: Path, up_to: int) -> Extent:
    length, crc = known.length, known.crc
    with path.open("rb") as file:
        file.seek(length)
        while length < up_to and (chunk := file.read(min(CHUNK_BYTES, up_to - length))):
            length, crc = length + len(chunk), zlib.crc32(chunk, crc)
    return Extent(length, crc)


def still_holds(path: Path, noted: Extent) -> bool:
    return extended(Extent(), path, noted.length) == noted
