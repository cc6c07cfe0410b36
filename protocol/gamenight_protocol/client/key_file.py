"""The private file in which a program keeps its player's key and recovery code."""

import os
import tempfile
from pathlib import Path

import msgspec
from msgspec import Struct


class BadKeyFile(ValueError):
    """It can't be read or written, or is for another server."""


class Kept(Struct, frozen=True, omit_defaults=True):
    url: str
    name: str
    key: str | None = None
    recovery: str | None = None
    signing_up: str | None = None  # the Idempotency-Key of a sign-up whose answer hasn't come


def place(file: str | os.PathLike[str]) -> Path:
    """Behind any link, which replacing the file would break."""
    return Path(file).expanduser().resolve()


def remove(path: Path) -> None:
    path.unlink(missing_ok=True)


def read(path: Path, url: str) -> Kept | None:
    """None if there is no such file yet."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        kept = msgspec.json.decode(text, type=Kept) if text.strip() else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadKeyFile(f"can't read {path}: {error.strerror}") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadKeyFile(f"{path} is not a key file: {error}") from None
    if kept and not (kept.key or kept.recovery or kept.signing_up):
        raise BadKeyFile(f"{path} is not a key file: it has neither `key` nor `recovery`")
    if kept and kept.url.rstrip("/") != url:  # whose operator could play with the key
        raise BadKeyFile(
            f"{path} is for {kept.url}, not {url}: use another file or, if that is the same "
            "server, change its `url`"
        )
    return kept


def write(path: Path, kept: Kept) -> None:
    """Whole or not at all, and for its owner's eyes only."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(msgspec.json.format(msgspec.json.encode(kept)) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    except OSError as error:
        raise BadKeyFile(f"can't write {path}: {error.strerror}") from None
