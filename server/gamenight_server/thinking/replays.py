"""Goes through a finished match's log, a page at a time, from wherever it was last left."""

import pickle
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec import convert

from gamenight_games.playthrough import Playthrough
from gamenight_protocol.messages import Moment
from gamenight_server.match.games import shared_game
from gamenight_server.match.model import Entry, Match
from gamenight_server.thinking import jobs

MOST_BOOKMARKS = 4096  # of a few kilobytes each
STRIDE = 250  # versions, among which one bookmark is kept


class Bookmark(NamedTuple):
    """A game as it stood at a version."""

    rules: jobs.Rules
    seed: str
    version: int = 0
    place: bytes = b""  # pickled, since only the pool's processes look inside

    def open(self) -> Playthrough:
        playthrough = Playthrough(
            shared_game(self.rules.game, self.rules.options, self.rules.seats), self.seed
        )
        if self.place:
            playthrough.state, playthrough.drawn, playthrough.shown = pickle.loads(self.place)
        return playthrough

    def moved_to(self, version: int, playthrough: Playthrough) -> "Bookmark":
        place = playthrough.state, playthrough.drawn, playthrough.shown
        return self._replace(version=version, place=pickle.dumps(place))


class Bookmarks:
    """The latest that were used. Without them, each page would be played from the first move."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Bookmark] = OrderedDict()

    def nearest(self, match: Match, version: int) -> Bookmark:
        """One at or before a version."""
        for stretch in range(min(version, match.version) // STRIDE, -1, -1):
            found = self._kept.get(_key(match, stretch))
            if found and found.version <= version:
                return found
        return Bookmark(jobs.Rules.of(match.game), match.seed)

    def keep(self, match: Match, bookmark: Bookmark) -> None:
        key = _key(match, bookmark.version // STRIDE)
        self._kept[key] = bookmark
        self._kept.move_to_end(key)
        if len(self._kept) > MOST_BOOKMARKS:
            self._kept.popitem(last=False)


def _key(match: Match, stretch: int) -> Hashable:
    """An id alone won't do: a repeated request can make it again once its match has expired."""
    return match.id, match.created, stretch


def moments(
    bookmark: Bookmark, page: Sequence[Entry], seat: int | None, after: int, most: int
) -> tuple[list[Moment], Bookmark]:
    """What a seat saw at each version in which the game moved on.

    The new bookmark is short of the page's end only if there are more than `most`.
    """
    playthrough, version = bookmark.open(), bookmark.version
    game = playthrough.game
    found: list[Moment] = []
    for entry in page:
        if entry.stepped and len(found) == most:
            break
        for played in entry.moves:
            playthrough.play(played.seat, convert(played.move, game.move_type))
        version = entry.version
        if entry.stepped:
            # A playthrough takes a step that needs no move at once, and so may be ahead of the log.
            state = playthrough.shown.pop(0)
            if version > after:
                found.append(Moment(version, game.turn(state), game.view(state, seat)))
    return found, bookmark.moved_to(version, playthrough)


def decisions(
    bookmark: Bookmark, page: Sequence[Entry], seat: int
) -> tuple[list[jobs.Decided], Bookmark]:
    playthrough = bookmark.open()
    found = jobs.decisions(playthrough, page, seat)
    del playthrough.shown[: sum(entry.stepped for entry in page)]
    return found, bookmark.moved_to(page[-1].version, playthrough)
