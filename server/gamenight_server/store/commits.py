"""Saves a change to a match, writing only what it changes."""

import itertools
import secrets
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gamenight_protocol.errors import Unavailable
from gamenight_server.match import clocks
from gamenight_server.match.clocks import Keeping
from gamenight_server.match.model import Change, Match
from gamenight_server.store import formats, keys, lobby, scripts
from gamenight_server.store.cache import Cache
from gamenight_server.store.due import DueTimes
from gamenight_server.store.news import News, Saved
from gamenight_server.store.redis.shards import Shards
from gamenight_server.store.space import Space

# A match is kept this share of its time longer, so that few moves have to put its expiry off.
SLACK = 0.005
HELD = 7e9  # Unix seconds, in 2191: until when a match is kept that the archive has yet to take
# A tournament's table leaves Redis soon after it is archived. So its organiser pays for its moves,
# up to a size, and is then given most of that back; the rest bounds what one address can archive.
FIXTURE_BYTES, REFUND = 256 * 1024, 0.9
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
        self, shards: Shards, cache: Cache, due: DueTimes, space: Space, keeping: Keeping
    ) -> None:
        self.signature = secrets.token_urlsafe(9).encode()  # starts this process's revisions
        self._writes = itertools.count()
        self._shards = shards
        self._cache = cache
        self._due = due
        self._space = space
        self._keeping = keeping

    def send(self, commit: Commit, then: Callable[[Outcome], None]) -> None:
        old, match = commit.old, commit.change.match
        partition = keys.partition_of(match.id)
        entries = list(map(formats.write_entry, commit.change.entries))
        if old and match.expires and not entries:  # nobody may see that anything has changed
            stays = old.dropped_at not in (0, HELD) and match.expires == old.match.expires
            dropped_at = old.dropped_at if stays else max(match.expires, commit.now)
        else:
            match = replace(match, expires=clocks.expiry(match, commit.now, self._keeping))
            dropped_at = _dropped_at(old, match.expires, commit.now)
        if match.awaits_archive:
            dropped_at = HELD
        look_at = self._look_at(match, commit.due, dropped_at)
        saved = Saved(
            match,
            b"%s%012x" % (self.signature, next(self._writes)),
            dropped_at,
            look_at,
            (old.size if old else MATCH_BYTES) + sum(map(len, entries)),
        )
        renewed = old is None or old.dropped_at != dropped_at
        same_table = old and not renewed and formats.table_of(old.match) == formats.table_of(match)
        extra_keys, extras = _extras(old, match, commit.swaps)
        rescheduled = look_at != (old.look_at if old else 0)
        if rescheduled and look_at:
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
            int(dropped_at * 1000) if renewed else "",
            (look_at or "never") if rescheduled else "",
            "1" if commit.listening else "0",
            extras,
            *entries,
        )
        self._shards.send(partition, command, partial(self._answered, commit, saved, then))

    def _look_at(self, match: Match, due: float | None, dropped_at: float) -> float:
        """When the sweep must look: for a chore, for `charge_rent`, or to empty the indexes."""
        if due is not None:
            return min(due, dropped_at)
        if clocks.is_kept_long(match):
            return dropped_at - max(self._keeping) + self._keeping.usual
        return dropped_at if match.settings.public else 0

    async def charge_rent(self, match_id: str, now: float) -> None:
        """An idle match that is kept for longer than usual stays in its creator's share."""
        saved = self._cache.get(match_id)
        if saved and saved.look_at < now:  # or else it has changed since it was swept
            left = max(saved.dropped_at, saved.match.expires) - now
            await self._due.postpone(saved, min(self._keeping.usual, left))
            self._space.charge(saved.match.creator, saved.size)

    def _answered(
        self, commit: Commit, saved: Saved, then: Callable[[Outcome], None], reply: object
    ) -> None:
        old, match = commit.old, saved.match
        if reply == b"saved":
            self._cache.put(saved)
            self._space.charge(_payer(commit, saved), self._cost(old, saved))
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
        if saved.match.settings.fixture and old.match.archived == 0 != saved.match.archived:
            return -int(REFUND * min(saved.size, FIXTURE_BYTES))
        longer = min(max(_usual_end(saved) - _usual_end(old), 0) / self._keeping.usual, 1)
        return saved.size - old.size + int(old.size * longer)


def _payer(commit: Commit, saved: Saved) -> str:
    match = saved.match
    is_organisers = match.settings.fixture and saved.size < FIXTURE_BYTES
    is_chat = commit.old and commit.old.match.chats != match.chats
    return match.creator if is_organisers and not is_chat else commit.address


def _usual_end(saved: Saved) -> float:
    return saved.match.expires if saved.dropped_at == HELD else saved.dropped_at


def _dropped_at(old: Saved | None, expires: float, now: float) -> float:
    latest = expires + SLACK * (expires - now)
    return old.dropped_at if old and expires <= old.dropped_at <= latest else latest


def _extras(old: Saved | None, new: Match, swaps: Sequence[Swap]) -> tuple[list[str], bytes]:
    was_listed = old.match.status if old and old.match.is_listed else None
    is_listed = new.status if new.is_listed else None
    relisted = was_listed != is_listed
    if not swaps and not relisted:
        return [], b""
    leave = lobby.indexes_of(old.match) if old and was_listed and relisted else []
    enter = lobby.indexes_of(new) if is_listed and relisted else []
    extras = {"swaps": swaps, "leave": len(leave), "created": str(lobby.score(new))}
    return [*(swap.key for swap in swaps), *leave, *enter], msgspec.json.encode(extras)
