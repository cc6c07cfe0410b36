"""How long everything waits: a player's clock, a bot, the settling of calls, the match itself."""

import hashlib
from typing import NamedTuple

from gamenight_server.match.model import Match

# Private answers take this long to settle, which is far longer than a bot needs for one.
LEAST_SETTLING, MOST_SETTLING = 0.1, 0.4
DECOYS_FOR_EACH_PERSON = 0.06  # about how often one person can call a discard
LEAST_DECOY, MOST_DECOY = 0.8, 2.6  # about how long they then take
STANDSTILL_SECONDS = 24 * 3600  # with no clock, after which a rated match is forfeited
OUTAGE_GRACE = 24 * 3600  # for which a match outlasts its clock, in case no node is running then
BRIEF_SECONDS = 300  # for which Redis keeps a finished match of a load test or a tournament


class Keeping(NamedTuple):
    """Seconds after its last change."""

    usual: float
    unfinished: float  # for a match in which a person has moved


def allowed_seconds(match: Match) -> int:
    """For the open decision; 0 is no clock."""
    calls = match.settings.call_seconds
    return calls if calls is not None and match.in_private else match.settings.turn_seconds


def deadline(match: Match) -> float | None:
    """None if no clock runs. In private it runs for anyone, so as to tell nothing."""
    seconds = allowed_seconds(match)
    if not seconds or match.paused or match.on_break:
        return None
    if any(map(match.is_prompted, match.deciders)) or (match.in_private and not match.rests):
        return match.asked_at + seconds
    return None


def bot_moves_at(match: Match) -> float:
    """A wait for settling counts toward the next bot's delay, so that a hand is no longer."""
    return match.asked_at + max(0, match.settings.bot_delay_ms / 1000 - match.settled_for)


def settling_seconds(match: Match) -> float:
    """The least time before private answers are settled. Nobody's hand has any part in it.

    It hides the time that bots take to answer and, among several people, now and then passes for
    one of them who is thinking.
    """
    delay = match.settings.bot_delay_ms / 1000
    if not delay or not match.in_private:
        return 0
    people = sum(seat.kind == "player" for seat in match.seats)
    luck = hashlib.sha256(f"gamenight/settling:{match.asked_at}:{match.seed}".encode()).digest()
    if people > 1 and luck[0] / 256 < DECOYS_FOR_EACH_PERSON * people:
        # The lesser of two, since people are more often quick than slow.
        decoy = LEAST_DECOY + (MOST_DECOY - LEAST_DECOY) * min(luck[1:3]) / 255
        return min(decoy, allowed_seconds(match) or decoy)
    return 0 if people == len(match.seats) else min(max(delay, LEAST_SETTLING), MOST_SETTLING)


def is_kept_long(match: Match) -> bool:
    return match.played_in and match.status == "playing"


def expiry(match: Match, now: float, keeping: Keeping) -> float:
    """For a match that has just changed. It follows from what is public, and so tells nothing."""
    if is_kept_long(match):
        expires = now + max(keeping)
    elif match.result and (match.settings.test or match.settings.fixture):
        return now + min(keeping.usual, BRIEF_SECONDS)
    else:
        expires = now + keeping.usual
    settings, grace = match.settings, min(keeping.usual, OUTAGE_GRACE)
    if settings.rated and match.status == "playing":  # it must last until it is forfeited
        expires = max(expires, now + STANDSTILL_SECONDS + grace)
    longest_wait = max(settings.turn_seconds, settings.call_seconds or 0, settings.break_seconds)
    if max(now + longest_wait, match.fill_at or 0) + grace <= expires:
        return expires
    awaited = match.on_break.until if match.on_break else deadline(match) or match.fill_at or 0
    return max(expires, awaited + grace)
