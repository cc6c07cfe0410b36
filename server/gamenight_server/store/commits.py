"""Saves a change to a match, writing only what it changes."""

import itertools
import secrets
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from msgspec import Struct

from gamenight_protocol.errors import Unavailable
from gamenight_server.match.model import Change, Match
from gamenight_server.store import formats, keys, lobby, scripts
from gamenight_server.store.cache import Cache
from gamenight_server.store.due import DueTimes
from gamenight_server.store.news import News, Saved
from gamenight_server.store.redis.shards import Shards
from gamenight_server.store.space import Space

# A match is kept this share of its time longer, so that few moves have to put its expiry off.
SLACK = 0.005
MATCH_BYTES = 3000  # about what a match takes in Redis, beside its log


class Swap(Struct, frozen=True):
    """A key in the match's partition that is set with a commit, if it still holds `expected`."""

    key: str
    expected: str  # empty if there was no such key
    value: str
    seconds: int


class SwapLost(Exception):
    """Somebody else set a swap's key first, so nothing was saved."""


class Commit(Struct, frozen=True):
    old: Saved | None  # None for a new match
    change: Change
    now: float
    due: float | None  # when the match's next chore is
    swaps: Sequence[Swap]
    address: str  # whose share of the store pays
    listening: bool  # whether this process is among the match's subscribers


# None means that another write came first.
Outcome = News | Unavailable | SwapLost | None


class Commits:
    def __init__(
        self, shards: Shards, cache: Cache, due: DueTimes, space: Space, keep_seconds: float
    ) -> None:
        self.signature = secrets.token_urlsafe(9).encode()  # starts this process's revisions
        self._writes = itertools.count()
        self._shards = shards
        self._cache = cache
        self._due = due
        self._space = space
        self._keep_seconds = keep_seconds

    def send(self, commit: Commit, then: Callable[[Outcome], None]) -> None:
        old, match = commit.old, commit.change.match
        partition = keys.partition_of(match.id)
        entries = list(map(formats.write_entry, commit.change.entries))
        expires = self._expiry(old, commit.now)
        look_at = _look_at(match, commit.due, expires)
        saved = Saved(
            match,
            b"%s%012x" % (self.signature, next(self._writes)),
            expires,
            look_at is not None,
            (old.size if old else MATCH_BYTES) + sum(map(len, entries)),
        )
        renewed = old is None or old.expires != expires
        same_table = old and not renewed and formats.table_of(old.match) == formats.table_of(match)
        extra_keys, extras = _extras(old, match, commit.swaps)
        if look_at is not None:
            self._due.stir(partition, commit.now)
        command = (
            *("EVALSHA", scripts.COMMIT.sha, 4 + len(extra_keys)),
            *keys.of_match(match.id),
            keys.due(partition),
            *extra_keys,
            match.id,
            old.revision if old else "",
            formats.write_head(saved),
            "" if same_table else formats.write_table(match),
            match.version + 1,
            int(expires * 1000) if renewed else "",
            look_at or ("never" if old and old.is_due else ""),
            "1" if commit.listening else "0",
            extras,
            *entries,
        )
        self._shards.send(partition, command, partial(self._answered, commit, saved, then))

    def _expiry(self, old: Saved | None, now: float) -> float:
        earliest = now + self._keep_seconds
        latest = earliest + SLACK * self._keep_seconds
        return old.expires if old and earliest <= old.expires <= latest else latest

    def _answered(
        self, commit: Commit, saved: Saved, then: Callable[[Outcome], None], reply: object
    ) -> None:
        old, match = commit.old, saved.match
        if reply == b"saved":
            self._cache.put(saved)
            self._space.charge(commit.address, self._cost(old, saved))
            base = old.match.mark if old else None
            then(News(match, saved.revision, commit.change.entries, base))
        elif isinstance(reply, Unavailable):
            then(reply)
        elif reply == b"damaged":
            then(formats.Unreadable("its log doesn't fit it"))
        else:
            then(SwapLost() if reply == b"taken" else None)

    def _cost(self, old: Saved | None, saved: Saved) -> int:
        """Keeping old bytes for longer costs as storing new ones does."""
        if old is None:
            return saved.size
        longer = min(max(saved.expires - old.expires, 0) / self._keep_seconds, 1)
        return saved.size - old.size + int(old.size * longer)


def _look_at(match: Match, due: float | None, expires: float) -> float | None:
    """When the sweep must look at a match: for a chore, or to take it out of the indexes."""
    if due is None:
        return expires if match.settings.public else None
    return min(due, expires)


def _extras(old: Saved | None, new: Match, swaps: Sequence[Swap]) -> tuple[list[str], bytes]:
    was_listed = old.match.status if old and old.match.settings.public else None
    is_listed = new.status if new.settings.public else None
    relisted = was_listed != is_listed
    if not swaps and not relisted:
        return [], b""
    leave = lobby.indexes_of(old.match) if old and was_listed and relisted else []
    enter = lobby.indexes_of(new) if is_listed and relisted else []
    extras = {"swaps": swaps, "leave": len(leave), "created": str(lobby.score(new))}
    return [*(swap.key for swap in swaps), *leave, *enter], msgspec.json.encode(extras)
