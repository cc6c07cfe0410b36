"""Commands that take, hand over and give up seats."""

from msgspec.structs import replace

from gamenight_ai import lineup
from gamenight_protocol import events
from gamenight_protocol.errors import Forbidden, InvalidRequest, MatchFull, WrongStatus
from gamenight_protocol.messages import Earlier
from gamenight_server.match import access, names, rated
from gamenight_server.match.draft import Draft
from gamenight_server.match.limits import HANDOVER_LIMIT, JOIN_LIMIT
from gamenight_server.match.model import Change, Digest, Match, Seat
from gamenight_server.match.persons import player_of


def check_number(match: Match, seat: int) -> None:
    if seat >= len(match.seats):
        last = len(match.seats) - 1
        raise InvalidRequest(f"seat must be from 0 to {last}, not {seat}", field="seat")


def join(
    match: Match,
    now: float,
    name: str | None,
    token: Digest,
    seat: int | None = None,
    key: Digest | None = None,
) -> Change:
    if access.seat_of(match, token) is not None:  # a repeat, even after its receipt has expired
        return Change(match)
    if (kept := kept_for(match, token)) is not None:
        return sit(match, now, kept, name, token)
    return sit(match, now, _find_seat(match, seat, key), name, token)


def queue_up(match: Match, now: float, name: str | None, token: Digest) -> Change:
    """As `join`, but a quick match that has started is no answer, even to one who plays in it."""
    if match.status != "waiting":
        raise MatchFull("this quick match has started")
    return join(match, now, name, token)


def kept_for(match: Match, token: Digest | None) -> int | None:
    """The seat that somebody is invited to."""
    if token is None or match.status != "waiting":
        return None
    invited = (n for n, seat in enumerate(match.seats) if seat.is_empty and seat.holder == token)
    return next(invited, None)


def involves(match: Match, token: Digest) -> bool:
    """Whether it is unfinished, and they play in it, host it or are invited to it."""
    seats = match.seats
    is_expected = any(seat.holder == token for seat in seats)
    is_only_host = match.host == token and access.host_is_seatless(match)
    return match.status != "finished" and (is_expected or is_only_host)


def decline(match: Match, now: float, token: Digest, reason: str | None) -> Change:
    seat = kept_for(match, token)
    if seat is None:
        raise Forbidden("you have no invitation to this match, or have answered it")
    draft = Draft(match, now)
    draft.announce(events.Declined(seat, reason, player_of(token)))
    if match.settings.fixture:
        give_to_bot(draft, seat)
        draft.start_if_full()
    else:
        draft.put_seat(seat, Seat("open"))
    if token == match.host:
        _pass_the_rights_on(draft)
    return draft.done()


def rejoin(match: Match, now: float, token: Digest, seat: int, name: str | None) -> Change:
    """Take the seat that a rematch has kept for this token."""
    kept = match.seats[seat]
    if access.seat_of(match, token) is not None:
        return Change(match)
    if kept.kept_for != token or not kept.is_empty or match.status != "waiting":
        raise MatchFull("your seat in the rematch is no longer kept for you")
    return sit(match, now, seat, name, token)


def _find_seat(match: Match, wanted: int | None, key: Digest | None) -> int:
    seats = match.seats
    if wanted is not None:
        check_number(match, wanted)
    if match.status == "finished":
        raise MatchFull("this match is over")
    if key is not None:
        opened = next((n for n, seat in enumerate(seats) if key in (seat.key, seat.invite)), None)
        if opened is None or wanted not in (None, opened):
            raise Forbidden("this key doesn't open that seat, or has been used", field="key")
        if key == seats[opened].invite:
            return opened
        wanted = opened
    if match.status == "playing":
        raise MatchFull("this match is full, and in play")
    if wanted is None:
        wanted = next((number for number, seat in enumerate(seats) if seat.kind == "open"), None)
        if wanted is None:
            raise MatchFull("no seat is open: the empty ones are reserved, and need their keys")
    if not seats[wanted].is_empty:
        raise MatchFull(f"seat {wanted} is taken")
    if seats[wanted].kind == "reserved" and key is None:
        raise Forbidden(f"seat {wanted} is reserved, and needs its key", field="key")
    return wanted


def sit(match: Match, now: float, number: int, name: str | None, token: Digest) -> Change:
    """Take an empty seat, or take one over from a bot, another player or one's own other device."""
    old = match.seats[number]
    player = player_of(token)
    if match.settings.rated and not player:
        raise Forbidden("only players may sit in a rated match: join with your key")
    rated.forbid_in_play(match, "substitutes")
    name = names.checked(name or last_player_in(old))
    if match.joins >= JOIN_LIMIT:
        raise MatchFull(f"this match has been joined {JOIN_LIMIT:,} times, which is the limit")
    if len(old.earlier) >= HANDOVER_LIMIT:
        raise MatchFull(f"this seat has changed hands {HANDOVER_LIMIT} times, which is the limit")
    draft = Draft(match, now)
    draft.update(joins=match.joins + 1)
    if old.is_persons and (name, player) == (old.name, old.player):
        draft.update_seat(number, kind="player", token=token, invite=None, kept_for=None)
        draft.set_timeouts(number, 0)
        draft.announce(events.MovedDevice(number))
    else:
        kept = token if token == old.kept_for else None
        new = Seat("player", name, token=token, kept_for=kept, since=match.version + 1)
        _hand_over(draft, number, new)
        draft.announce(events.Joined(number, name, player))
        _rename_bots_called(draft, name)
    held_by_host = match.host is not None and match.host in (old.token, old.kept_for)
    if held_by_host or (match.is_deserted and not match.settings.quick):
        draft.update(host=token)
    if match.is_deserted and (match.fill_at or now) < now and not match.settings.quick:
        draft.update(fill_at=None)  # it passed with nobody there, and the new host can start
    if match.status == "waiting":
        draft.start_if_full()
    elif old.kind != "player":
        draft.start_clock_for(number, rested=match.rests)
    return draft.done()


def last_player_in(seat: Seat) -> str | None:
    if seat.kind != "bot":
        return seat.name
    return seat.earlier[-1].name if seat.earlier else None


def _hand_over(draft: Draft, number: int, new: Seat) -> None:
    match = draft.match
    old = match.seats[number]
    earlier = old.earlier
    # An entrant who hasn't come is noted as having left, and so forfeits.
    if match.status == "playing" or (match.settings.fixture and new.kind == "bot"):
        earlier += (Earlier(old.name or "", match.version + 1, old.bot, old.player),)
    draft.put_seat(number, replace(new, key=old.key, earlier=earlier))


def _rename_bots_called(draft: Draft, name: str) -> None:
    for number, seat in enumerate(draft.match.seats):
        if seat.kind == "bot" and names.same(seat.name, name):
            draft.update_seat(number, name=names.for_bot(number, draft.match.seats))


def _stand_in(match: Match, number: int) -> Seat:
    return Seat("bot", names.for_bot(number, match.seats), lineup(match.game.id).usual)


def give_to_bot(draft: Draft, number: int) -> None:
    """An empty seat."""
    _hand_over(draft, number, _stand_in(draft.match, number))
    draft.announce(events.Joined(number, draft.match.seats[number].name or ""))


def fill(match: Match, now: float) -> Change:
    """Bots take the empty seats."""
    draft = Draft(match, now)
    for number, seat in enumerate(match.seats):
        if seat.is_empty:
            give_to_bot(draft, number)
    if access.host_seat(match) is None and not access.host_is_seatless(match):
        _pass_the_rights_on(draft)  # a rematch's host hasn't come
    draft.start_if_full()
    return draft.done()


def leave(match: Match, now: float, token: Digest | None) -> Change:
    seat = access.player(match, token)
    if match.status == "finished":
        raise WrongStatus("this match is finished, so there is nothing to leave")
    draft = Draft(match, now)
    vacate(draft, seat, may_return=True)
    return draft.done()


def vacate(draft: Draft, number: int, may_return: bool) -> None:
    """The seat opens again or, in play, goes to a bot. Its token stops working."""
    match = draft.match
    old = match.seats[number]
    if match.status == "waiting" and match.settings.fixture:
        draft.put_seat(number, Seat("reserved", old.name, kept_for=old.kept_for))
    elif match.status == "waiting":
        draft.put_seat(number, Seat("open", kept_for=old.kept_for if may_return else None))
    elif old.has_resigned:
        draft.update_seat(number, token=None)
    else:
        _hand_over(draft, number, _stand_in(match, number))
    draft.announce(events.Left(number))
    if match.settings.rated and match.status == "playing" and len(match.seats) == 2:
        draft.forfeit([number])  # the other needn't beat a stand-in to keep the win
    else:
        _go_on_without(draft, old)


def resign(match: Match, now: float, token: Digest | None) -> Change:
    number = access.player(match, token)
    old = match.seats[number]
    if old.has_resigned or (match.result and number in (match.result.forfeits or ())):
        return Change(match)
    if match.status != "playing":
        raise WrongStatus(f"only a match in play can be resigned, and this one is {match.status}")
    draft = Draft(match, now)
    draft.announce(events.Resigned(number))
    if len(match.seats) == 2:
        draft.forfeit([number])
    else:
        _hand_over(draft, number, replace(_stand_in(match, number), token=token, since=old.since))
        draft.update(last=match.last)  # a repeat of their last move is still acknowledged
        _go_on_without(draft, old)
    return draft.done()


def _go_on_without(draft: Draft, gone: Seat) -> None:
    match = draft.match
    if gone.token == match.host:
        _pass_the_rights_on(draft)
    # Nobody could find an empty quick match again, unless it is a rematch.
    is_lost = match.settings.quick and not match.settings.follows
    if not (match.has_people or match.settings.fixture) and (match.status == "playing" or is_lost):
        draft.call_off("abandoned")


def _pass_the_rights_on(draft: Draft) -> None:
    if draft.match.host is None:
        return
    seats = draft.match.seats
    heir = next((number for number, seat in enumerate(seats) if seat.is_persons), None)
    draft.update(host=None if heir is None else seats[heir].token)
    if heir is not None:
        draft.announce(events.HostChanged(heir))


def resume(match: Match, now: float, token: Digest | None) -> Change:
    seat = access.player(match, token)
    if match.status != "playing":
        raise WrongStatus(f"only a match in play can be resumed, and this one is {match.status}")
    if match.seats[seat].kind != "away":
        return Change(match)
    draft = Draft(match, now)
    draft.update_seat(seat, kind="player")
    draft.set_timeouts(seat, 0)
    draft.announce(events.Resumed(seat))
    draft.start_clock_for(seat, rested=match.rests)
    return draft.done()
