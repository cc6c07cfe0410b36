"""Decoded matches, to save decoding them again. Nothing here is trusted until Redis confirms it."""

from collections.abc import Iterator

from gamenight_server.store.news import Saved

GENERATION = 5000  # matches; the cache holds at most two generations


class Cache:
    """Forgets whatever has gone unused between two calls of `age`."""

    def __init__(self) -> None:
        self._recent: dict[str, Saved] = {}
        self._older: dict[str, Saved] = {}

    def __len__(self) -> int:
        return len(self._recent.keys() | self._older.keys())

    def __iter__(self) -> Iterator[Saved]:
        return iter((self._older | self._recent).values())

    def get(self, match_id: str) -> Saved | None:
        return self._recent.get(match_id) or self._older.get(match_id)

    def put(self, saved: Saved) -> None:
        if len(self._recent) >= GENERATION:
            self.age()
        self._recent[saved.match.id] = saved

    def drop(self, match_id: str) -> None:
        self._recent.pop(match_id, None)
        self._older.pop(match_id, None)

    def age(self) -> None:
        self._recent, self._older = {}, self._recent
