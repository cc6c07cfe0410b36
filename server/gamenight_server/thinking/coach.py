"""Hints, advice, reviews and replays.

They have processes of their own, at a low priority, so that no flood of them slows a match.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from gamenight_ai import lineup
from gamenight_protocol.errors import (
    Forbidden,
    InvalidRequest,
    NotYourTurn,
    Unavailable,
    WrongStatus,
)
from gamenight_protocol.messages import Advice, Replay, Review
from gamenight_protocol.reading import read
from gamenight_protocol.requests import AskAdvice
from gamenight_server.match import present
from gamenight_server.match.games import game_named, naming_the_field, read_game, read_level
from gamenight_server.match.model import Match
from gamenight_server.settings import Settings
from gamenight_server.store.matches import PAGE, Matches
from gamenight_server.thinking import jobs
from gamenight_server.thinking.pool import JobFailed, Pool

NICENESS = 10
BUDGET_SECONDS = 20
REVIEW_BATCH = 10  # decisions in one job, so that hints needn't wait for a whole review

log = logging.getLogger(__name__)


class Coach:
    def __init__(self, settings: Settings, matches: Matches) -> None:
        self.pool = Pool(max(1, settings.bot_processes // 2), BUDGET_SECONDS, NICENESS)
        self._matches = matches
        self._places = settings.limits.advice_queue

    async def hint(self, match: Match, seat: int) -> Advice:
        if not match.settings.hints:
            raise Forbidden("this match has no hints: they need `hints: true` at its creation")
        if match.status != "playing":
            raise WrongStatus(f"hints need a match in play, and this one is {match.status}")
        if not match.is_prompted(seat):
            raise NotYourTurn("you have nothing to decide now: wait for a prompt")
        question = jobs.Question.of(match.game, match.state, seat)
        rules, adviser = jobs.Rules.of(match.game), lineup(match.game.id).adviser
        with self._in_queue():
            return await self.pool.run(jobs.advise, rules, adviser, question, _names(match))

    async def advise(self, game_name: str, request: AskAdvice) -> Advice:
        kind = game_named(game_name)
        level = read_level(kind.id, request.bot or lineup(kind.id).adviser, "bot")
        with naming_the_field():
            view = kind.read_typed(request.view)
        position = read(view, kind.position_type, at="view")
        if not kind.min_seats <= position.seats <= kind.max_seats:
            raise InvalidRequest(
                f"view describes {position.seats} seats, "
                f"and {kind.name} takes {kind.min_seats} to {kind.max_seats}",
                field="view",
            )
        if request.seat >= position.seats:
            raise InvalidRequest(
                f"seat must be from 0 to {position.seats - 1}, not {request.seat}", field="seat"
            )
        game = read_game(kind.id, request.options, position.seats)
        with naming_the_field():
            question = jobs.Question.of(game, game.suppose(position, request.seat), request.seat)
        with self._in_queue():
            return await self.pool.run(jobs.advise, jobs.Rules.of(game), level, question)

    async def review(self, match: Match, seat: int) -> Review:
        present.result(match)
        rules, verdicts = jobs.Rules.of(match.game), []
        with self._in_queue():
            entries = await self._matches.log(match)
            decided = await self.pool.run(jobs.decisions, rules, match.seed, entries, seat)
            for first in range(0, len(decided), REVIEW_BATCH):
                batch = decided[first : first + REVIEW_BATCH]
                verdicts += await self.pool.run(jobs.judge, rules, batch, _names(match))
        return Review(verdicts[0][0] if verdicts else "none", [verdict for _, verdict in verdicts])

    async def replay(self, match: Match, seat: int | None, after: int) -> Replay:
        present.result(match)
        rules = jobs.Rules.of(match.game)
        with self._in_queue():
            entries = await self._matches.log(match)
            found = await self.pool.run(
                jobs.moments, rules, match.seed, entries, seat, after, PAGE + 1
            )
        return Replay(found[:PAGE], more=len(found) > PAGE)

    @contextmanager
    def _in_queue(self) -> Iterator[None]:
        if not self._places:
            raise Unavailable("the queue for advice is full: ask again shortly", retry_after=2)
        self._places -= 1
        try:
            yield
        except JobFailed as failure:
            log.warning("advice failed", extra={"cause": failure.cause, "detail": str(failure)})
            raise Unavailable("the adviser failed: ask again shortly", retry_after=2) from None
        finally:
            self._places += 1


def _names(match: Match) -> list[str]:
    return [seat.name or f"Player {number + 1}" for number, seat in enumerate(match.seats)]
