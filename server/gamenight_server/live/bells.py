"""Says when something that isn't a match has changed, such as a player's desk, on any node."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gamenight_server.store import keys
from gamenight_server.store.feed import Feed
from gamenight_server.store.store import Store

Listener = Callable[[], None]


class Bells:
    """A listener may be called for nothing, but is called within a check of every ring."""

    def __init__(self, store: Store) -> None:
        self.feed = Feed(store.shards, self._heard)
        self._matches = store.matches
        self._listeners: dict[str, list[Listener]] = {}
        self._revisions: dict[str, bytes | None] = {}

    @contextmanager
    def listening(self, topic: str, listener: Listener) -> Iterator[None]:
        """Listen first and read second, so that no change can fall between the two."""
        if topic not in self._listeners:
            self._listeners[topic] = []
            self.feed.subscribe(topic)
        self._listeners[topic].append(listener)
        try:
            yield
        finally:
            self._listeners[topic].remove(listener)

    async def check(self) -> None:
        """Catch whatever pub/sub has lost, and stop listening for what nobody follows."""
        by_partition: defaultdict[int, list[str]] = defaultdict(list)
        for topic, listeners in list(self._listeners.items()):
            if listeners:
                by_partition[keys.partition_of(topic)].append(topic)
            else:
                del self._listeners[topic]
                self._revisions.pop(topic, None)
                self.feed.unsubscribe(topic)
        await asyncio.gather(*map(self._check, by_partition, by_partition.values()))

    async def _check(self, partition: int, topics: list[str]) -> None:
        revisions = await self._matches.revisions(partition, topics)
        for topic, revision in zip(topics, revisions, strict=True):
            if revision != self._revisions.get(topic):
                self._heard(topic, revision)

    def _heard(self, topic: str, revision: bytes | None) -> None:
        if topic in self._listeners:
            self._revisions[topic] = revision
            for listener in list(self._listeners[topic]):
                listener()
