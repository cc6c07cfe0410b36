"""The one path for every change to a match: load, decide, commit, deliver.

A move on a cached match goes through in two calls, `submit` and then `_committed` when Redis has
answered, with no task or future between them.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gamenight_protocol.errors import Unavailable, WrongStatus
from gamenight_protocol.requests import Play
from gamenight_server import metrics
from gamenight_server.live.hub import Hub
from gamenight_server.live.tasks import Tasks
from gamenight_server.match import chores
from gamenight_server.match.model import Change, Digest, Match
from gamenight_server.play.errands import Command, Errand, MoveErrand, Swaps
from gamenight_server.store.commits import Commit, Outcome, Swap
from gamenight_server.store.news import ARCHIVED, News, Saved
from gamenight_server.store.store import Store

OnCommit = Callable[[Match, chores.Chore | None], None]

ATTEMPTS = 40  # each conflict is somebody else's progress, so this is rarely near


class Referee:
    def __init__(
        self, store: Store, hub: Hub, tasks: Tasks, on_commit: OnCommit, archives: bool
    ) -> None:
        self._store = store
        self._hub = hub
        self._tasks = tasks
        self._on_commit = on_commit
        self._archives = archives
        # The matches with a commit under way. Others wait here instead of conflicting in Redis.
        self._lines: dict[str, list[Errand]] = {}

    def submit(self, errand: Errand) -> None:
        if errand.match_id in self._lines:
            self._lines[errand.match_id].append(errand)
        elif cached := self._store.matches.cache.get(errand.match_id):
            self._decide(errand, cached, checked=False)
        else:
            self._tasks.start(self._load(errand))

    async def change(
        self, match_id: str, command: Command, address: str = "", swaps: Swaps | None = None
    ) -> News:
        answer = Answer()
        errand = Errand(match_id, command, address, answer.give)
        errand.swaps = swaps
        self.submit(errand)
        return await answer

    async def move(
        self, match_id: str, token: Digest | None, play: Play, after: int | None, address: str
    ) -> News:
        self._store.space.require_for_play(address)
        answer = Answer()
        self.submit(MoveErrand(match_id, token, play, after, address, answer.give))
        return await answer

    async def create(self, change: Change, swaps: Sequence[Swap] = ()) -> None:
        """Save a new match, unless there is one with its id."""
        match, answer = change.match, Answer()
        # If there is one, or one is being saved, this command is run on it instead.
        errand = Errand(match.id, lambda found, _: Change(found), match.creator, answer.give)
        errand.swaps = lambda _: swaps
        self._commit(errand, None, change, self._store.clock.now())
        await answer

    async def _load(self, errand: Errand) -> None:
        try:
            loaded = await self._store.matches.load(errand.match_id, errand.mark)
        except Exception as error:
            errand.then(error)
        else:
            saved, errand.mark_is_known = loaded
            self._decide(errand, saved, checked=True)

    def _decide(self, errand: Errand, saved: Saved, checked: bool) -> None:
        """A commit checks a cached match. Whatever else comes of one is not to be trusted."""
        now = self._store.clock.now()
        try:
            change = errand.decide(saved.match, now)
            if change.match is not saved.match:
                self._commit(errand, saved, change, now)
                return
            outcome: News | Exception = News(saved.match, saved.revision)
        except Exception as error:
            outcome = error
        if not checked:
            self._tasks.start(self._load(errand))
            return
        errand.then(outcome)
        if isinstance(outcome, News):
            self._hub.deliver(outcome)

    def _commit(self, errand: Errand, old: Saved | None, change: Change, now: float) -> None:
        match = change.match
        if match.id in self._lines:  # another errand went ahead while this one was loading
            self._lines[match.id].append(errand)
            return
        if match.result:
            change = self._owing(change, old)
            match = change.match
        chore = chores.upcoming(match)
        commit = Commit(
            old,
            change,
            now,
            chore.due if chore else None,
            errand.swaps(match) if errand.swaps else (),
            errand.address or match.creator,
            self._hub.hears(match.id),
        )
        began = time.perf_counter()
        self._store.commits.send(commit, partial(self._committed, errand, commit, chore, began))
        self._lines[match.id] = []

    def _owing(self, change: Change, old: Saved | None) -> Change:
        """The commit that finishes a match also notes that it is owed to the archive."""
        match = change.match
        if old and old.revision == ARCHIVED:
            raise only_archived()
        if self._archives and match.archived is None and match.is_worth_archiving:
            return Change(replace(match, archived=0), change.entries)
        return change

    def _committed(
        self,
        errand: Errand,
        commit: Commit,
        chore: chores.Chore | None,
        began: float,
        outcome: Outcome,
    ) -> None:
        line = self._lines.pop(errand.match_id)
        if isinstance(outcome, Unavailable):
            # It may have been saved. Only the client can ask again, as its repeat is recognised.
            self._store.matches.cache.drop(errand.match_id)
            self._hub.refresh(errand.match_id)
            for each in (errand, *line):
                each.then(outcome)
            return
        metrics.COMMIT_TIME.observe(time.perf_counter() - began)
        if isinstance(outcome, News):
            _count(commit)
            errand.then(outcome)
            self._hub.deliver(outcome)
            self._on_commit(outcome.match, chore)
        elif outcome is None:
            self._try_again(errand)
        else:
            errand.then(outcome)
        for each in line:
            self.submit(each)

    def _try_again(self, errand: Errand) -> None:
        metrics.CONFLICTS.inc()
        errand.attempts += 1
        if errand.attempts < ATTEMPTS:
            self._store.matches.cache.drop(errand.match_id)
            self._tasks.start(self._load(errand))
        else:
            errand.then(Unavailable("this match is changing too fast: try again", retry_after=1))


class Answer(asyncio.Future[News]):
    """An errand's outcome, for a caller that awaits it."""

    def give(self, outcome: News | Exception) -> None:
        if self.cancelled():
            return
        if isinstance(outcome, News):
            self.set_result(outcome)
        else:
            self.set_exception(outcome)


def only_archived() -> WrongStatus:
    return WrongStatus("this match is long over and archived, so it can only be read")


def _count(commit: Commit) -> None:
    old, change = commit.old, commit.change
    if old is None:
        metrics.MATCHES.labels(change.match.game.id).inc()
        return
    moves = len(change.match.unlogged) - len(old.match.unlogged)
    for entry in change.entries:
        moves += len(entry.moves)
    if moves:
        metrics.MOVES.inc(moves)
