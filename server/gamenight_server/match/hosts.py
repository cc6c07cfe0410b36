"""Who the host is, and what they may do: start, abort, pause, remove, invite and announce."""

from gamenight_protocol import events
from gamenight_protocol.errors import Forbidden, InvalidRequest, WrongStatus
from gamenight_server.match import access, clocks, rated, seating
from gamenight_server.match.draft import Draft
from gamenight_server.match.limits import PAUSE_LIMIT
from gamenight_server.match.model import Change, Digest, Match

STALLED_SECONDS = 120  # without a clock, after which a host who plays may remove a player


def start(match: Match, now: float, token: Digest | None) -> Change:
    if token is None or token != match.settings.organiser:
        access.host(match, token)
    if match.status != "waiting":
        raise WrongStatus(f"only a waiting match can be started, and this one is {match.status}")
    return seating.fill(match, now)


def abort(match: Match, now: float, token: Digest | None) -> Change:
    access.host(match, token)
    if match.status == "finished":
        raise WrongStatus("this match is already finished")
    rated.forbid_in_play(match, "abort in play")
    if match.status == "playing" and not access.host_is_seatless(match):
        raise WrongStatus("you can't abort a match that you are playing, but you can leave it")
    draft = Draft(match, now)
    draft.call_off("abandoned")
    return draft.done()


def pause(match: Match, now: float, token: Digest | None) -> Change:
    access.host(match, token)
    rated.forbid_in_play(match, "pause")
    _require_play(match, "paused")
    if match.paused:
        return Change(match)
    if match.pauses >= PAUSE_LIMIT:
        raise WrongStatus(f"this match has had its {PAUSE_LIMIT:,} pauses")
    draft = Draft(match, now)
    draft.update(paused=True, pauses=match.pauses + 1)
    draft.announce(events.Paused())
    return draft.done()


def unpause(match: Match, now: float, token: Digest | None) -> Change:
    """A host who plays mustn't be able to hold the others up, so any of them may."""
    seat = access.member(match, token)
    access.forbid_in_tournament(match, "only its organiser can unpause it")
    if seat is None or match.seats[seat].has_resigned or access.host_is_seatless(match):
        access.host(match, token)
    _require_play(match, "unpaused")
    if not match.paused:
        return Change(match)
    draft = Draft(match, now)
    draft.update(paused=False)
    draft.start_clock()
    draft.announce(events.Unpaused())
    return draft.done()


def remove(match: Match, now: float, token: Digest | None, seat: int) -> Change:
    own = access.host(match, token)
    rated.forbid_in_play(match, "removal in play")
    seating.check_number(match, seat)
    if match.status == "finished":
        raise WrongStatus("this match is finished, so there is nobody to remove")
    if seat == own:
        raise Forbidden("you can't remove yourself, but you can leave", field="seat")
    if not match.seats[seat].is_persons:
        raise InvalidRequest(f"seat {seat} has no player to remove", field="seat")
    if match.status == "playing" and own is not None and not _holds_up(match, now, seat):
        raise Forbidden(
            "as you are playing, you may remove only a player who is away, or who has owed a "
            f"decision for {STALLED_SECONDS // 60} minutes with no clock",
            field="seat",
        )
    draft = Draft(match, now)
    draft.announce(events.Removed(seat))
    seating.vacate(draft, seat, may_return=False)
    return draft.done()


def _holds_up(match: Match, now: float, seat: int) -> bool:
    if match.seats[seat].kind == "away":
        return True
    excused = clocks.allowed_seconds(match) or match.paused or match.on_break
    return seat in match.deciders and not excused and now - match.asked_at >= STALLED_SECONDS


def invite(match: Match, now: float, token: Digest | None, seat: int, key: Digest) -> Change:
    """Let `key` open a seat once. It replaces any earlier one, and nobody else is told."""
    own = access.member(match, token)
    rated.forbid_in_play(match, "substitutes")
    access.forbid_in_tournament(match, "ask the tournament for your seat, from any device")
    seating.check_number(match, seat)
    wanted = match.seats[seat]
    if seat != own or wanted.has_resigned:
        access.host(match, token)
        is_vacant = wanted.is_empty or wanted.is_vacated
        was_handed_out = wanted.key is not None and access.host_is_seatless(match)
        if wanted.has_resigned or not (is_vacant or was_handed_out):
            raise Forbidden(
                "you may invite somebody to your own seat or, as the host, to one that is empty "
                "or whose player has left",
                field="seat",
            )
    if match.status == "finished":
        raise WrongStatus("this match is finished, so there is no seat to take")
    draft = Draft(match, now)
    draft.update_seat(seat, invite=key, key=wanted.key and key)
    return draft.done()


def _require_play(match: Match, done: str) -> None:
    if match.status != "playing":
        raise WrongStatus(f"only a match in play can be {done}, and this one is {match.status}")
