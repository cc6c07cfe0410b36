"""What reading or committing a match gives."""

from collections.abc import Sequence

from msgspec import Struct

from gamenight_server.match.model import Entry, Match

ARCHIVED = b""  # the revision of a match that Redis has dropped


class Saved(Struct, frozen=True):
    match: Match
    revision: bytes  # unique to each write, unlike a counter, which a failover could repeat
    dropped_at: float = 0  # by Redis, soon after it expires; 0 if it is in an older format
    look_at: float = 0  # its score among the due times, or 0 if it has none
    size: int = 0  # about how many bytes it takes


class News(Struct, frozen=True):
    """A saved match, and the entries of its log that follow some earlier point."""

    match: Match
    revision: bytes
    entries: Sequence[Entry] = ()
    base: str | None = None  # the mark of that point, if it is known
    reset: bool = False  # the point asked for isn't in the log, so these are from the start

    @property
    def more(self) -> bool:
        return bool(self.entries) and self.entries[-1].version < self.match.version

    def since(self, mark: str | None) -> Sequence[Entry] | None:
        """All the entries after a mark, or None if they aren't all here."""
        if mark == self.match.mark:
            return ()
        if mark is None or self.more:
            return None
        if mark == self.base:
            return self.entries
        for index, entry in enumerate(self.entries):
            if entry.mark == mark:
                return self.entries[index + 1 :]
        return None
