"""Redis's files: a manifest names a snapshot (the base), and the logs of the commands after it."""

import mmap
import os
import re
from pathlib import Path
from typing import NamedTuple

FOLDER = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"

_LINE = re.compile(rb"file (appendonly\.aof[\w.]*) seq \d+ type ([bih])(?: \w+ \d+)*\n")
_COUNT = re.compile(rb"\*([1-9]\d{0,9})\r\n")
_LENGTH = re.compile(rb"\$(\d{1,10})\r\n")
_MULTI, _EXEC = b"*1\r\n$5\r\nMULTI\r\n", b"*1\r\n$4\r\nEXEC\r\n"


class Reach(NamedTuple):
    """How far a log can be read."""

    whole: int  # bytes, to the end of the last complete write
    resumes: bool  # whether complete writes follow what can't be read


def number_of(name: str) -> int:
    """Bases are numbered in the order of their making, and so are logs."""
    found = re.search(r"\d+", name)
    return int(found[0]) if found else 0


def log_name(number: int) -> str:
    return f"appendonly.aof.{number}.incr.aof"


def on_disk(folder: Path, kind: str) -> list[str]:
    """The files of one kind, `base` or `incr`, oldest first."""
    pattern = re.compile(rf"appendonly\.aof\.\d+\.{kind}\.(rdb|aof)")
    return sorted(
        filter(pattern.fullmatch, (each.name for each in folder.glob("*"))), key=number_of
    )


def listed(folder: Path) -> list[str]:
    """The base and then its logs, or nothing if the manifest is missing or isn't whole."""
    try:
        text = (folder / MANIFEST).read_bytes()
    except FileNotFoundError:
        return []
    lines = _LINE.findall(text)
    bases, logs = ([name.decode() for name, kind in lines if kind == each] for each in (b"b", b"i"))
    return bases + logs if len(bases) == 1 and logs and not _LINE.sub(b"", text) else []


def write_manifest(folder: Path, names: list[str]) -> None:
    lines = (
        f"file {name} seq {number_of(name) or 1} type {'i' if index else 'b'}\n"
        for index, name in enumerate(names)
    )
    write_durably(folder / MANIFEST, "".join(lines).encode())


def write_durably(path: Path, content: bytes) -> None:
    """After a power cut, the file is either the old one or the new."""
    draft = path.with_suffix(".new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def has_its_end(base: Path) -> bool:
    """A snapshot ends with the byte 255 and a checksum of eight, which Redis checks."""
    with base.open("rb") as file:
        file.seek(max(0, base.stat().st_size - 9))
        return base.suffix != ".rdb" or file.read(1) == b"\xff"


def reach_of(log: Path) -> Reach:
    if not log.stat().st_size:
        return Reach(0, False)
    with log.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        whole = start = 0
        in_transaction = False
        while count := _COUNT.match(data, start):
            end = count.end()
            for _ in range(int(count[1])):
                length = _LENGTH.match(data, end)
                end = length.end() + int(length[1]) + 2 if length else end
                if not length or data[end - 2 : end] != b"\r\n":
                    return Reach(whole, data.find(_EXEC, end) >= 0)
            if count[1] == b"1" and (command := data[start:end].upper()) in (_MULTI, _EXEC):
                in_transaction = command == _MULTI
            start = end
            if not in_transaction:
                whole = end
        return Reach(whole, data.find(_EXEC, start) >= 0)
