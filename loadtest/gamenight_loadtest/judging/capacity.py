"""The search for the most users that a server holds, and for what gives way first."""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from gamenight_loadtest.judging import names
from gamenight_loadtest.judging.evidence import Evidence, Figure
from gamenight_loadtest.judging.verdict import Complaint, Outcome, Verdict

CLOSE_ENOUGH = 1.1  # the least load that broke, over the most that held
# A readiness check took about 3 times a health check on a busy loop, and 9 to 25 on a slow Redis.
REDIS_TURNS = 6
NOTICEABLE = 0.1  # of a slow move's time

Part = Literal["event loop", "bots", "redis", "database", "generator", "rate limits", "unclear"]


class Step(Struct, frozen=True):
    users: int
    moves_per_second: float
    gave_way: Part | None  # None if it held
    reasons: list[str]
    figures: dict[str, Figure]

    @classmethod
    def of(cls, users: int, evidence: Evidence, verdict: Verdict) -> "Step":
        rate = sum(
            sum(beat.moves for beat in beats) / sum(beat.seconds for beat in beats)
            for beats in evidence.beats.values()
        )
        reasons = [each.text for each in _worst_first(verdict)] or list(verdict.doubts)
        part = _gave_way(evidence, verdict)
        return cls(users, round(rate, 1), part, reasons, dict(evidence.figures()))

    def p99(self, *wanted: str) -> int:
        return max((self.figures[name].p99 for name in wanted if name in self.figures), default=0)


class Bounds(Struct, frozen=True):
    held: Step | None  # the most load that did
    broke: Step | None  # the least that did

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Bounds":
        loads = sorted({step.users for step in steps})
        settled = [step for users in loads if (step := _settled(steps, users))]
        broke = next((step for step in settled if step.gave_way), None)
        below = [step for step in settled if not broke or step.users < broke.users]
        return cls(below[-1] if below else None, broke)


def next_load(steps: Sequence[Step], first: int, most: int) -> int | None:
    """Doubles until a load breaks, and then closes in. None ends the search."""
    if not steps:
        return min(first, most)
    if not _settled(steps, steps[-1].users):
        return steps[-1].users
    bounds = Bounds.of(steps)
    low = bounds.held.users if bounds.held else 0
    if not bounds.broke:
        return min(2 * low, most) if low < most else None
    high = bounds.broke.users
    if high <= max(CLOSE_ENOUGH * low, low + 1):
        return None
    return max(round(math.sqrt(low * high)), low + 1) if low else max(1, high // 4)


def judge_search(steps: Sequence[Step], whole: Evidence, is_over: bool) -> Verdict:
    """Slowness is what a search is for. A wrong answer fails it, at whatever load."""
    complaints = [Complaint("crash", f"a user crashed: {crash}") for crash in whole.crashes]
    complaints += [
        Complaint(name, f"{name}: {count} times")
        for name, count in whole.failures.items()
        if name not in names.OVERLOAD
    ]
    bounds, doubts = Bounds.of(steps), []
    if not is_over:
        doubts.append("the search was cut short")
    elif bounds.broke and bounds.broke.gave_way in ("generator", "rate limits"):
        doubts.append(f"the {bounds.broke.gave_way} gave way before the server did")
    elif not bounds.held:
        complaints.append(Complaint("capacity", "not even one user held"))
    return Verdict(tuple(complaints), tuple(doubts))


def _settled(steps: Sequence[Step], users: int) -> Step | None:
    """One hiccup mustn't end the climb, so a load that breaks goes by the best of three."""
    tries = [step for step in steps if step.users == users]
    held, broke = ([step for step in tries if bool(step.gave_way) is bad] for bad in (False, True))
    if not broke or len(held) >= 2:
        return held[-1]
    return broke[-1] if len(broke) >= 2 else None


def _gave_way(evidence: Evidence, verdict: Verdict) -> Part | None:
    """A health check waits for the server's event loop alone, and a readiness check for Redis too.

    Either of those makes bots late as well, so it goes by the time that is furthest past its limit.
    """
    if verdict.outcome is not Outcome.FAILED:
        return "generator" if verdict.doubts else None
    worst = _worst_first(verdict)[0].name
    if worst in (names.LATENESS, names.HINT, names.ADVICE, names.NO_ADVICE):
        return "bots"
    if worst == names.RATE_LIMITED:
        return "rate limits"
    figures = evidence.figures()
    loop, redis = figures[names.HEALTH], figures[names.READINESS]
    noticeable = NOTICEABLE * figures[worst].p99 if figures[worst].count else math.inf
    if redis.total > REDIS_TURNS * loop.total and redis.most >= noticeable:
        return "redis"
    loop_most = max(loop.most, figures[names.NEW_CONNECTION].most)
    if loop_most >= noticeable:
        return "event loop"
    return "database" if worst in names.QUERIES else "unclear"


def _worst_first(verdict: Verdict) -> list[Complaint]:
    return sorted(verdict.complaints, key=lambda each: -each.excess)
