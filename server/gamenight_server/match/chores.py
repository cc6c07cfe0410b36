"""What the server does by itself when its time comes: bots' moves, timeouts, filling seats."""

from enum import Enum, auto
from typing import Any

from msgspec import Struct

from gamenight_protocol import events
from gamenight_server.match import clocks, playing, rated, seating
from gamenight_server.match.draft import Draft
from gamenight_server.match.model import Change, Match

OUTAGE_SECONDS = 5  # a clock found this much overdue ran out while nobody could move


class Task(Enum):
    FILL_SEATS = auto()
    ADVANCE = auto()
    BOT_MOVE = auto()
    TIME_OUT = auto()
    SILENT_ANSWER = auto()
    RESTART_CLOCK = auto()
    END_BREAK = auto()
    FORFEIT = auto()
    ARCHIVE = auto()  # the one that isn't done here


CLOCKS = (Task.TIME_OUT, Task.SILENT_ANSWER)


class Chore(Struct, frozen=True):
    """`due` and `decision` tell it from any other, so that it can't be done twice."""

    task: Task
    due: float
    seat: int = 0
    decision: int = 0

    @property
    def needs_move(self) -> bool:
        return self.task in (Task.BOT_MOVE, Task.TIME_OUT)


def upcoming(match: Match) -> Chore | None:
    """The next chore, unless a player acts first."""
    if match.status == "waiting":
        fills = match.fill_at is not None and not match.is_deserted and not match.paused
        return Chore(Task.FILL_SEATS, match.fill_at or 0) if fills else None
    if match.status == "finished":
        return Chore(Task.ARCHIVE, match.asked_at) if match.awaits_archive else None
    if match.rests:
        return _standstill(match)
    # What is private goes on through a pause, or its standing still would tell who was asked.
    if not match.deciders:
        return Chore(Task.ADVANCE, match.asked_at + clocks.settling_seconds(match))
    for seat in match.deciders:
        if not match.is_prompted(seat):
            if match.in_private:
                return Chore(Task.BOT_MOVE, match.asked_at, seat, match.answered[seat])
            if not match.paused and not match.on_break:
                return Chore(Task.BOT_MOVE, clocks.bot_moves_at(match), seat, match.answered[seat])
    if match.on_break:
        awaited = playing.is_anyone_unready(match)
        return Chore(Task.END_BREAK, match.on_break.until if awaited else match.asked_at)
    deadline = clocks.deadline(match)
    if deadline is None:
        return _standstill(match)
    seat, task = match.deciders[0], Task.SILENT_ANSWER if match.in_private else Task.TIME_OUT
    return Chore(task, deadline, seat, match.answered[seat])


def _standstill(match: Match) -> Chore | None:
    due = match.asked_at + clocks.STANDSTILL_SECONDS
    return Chore(Task.FORFEIT, due) if match.settings.rated else None


def due_now(match: Match, now: float, recovered_at: float) -> Chore | None:
    """The chore to do now. `recovered_at` is when the last known outage ended."""
    chore = upcoming(match)
    if chore is None or chore.due > now:
        return None
    outage = now - chore.due > OUTAGE_SECONDS or recovered_at > match.asked_at
    if chore.task in CLOCKS and outage and not match.clock_restarted:
        return Chore(Task.RESTART_CLOCK, chore.due, chore.seat, chore.decision)
    return chore


def do(match: Match, now: float, chore: Chore, move: Any) -> Change:
    """Do a chore, unless it has been overtaken. A bot's `move` may raise `IllegalMove`."""
    planned = upcoming(match)
    if not planned or _occasion(planned) != _occasion(chore):
        return Change(match)
    if chore.task is Task.FILL_SEATS:
        return seating.fill(match, now)
    draft = Draft(match, now)
    match chore.task:
        case Task.ADVANCE:
            draft.advance()
        case Task.BOT_MOVE:
            draft.move(chore.seat, move)
        case Task.TIME_OUT:
            _count_timeout(draft, chore.seat)
            draft.move(chore.seat, move)
        case Task.SILENT_ANSWER:
            draft.move(chore.seat, match.game.unanswered(match.state, chore.seat))
        case Task.END_BREAK:
            draft.end_break()
        case Task.FORFEIT:
            rated.forfeit_standstill(draft)
        case Task.RESTART_CLOCK:
            draft.update(asked_at=now, clock_restarted=True)
            draft.announce(events.ClockRestarted())
    return draft.done()


def _occasion(chore: Chore) -> tuple[Task, float, int, int]:
    """Whatever is done about a clock that has run out, it is done once."""
    is_clocks = chore.task in (*CLOCKS, Task.RESTART_CLOCK)
    return Task.TIME_OUT if is_clocks else chore.task, chore.due, chore.seat, chore.decision


def _count_timeout(draft: Draft, seat: int) -> None:
    timeouts = draft.match.timeouts[seat] + 1
    draft.set_timeouts(seat, timeouts)
    draft.announce(events.TimedOut(seat))
    if timeouts == draft.match.settings.away_after:
        draft.update_seat(seat, kind="away")
        draft.announce(events.Away(seat))
