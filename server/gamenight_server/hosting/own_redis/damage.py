"""Checks a data folder before Redis opens it, and mends what a crash can leave behind."""

import logging
import os
import shutil
import tempfile
import time
from pathlib import Path

import msgspec

from gamenight_server.hosting.own_redis import ledger, logfiles, program
from gamenight_server.hosting.own_redis.ledger import Extent, Ledger
from gamenight_server.hosting.own_redis.logfiles import FOLDER, MANIFEST, number_of
from gamenight_server.settings import CannotStart

BLOCK_BYTES = 4096  # a disk that reports a sync too early can lose its last block in a power cut

log = logging.getLogger(__name__)


def check(data_dir: Path, salvage: bool) -> None:
    """Leave the folder fit to open, and log whatever it has lost, or raise `CannotStart`."""
    survey = Survey(data_dir)
    if survey.losses and not salvage:
        raise CannotStart(
            f"the data folder {data_dir} is damaged: {'; '.join(survey.losses)}. Nothing was "
            "changed. Restore a backup, or start once with --salvage to go on with "
            + ("the matches as they were before the damage" if survey.usable else "no matches")
        )
    if survey.losses or survey.repairs:
        copy = _keep_copy(data_dir)
        for loss in survey.losses:
            log.error(f"going on with less than the data folder held: {loss}", extra=copy)
        for level, repair in survey.repairs:
            log.log(level, f"the data folder was repaired: {repair}", extra=copy)
        _mend(data_dir, survey.usable)


def mention_if_emptied(data_dir: Path) -> None:
    """Without a ledger, the only sign of earlier use is one that a failed start leaves too."""
    signs = [(data_dir / name).exists() for name in (program.NOTE, ledger.NAME, FOLDER)]
    if signs == [True, False, False]:
        log.warning(f"{data_dir} was used before, but has no {FOLDER}, so it holds no matches")


class Survey:
    """What is wrong with a folder, and what can be used. It changes nothing."""

    def __init__(self, data_dir: Path) -> None:
        self.losses: list[str] = []  # these need the operator's word
        self.repairs: list[tuple[int, str]] = []  # each with its level in the log
        self.usable: dict[str, int] = {}  # the good bytes of each file, the base first
        self._folder = data_dir / FOLDER
        self._noted = self._read_ledger(data_dir)
        names = self._names()
        if names and self._is_sound_base(names[0]):
            for name in names[1:]:
                if not self._is_sound_log(name, is_last=name == names[-1]):
                    break
        if not self.losses:
            self._look_for_noted(names)

    def _read_ledger(self, data_dir: Path) -> Ledger:
        try:
            return ledger.read(data_dir)
        except (msgspec.DecodeError, UnicodeDecodeError):
            unknown = f"{ledger.NAME} was unreadable, so a shortened log would have gone unnoticed"
            self.repairs.append((logging.WARNING, unknown))
            return {}

    def _names(self) -> list[str]:
        """What the manifest lists or, failing that, what it must have listed."""
        names = logfiles.listed(self._folder)
        bases, logs = (logfiles.on_disk(self._folder, kind) for kind in ("base", "incr"))
        written = [number_of(name) for name in logs if (self._folder / name).stat().st_size]
        if names and max(written, default=0) <= number_of(names[-1]):
            return names
        is_unused = not written and all(number_of(name) == 1 for name in bases)
        if is_unused and not self._noted and not (self._folder / MANIFEST).exists():
            return []  # it is new, or Redis was stopped during its very first start
        if not bases or not logs:
            self.losses.append(f"Redis's files are missing from {FOLDER}")
            return bases[-1:]
        if len(bases) > 1:
            self.losses.append(f"{MANIFEST} is missing or cut, and there are several snapshots")
            return [bases[-1], logs[-1]]
        self.repairs.append((logging.WARNING, f"{MANIFEST} was missing or cut, and is rebuilt"))
        numbers = range(number_of(logs[0]), number_of(logs[-1]) + 1)
        return [*bases, *map(logfiles.log_name, numbers)]

    def _is_sound_base(self, name: str) -> bool:
        path, noted = self._folder / name, self._noted.get(name, Extent())
        if not path.exists():
            self.losses.append(f"{name} is missing")
        elif not (logfiles.has_its_end(path) and ledger.still_holds(path, noted)):
            self.losses.append(f"{name} is cut short or altered")
        else:
            self.usable[name] = path.stat().st_size
        return name in self.usable

    def _is_sound_log(self, name: str, is_last: bool) -> bool:
        path, noted = self._folder / name, self._noted.get(name, Extent())
        if not path.exists():
            self.losses.append(f"{name} is missing")
            return False
        size, reach = path.stat().st_size, logfiles.reach_of(path)
        holds = ledger.still_holds(path, noted)
        self.usable[name] = reach.whole
        if holds and reach.whole == size:
            return True
        left = f"only {reach.whole:,} of the {max(size, noted.length):,} bytes of {name} are left"
        if reach.resumes:
            self.losses.append(f"{name} can't be read past byte {reach.whole:,} of {size:,}")
        elif not holds and reach.whole >= noted.length:
            self.losses.append(f"{name} has been altered")
            self.usable[name] = 0  # there is no telling where
        elif not is_last or size + BLOCK_BYTES < noted.length:
            self.losses.append(left)
        elif holds:
            torn = f"{name} ended in {size - reach.whole:,} bytes of an unfinished write"
            doubt = "" if self._noted else ". If the file was cut short, later moves are lost too"
            self.repairs.append((logging.WARNING, f"{torn}, which are dropped{doubt}"))
        else:
            self.repairs.append((logging.ERROR, f"{left}, so its last moves are lost"))
        return False

    def _look_for_noted(self, names: list[str]) -> None:
        """Files leave the manifest only when Redis has rewritten them into a later base."""
        if self._noted and number_of(names[0]) <= number_of(next(iter(self._noted))):
            gone = [name for name, noted in self._noted.items() if noted.length]
            self.losses += [f"{name} is missing" for name in gone if name not in names]


def _keep_copy(data_dir: Path) -> dict[str, str]:
    """Returns where it is, for the log."""
    if not (data_dir / FOLDER).exists():
        return {}
    copy = tempfile.mkdtemp(prefix=time.strftime("damaged-%Y-%m-%d-"), dir=data_dir)
    try:
        shutil.copytree(data_dir / FOLDER, Path(copy, FOLDER))
    except OSError:
        shutil.rmtree(copy)
        raise CannotStart(
            f"the data folder {data_dir} needs a repair, and a copy of {FOLDER} can't be kept in "
            "it first: make room on its disk"
        ) from None
    return {"copy": copy}


def _mend(data_dir: Path, usable: dict[str, int]) -> None:
    folder = data_dir / FOLDER
    (data_dir / ledger.NAME).unlink(missing_ok=True)
    if len(usable) == 1:
        usable = usable | {logfiles.log_name(1): 0}  # a base needs a log
    for path in list(folder.glob("appendonly.aof*")):
        if path.name not in usable:
            path.unlink()
    for name, length in usable.items():
        (folder / name).touch()
        os.truncate(folder / name, length)
    if usable:
        logfiles.write_manifest(folder, list(usable))
