"""Tells this process's watchers of every change to their matches, wherever it was committed."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from typing import Protocol

from gamenight_protocol.errors import ApiError, NotFound, RateLimited, Unavailable, server_fault
from gamenight_server.live.delivery import Delivery
from gamenight_server.live.tasks import Tasks
from gamenight_server.store import keys
from gamenight_server.store.feed import Feed
from gamenight_server.store.news import News
from gamenight_server.store.store import Store

CHECK_SECONDS = 1

log = logging.getLogger(__name__)


class Watcher(Protocol):
    address: str

    def offer(self, delivery: Delivery) -> None:
        """Take news of the match, without waiting."""

    def dismiss(self, error: ApiError) -> None:
        """The match is gone."""


class Room:
    """The watchers of one match, and how far they have been told."""

    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.watchers: set[Watcher] = set()
        self.revision: bytes | None = None  # None until a watcher has read the match
        self.version = 0
        self.mark: str | None = None
        self.refreshing = False
        self.refresh_again = False

    def reach(self, news: News) -> None:
        self.revision, self.version, self.mark = news.revision, news.match.version, news.match.mark


class Hub:
    def __init__(self, store: Store, tasks: Tasks) -> None:
        self.rooms: dict[str, Room] = {}
        self.feed = Feed(store.shards, self._heard)
        self.hears = self.feed.hears
        self._matches = store.matches
        self._clock = store.clock
        self._signature = store.commits.signature
        self._tasks = tasks

    def enter(self, match_id: str, watcher: Watcher) -> None:
        """Enter first and `read` second, so that no change can fall between the two."""
        if match_id not in self.rooms:
            self.rooms[match_id] = Room(match_id)
            self.feed.subscribe(match_id)
        self.rooms[match_id].watchers.add(watcher)

    def leave(self, match_id: str, watcher: Watcher) -> None:
        """An empty room stays until the next check, for the next poll."""
        self.rooms[match_id].watchers.discard(watcher)

    def audience(self, match_id: str) -> int:
        return len(self.rooms[match_id].watchers) if match_id in self.rooms else 0

    async def read(
        self, match_id: str, watcher: Watcher, after: int | None, mark: str | None
    ) -> News:
        """Read a match for one watcher. If that finds news, the others get it too."""
        news = await self._matches.read(match_id, after, mark, watcher.address)
        if room := self.rooms.get(match_id):
            if room.revision is None or room.watchers == {watcher}:
                room.reach(news)
            elif room.revision != news.revision:
                self.refresh(match_id)
        return news

    def deliver(self, news: News) -> None:
        """Pass on what this process has saved or confirmed."""
        if room := self.rooms.get(news.match.id):
            if news.since(room.mark) is None:
                self.refresh(room.match_id)  # one read fills the gap for everybody
            else:
                self._tell(room, news)

    def refresh(self, match_id: str) -> None:
        """Look for changes that the watchers haven't been told of."""
        room = self.rooms.get(match_id)
        if room is None:
            return
        room.refresh_again = True
        if not room.refreshing:
            room.refreshing = True
            self._tasks.start(self._refresh(room))

    async def check(self) -> None:
        """Catch whatever pub/sub has lost, and clear empty rooms away."""
        by_partition: defaultdict[int, list[Room]] = defaultdict(list)
        for room in list(self.rooms.values()):
            if room.watchers:
                by_partition[keys.partition_of(room.match_id)].append(room)
            else:
                del self.rooms[room.match_id]
                self.feed.unsubscribe(room.match_id)
        await asyncio.gather(*map(self._check, by_partition, by_partition.values()))

    async def _check(self, partition: int, rooms: list[Room]) -> None:
        revisions = await self._matches.revisions(partition, [room.match_id for room in rooms])
        for room, revision in zip(rooms, revisions, strict=True):
            if revision != room.revision:
                self.refresh(room.match_id)

    def _heard(self, match_id: str, revision: bytes | None) -> None:
        if revision is None or not revision.startswith(self._signature):
            self.refresh(match_id)

    async def _refresh(self, room: Room) -> None:
        try:
            with suppress(Unavailable, RateLimited):  # the next check tries again
                while room.refresh_again and room.watchers:
                    room.refresh_again = False
                    after = None if room.mark is None else room.version
                    self._tell(room, await self._matches.read(room.match_id, after, room.mark))
        except NotFound as error:
            for watcher in list(room.watchers):
                watcher.dismiss(error)
        finally:
            room.refreshing = False

    def _tell(self, room: Room, news: News) -> None:
        room.reach(news)
        delivery = Delivery(news, self._clock)
        for watcher in list(room.watchers):
            try:
                watcher.offer(delivery)
            except Exception:
                log.exception("a state could not be built", extra={"match": room.match_id})
                watcher.dismiss(server_fault())
