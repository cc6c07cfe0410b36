"""What a tournament does to its tables. Each command is safe to repeat."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gamenight_protocol import events
from gamenight_protocol.errors import WrongStatus
from gamenight_server.match import access, seating
from gamenight_server.match.draft import Draft
from gamenight_server.match.limits import CHAT_LIMIT
from gamenight_server.match.model import Change, Digest, Match


class Wishes(NamedTuple):
    """How its tournament wants a table to be."""

    claims: Sequence[Digest | None]  # by seat: what stands for its entrant; None for a bot
    withdrawn: Sequence[int]
    paused: bool
    wait_seconds: int
    called_off: bool
    sealed: bool


def take_seat(
    match: Match, now: float, number: int, name: str, token: Digest, claim: Digest
) -> Change:
    """Sit down: for the first time, with a new key, or in place of the bot that has stood in."""
    seat = match.seats[number]
    if seat.token == token:
        return Change(match)
    if match.status == "finished" or seat.has_resigned:
        raise WrongStatus("your table is over for you: wait for the next round")
    change = seating.sit(match, now, number, name, token)
    draft = Draft(change.match, now)
    draft.update_seat(number, kept_for=claim)
    return Change(draft.match, change.entries)


def bring_in_line(match: Match, now: float, wishes: Wishes) -> Change:
    draft = Draft(match, now)
    if match.sealed and not wishes.sealed:
        draft.update(sealed=False)
    if match.status != "finished" and wishes.called_off:
        draft.call_off("abandoned")
    elif match.status != "finished":
        _void_old_keys(draft, wishes.claims)
        _pause(draft, wishes)
        for number in wishes.withdrawn:
            _unseat(draft, number)
        if draft.match.status == "waiting":
            draft.start_if_full()
    return Change(match) if draft.match is match else draft.done()


def _void_old_keys(draft: Draft, claims: Sequence[Digest | None]) -> None:
    for number, (seat, claim) in enumerate(zip(draft.match.seats, claims, strict=False)):
        if seat.kept_for not in (None, claim):
            draft.update_seat(number, kept_for=claim, token=seat.token and access.NOBODY)


def _pause(draft: Draft, wishes: Wishes) -> None:
    match = draft.match
    if match.paused == wishes.paused:
        return
    draft.update(paused=wishes.paused)
    draft.announce(events.Paused() if wishes.paused else events.Unpaused())
    if not wishes.paused:
        draft.start_clock()
        draft.update(fill_at=match.fill_at and draft.now + wishes.wait_seconds)


def _unseat(draft: Draft, number: int) -> None:
    if draft.match.seats[number].is_persons:
        seating.vacate(draft, number, may_return=False)
    if draft.match.seats[number].is_empty:
        seating.give_to_bot(draft, number)


def start(match: Match, now: float) -> Change:
    return seating.fill(match, now) if match.status == "waiting" else Change(match)


def announce(match: Match, now: float, text: str) -> Change:
    if match.status == "finished" or match.chats >= CHAT_LIMIT:
        return Change(match)
    draft = Draft(replace(match, chats=match.chats + 1), now)
    draft.announce(events.Announced(text))
    return draft.done()
