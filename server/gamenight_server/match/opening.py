"""New matches: from a request, for a quick match, or to follow another."""

from collections.abc import Callable

from msgspec.structs import replace

from gamenight_ai import lineup
from gamenight_games.contract import AnyGame
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import InvalidRequest
from gamenight_protocol.requests import NewMatch, QuickMatch
from gamenight_server.match import names, seating
from gamenight_server.match.draft import Draft
from gamenight_server.match.games import game_named, read_game, read_level
from gamenight_server.match.marks import mark_for
from gamenight_server.match.model import Change, Digest, Entry, Match, Seat, TableSettings

QUICK_FILL_SECONDS = 15
REMATCH_FILL_SECONDS = 60  # or one turn's time, if that is longer
CALL_SECONDS = 10  # between people whose turns are longer, up to a limit
LONGEST_LIVE_TURN = 600
NO_KEY = bytes(16)  # opens nothing, but shows that the host once handed the seat out


def from_request(
    request: NewMatch,
    now: float,
    *,
    match_id: str,
    seed: str,
    token: Digest,
    key_for: Callable[[int], Digest],
) -> Change:
    """`seed` is used unless the request has its own; `key_for` gives a reserved seat's key."""
    kinds = request.seats
    if kinds is None:
        kinds = ("open",) + ("bot",) * (game_named(request.game).min_seats - 1)
    game = read_game(request.game, request.options, len(kinds))
    seats = tuple(_read_seat(game.id, kind, number, key_for) for number, kind in enumerate(kinds))
    if request.public and request.seed is not None:
        raise InvalidRequest("a match with a seed of your own can't be public", field="seed")
    if request.name is not None and all(seat.kind != "open" for seat in seats):
        raise InvalidRequest("name asks for a seat, but none of the seats is open", field="name")
    seed = seed if request.seed is None else request.seed
    match = _blank(match_id, game, _settings(request, game, seats), seats, seed, now)
    wait = request.fill_after_seconds
    match = replace(match, host=token, fill_at=None if wait is None else now + wait)
    return _opened(match, now, request.name, token)


def quick_game(request: QuickMatch) -> AnyGame:
    kind = game_named(request.game)
    size = kind.min_seats if request.size is None else request.size
    if not kind.min_seats <= size <= kind.max_seats:
        raise InvalidRequest(
            f"size must be from {kind.min_seats} to {kind.max_seats} in {kind.name}, not {size}",
            field="size",
        )
    return read_game(kind.id, {}, size)


def quick(
    game: AnyGame, name: str, now: float, *, match_id: str, seed: str, token: Digest
) -> Change:
    """A table for strangers. It has no host."""
    seats = (Seat("open"),) * game.seats
    settings = replace(_settings(NewMatch(game.id), game, seats), quick=True)
    match = _blank(match_id, game, settings, seats, seed, now)
    return _opened(replace(match, fill_at=now + QUICK_FILL_SECONDS), now, name, token)


def follow_up(parent: Match, now: float, *, match_id: str, seed: str) -> Change:
    """The same table again, with each player's token as the claim to their seat."""
    game = parent.game
    for number, seat in enumerate(parent.seats):
        if seat.bot:  # which may have been uninstalled since
            read_level(game.id, seat.bot, f"seats.{number}")
    if parent.first_seat is not None:
        first_seat = (parent.first_seat + 1) % game.seats
        game = type(game)(replace(game.options, first_seat=first_seat), game.seats)
    seats = tuple(
        Seat("reserved", seating.last_player_in(seat), key=seat.key and NO_KEY, kept_for=seat.token)
        if seat.token
        else Seat(seat.kind, seat.name, seat.bot, key=seat.key, kept_for=seat.kept_for)
        for seat in parent.seats
    )
    settings = replace(parent.settings, seeded=False, follows=parent.id)
    match = _blank(match_id, game, settings, seats, seed, now)
    fill_at = now + max(REMATCH_FILL_SECONDS, settings.turn_seconds)
    return _opened(replace(match, host=parent.host, fill_at=fill_at), now)


def as_a_tests(opened: Change) -> Change:
    """A load test's match is never listed, so that no person sits down in it by chance."""
    settings = replace(opened.match.settings, test=True, public=False)
    return Change(replace(opened.match, settings=settings), opened.entries)


def _read_seat(game_id: str, text: str, number: int, key_for: Callable[[int], Digest]) -> Seat:
    field = f"seats.{number}"
    kind, colon, level = text.partition(":")
    match kind.strip().lower(), colon:
        case "open", "":
            return Seat("open")
        case "reserved", "":
            return Seat("reserved", key=key_for(number))
        case "bot", _:
            level = read_level(game_id, level if colon else lineup(game_id).usual, field)
            return Seat("bot", names.for_bot(number, ()), level)
    raise InvalidRequest(
        f"{field} must be open, reserved, bot or bot:LEVEL, not {quote(text)}", field=field
    )


def _settings(request: NewMatch, game: AnyGame, seats: tuple[Seat, ...]) -> TableSettings:
    people = sum(seat.is_empty for seat in seats)
    alone = people == 1
    usual_clock = 0 if alone else game.turn_seconds
    turn_seconds = usual_clock if request.turn_seconds is None else request.turn_seconds
    call_seconds = request.call_seconds
    if call_seconds is None and people > 1 and CALL_SECONDS < turn_seconds <= LONGEST_LIVE_TURN:
        call_seconds = CALL_SECONDS
    return TableSettings(
        turn_seconds=turn_seconds,
        call_seconds=call_seconds,
        break_seconds=request.break_seconds,
        title=request.title if names.shows_something(request.title or "") else None,
        away_after=request.away_after,
        bot_delay_ms=request.bot_delay_ms,
        hints=alone if request.hints is None else request.hints,
        public=request.public,
        seeded=request.seed is not None,
    )


def _blank(
    match_id: str,
    game: AnyGame,
    settings: TableSettings,
    seats: tuple[Seat, ...],
    seed: str,
    now: float,
) -> Match:
    match = Match(match_id, game, settings, seed, now, seats, mark=mark_for(0, match_id, now))
    zeros = (0,) * len(seats)
    return replace(match, answered=zeros, timeouts=zeros, last=(None,) * len(seats))


def _opened(
    match: Match, now: float, name: str | None = None, token: Digest | None = None
) -> Change:
    """Version 0, and version 1 too if somebody sits down or play starts at once."""
    origin = Entry(0, now, match.mark, [], {}, (), stepped=False)
    if name is not None and token is not None:
        change = seating.join(match, now, name, token)
    else:
        draft = Draft(match, now)
        draft.start_if_full()
        change = draft.done()
    return Change(change.match, (origin, *change.entries))
