"""Commands that take and give up seats, or start and end a match."""

from gamenight_protocol import events
from gamenight_protocol.errors import Forbidden, InvalidRequest, MatchFull, WrongStatus
from gamenight_server.match import access
from gamenight_server.match.draft import Draft
from gamenight_server.match.limits import JOIN_LIMIT
from gamenight_server.match.model import Change, Digest, Match, Seat

STAND_IN = "normal"  # the level of a bot that nobody chose
BOT_NAMES = (
    *("Wren", "Finch", "Robin", "Heron", "Lark", "Swift", "Magpie", "Plover"),
    *("Raven", "Tern", "Pipit", "Osprey", "Dunlin", "Siskin", "Petrel", "Avocet"),
)


def bot_seat(number: int, level: str = STAND_IN) -> Seat:
    return Seat("bot", BOT_NAMES[number % len(BOT_NAMES)], level)


def join(
    match: Match,
    now: float,
    name: str,
    token: Digest,
    seat: int | None = None,
    key: Digest | None = None,
) -> Change:
    seat = _find_seat(match, seat, key)
    draft = Draft(match, now)
    draft.update(joins=match.joins + 1)
    draft.update_seat(seat, kind="player", name=name, token=token)
    draft.announce(events.Joined(seat, name))
    draft.start_if_full()
    return draft.done()


def _find_seat(match: Match, wanted: int | None, key: Digest | None) -> int:
    seats = match.seats
    if wanted is not None and wanted >= len(seats):
        raise InvalidRequest(f"seat must be from 0 to {len(seats) - 1}, not {wanted}", field="seat")
    if match.status != "waiting":
        raise MatchFull(f"this match is {'over' if match.result else 'full, and in play'}")
    if match.joins >= JOIN_LIMIT:
        raise MatchFull(f"this match has been joined {JOIN_LIMIT:,} times, which is the limit")
    if key is not None:
        opened = next((number for number, seat in enumerate(seats) if seat.key == key), None)
        if opened is None or wanted not in (None, opened):
            raise Forbidden("this key doesn't open that seat", field="key")
        wanted = opened
    if wanted is None:
        wanted = next((number for number, seat in enumerate(seats) if seat.kind == "open"), None)
        if wanted is None:
            raise MatchFull("no seat is open: the empty ones are reserved, and need their keys")
    if not seats[wanted].is_empty:
        raise MatchFull(f"seat {wanted} is taken")
    if seats[wanted].kind == "reserved" and key is None:
        raise Forbidden(f"seat {wanted} is reserved, and needs its key", field="key")
    return wanted


def rejoin(match: Match, now: float, token: Digest, seat: int) -> Change:
    """Take the seat that a rematch has kept for this token."""
    kept = match.seats[seat]
    if kept.token == token:
        return Change(match)
    if kept.key != token or kept.name is None:
        raise MatchFull("your seat in the rematch is no longer kept for you")
    return join(match, now, kept.name, token, seat, key=token)


def start(match: Match, now: float, token: Digest | None) -> Change:
    access.host(match, token)
    if match.status != "waiting":
        raise WrongStatus(f"only a waiting match can be started, and this one is {match.status}")
    return fill(match, now)


def fill(match: Match, now: float) -> Change:
    """Bots take the empty seats."""
    draft = Draft(match, now)
    for number, seat in enumerate(match.seats):
        if seat.is_empty:
            bot = bot_seat(number)
            draft.put_seat(number, bot)
            draft.announce(events.Joined(number, bot.name or ""))
    draft.start_if_full()
    return draft.done()


def abort(match: Match, now: float, token: Digest | None) -> Change:
    seat = access.host(match, token)
    if match.status == "finished":
        raise WrongStatus("this match is already finished")
    if match.status == "playing" and seat is not None:
        raise WrongStatus("you can't abort a match that you are playing, but you can leave it")
    draft = Draft(match, now)
    draft.call_off("abandoned")
    return draft.done()


def leave(match: Match, now: float, token: Digest | None) -> Change:
    seat = access.player(match, token)
    if match.status == "finished":
        raise WrongStatus("this match is finished, so there is nothing to leave")
    playing = match.status == "playing"
    draft = Draft(match, now)
    draft.put_seat(seat, bot_seat(seat) if playing else Seat("open"))
    draft.announce(events.Left(seat))
    if token == match.host:
        draft.update(host=None)
    # An empty quick match would otherwise be filled with bots, and played for nobody.
    if not draft.match.has_people and (playing or match.settings.quick):
        draft.call_off("abandoned")
    return draft.done()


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
    if match.rests or (seat in match.deciders and not match.in_private):
        draft.start_clock()
    return draft.done()
