"""Hints, advice, reviews and replays.

They have processes of their own, at a low priority, so that no flood of them slows a match.
"""

import logging
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gamenight_ai import lineup
from gamenight_protocol.errors import (
    Forbidden,
    InvalidRequest,
    NotYourTurn,
    RateLimited,
    Unavailable,
    WrongStatus,
)
from gamenight_protocol.messages import Advice, Moment, Replay, Review
from gamenight_protocol.requests import AskAdvice
from gamenight_server.match import present
from gamenight_server.match.games import game_named, naming_the_field, read_game, read_level
from gamenight_server.match.model import Entry, Match
from gamenight_server.settings import Settings
from gamenight_server.store.matches import PAGE, Matches
from gamenight_server.tester import TESTER
from gamenight_server.thinking import jobs, replays
from gamenight_server.thinking.pool import JobFailed, Pool
from gamenight_server.thinking.positions import read_position
from gamenight_server.turns import Turns

NICENESS = 10
BUDGET_SECONDS = 20
REVIEW_BATCH = 10  # decisions in one job, so that hints needn't wait for a whole review
LOOKS_BACK = 8  # reviews under way at once, and as many replays; each holds one page of its log
SHARE = 0.25  # an address may hold this much of what is still free in the queue, so some stays free

log = logging.getLogger(__name__)


class Coach:
    def __init__(self, settings: Settings, matches: Matches) -> None:
        self.pool = Pool(max(1, settings.bot_processes // 2), BUDGET_SECONDS, NICENESS)
        self._matches = matches
        self._places = settings.limits.advice_queue
        self._shared = settings.rate_limits
        self._held: Counter[str] = Counter()
        self._reviews = Turns(LOOKS_BACK, 1, math.inf, "reviews")
        self._replays = Turns(LOOKS_BACK, 1, math.inf, "replays")
        self._bookmarks = replays.Bookmarks()

    async def hint(self, match: Match, seat: int, address: str) -> Advice:
        if not match.settings.hints:
            raise Forbidden("this match has no hints: they need `hints: true` at its creation")
        if match.status != "playing":
            raise WrongStatus(f"hints need a match in play, and this one is {match.status}")
        if not match.is_prompted(seat):
            raise NotYourTurn("you have nothing to decide now: wait for a prompt")
        question = jobs.Question.of(match.game, match.state, seat)
        rules, adviser = jobs.Rules.of(match.game), lineup(match.game.id).adviser
        with self._in_queue(address):
            job = rules, adviser, question, _names(match)
            return await self.pool.run(jobs.advise, *job, address=address)

    async def advise(self, game_name: str, request: AskAdvice, address: str) -> Advice:
        kind = game_named(game_name)
        level = read_level(kind.id, request.bot or lineup(kind.id).adviser, "bot")
        position = read_position(kind, request.view)
        if request.seat >= position.seats:
            raise InvalidRequest(
                f"seat must be from 0 to {position.seats - 1}, not {request.seat}", field="seat"
            )
        game = read_game(kind.id, request.options, position.seats)
        with naming_the_field():
            question = jobs.Question.of(game, game.suppose(position, request.seat), request.seat)
        with self._in_queue(address):
            return await self.pool.run(
                jobs.advise, jobs.Rules.of(game), level, question, address=address
            )

    async def review(self, match: Match, seat: int, address: str) -> Review:
        present.result(match)
        rules, verdicts = jobs.Rules.of(match.game), []
        bookmark, run = replays.Bookmark(rules, match.seed), self.pool.run
        with self._in_queue(address):
            async with self._reviews.turn(address):
                while page := await self._page_after(bookmark, match, address):
                    decided, bookmark = await run(
                        replays.decisions, bookmark, page, seat, address=address
                    )
                    # Those of whoever had the seat before are not this player's.
                    decided = [each for each in decided if each.version >= match.seats[seat].since]
                    for first in range(0, len(decided), REVIEW_BATCH):
                        job = rules, decided[first : first + REVIEW_BATCH], _names(match)
                        verdicts += await run(jobs.judge, *job, address=address)
        return Review(verdicts[0][0] if verdicts else "none", [verdict for _, verdict in verdicts])

    async def replay(self, match: Match, seat: int | None, after: int, address: str) -> Replay:
        present.result(match)
        moments: list[Moment] = []
        with self._in_queue(address):
            async with self._replays.turn(address):
                bookmark = self._bookmarks.nearest(match, after)
                while page := await self._page_after(bookmark, match, address):
                    job = bookmark, page, seat, after, PAGE - len(moments)
                    found, bookmark = await self.pool.run(replays.moments, *job, address=address)
                    self._bookmarks.keep(match, bookmark)
                    moments += found
                    if bookmark.version < page[-1].version:
                        return Replay(moments, more=True)
        return Replay(moments)

    async def _page_after(
        self, bookmark: replays.Bookmark, match: Match, address: str
    ) -> Sequence[Entry]:
        async with self._matches.turns.turn(address):
            async for page in self._matches.pages(match, bookmark.version):
                return page
        return ()

    @contextmanager
    def _in_queue(self, address: str) -> Iterator[None]:
        if not self._places:
            raise Unavailable("the queue for advice is full: ask again shortly", retry_after=2)
        if self._shared and self._held[address] >= SHARE * self._places and address != TESTER:
            raise RateLimited(
                f"your address has {self._held[address]} requests for advice under way, "
                "which is its share",
                retry_after=2,
            )
        self._places -= 1
        self._held[address] += 1
        try:
            yield
        except JobFailed as failure:
            if failure.cause == "waited":
                message = "your address has asked for more advice than there was time for"
                raise RateLimited(message, retry_after=2) from None
            log.warning("advice failed", extra={"cause": failure.cause, "detail": str(failure)})
            raise Unavailable("the adviser failed: ask again shortly", retry_after=2) from None
        finally:
            self._places += 1
            self._held[address] -= 1
            if not self._held[address]:
                del self._held[address]


def _names(match: Match) -> list[str]:
    return [seat.name or f"Player {number + 1}" for number, seat in enumerate(match.seats)]
