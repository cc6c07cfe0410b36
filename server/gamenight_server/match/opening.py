"""New matches: from a request, for a quick match, or to follow another."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from gamenight_ai import lineup
from gamenight_games.contract import AnyGame
from gamenight_protocol.complaints import quote
from gamenight_protocol.errors import InvalidRequest
from gamenight_protocol.requests import NewMatch, QuickMatch
from gamenight_server.match import access, names, rated, seating
from gamenight_server.match.draft import Draft
from gamenight_server.match.games import game_named, read_game, read_level
from gamenight_server.match.marks import mark_for
from gamenight_server.match.model import Change, Digest, Entry, Match, Seat, TableSettings
from gamenight_server.match.persons import Person, player_of

QUICK_FILL_SECONDS = 15
REMATCH_FILL_SECONDS = 60  # or one turn's time, if that is longer
CALL_SECONDS = 10  # between people whose turns are longer, up to a limit
LONGEST_LIVE_TURN = 600


def from_request(
    request: NewMatch,
    now: float,
    *,
    match_id: str,
    seed: str,
    token: Digest,
    key_for: Callable[[int], Digest],
    host: Person | None = None,
    challenged: Mapping[int, Person] = {},
) -> Change:
    """`seed` is used unless the request has its own; `key_for` gives a reserved seat's key."""
    kinds = request.seats
    if kinds is None:
        kinds = ("open",) + ("bot",) * (game_named(request.game).min_seats - 1)
    game = read_game(request.game, request.options, len(kinds))
    seats = tuple(
        Seat("reserved", challenged[number].name, kept_for=challenged[number].digest)
        if number in challenged
        else _read_seat(game.id, kind, number, key_for)
        for number, kind in enumerate(kinds)
    )
    if request.public and request.seed is not None:
        raise InvalidRequest("a match with a seed of your own can't be public", field="seed")
    if request.rated:
        game = rated.game_for(game, token)
        rated.check_request(request, people=sum(seat.is_empty for seat in seats))
    settings = _settings(request, game, seats)
    if challenged:
        _check_challenges(challenged)
        inviter = host.name if host else names.checked(request.name)
        settings = replace(settings, inviter=inviter, inviting_player=player_of(token))
    seed = seed if request.seed is None else request.seed
    match = _blank(match_id, game, settings, seats, seed, now)
    wait = request.fill_after_seconds
    match = replace(match, host=token, fill_at=None if wait is None else now + wait)
    return _opened(match, now, _sitting_as(request, host, seats), token)


def challenges(request: NewMatch) -> dict[int, str]:
    """The names in the seats that are `player:NAME`."""
    seats = (text.partition(":") for text in request.seats or ())
    found = {n: name for n, (kind, _, name) in enumerate(seats) if kind.strip().lower() == "player"}
    if found:  # before anybody is looked up
        read_game(request.game, request.options, len(request.seats or ()))
    return found


def _check_challenges(challenged: Mapping[int, Person]) -> None:
    seen = set()
    for number, person in challenged.items():
        if person.id in seen:
            message = f"{quote(person.name)} is challenged twice, and can have only one seat"
            raise InvalidRequest(message, field=f"seats.{number}")
        seen.add(person.id)


def _sitting_as(request: NewMatch, host: Person | None, seats: tuple[Seat, ...]) -> str | None:
    """The name under which the creator sits down, if they do."""
    if request.sit is False:
        return None
    field = "sit" if request.sit else "name"
    asked = request.sit or (request.name is not None and not host)
    if any(seat.kind == "open" or (host and seat.kept_for == host.digest) for seat in seats):
        return host.name if host else names.checked(request.name) if asked else None
    if asked:
        raise InvalidRequest(f"{field} asks for a seat, but none of the seats is open", field=field)
    return None


def quick_game(request: QuickMatch, token: Digest) -> AnyGame:
    kind = game_named(request.game)
    size = kind.min_seats if request.size is None else request.size
    if not kind.min_seats <= size <= kind.max_seats:
        raise InvalidRequest(
            f"size must be from {kind.min_seats} to {kind.max_seats} in {kind.name}, not {size}",
            field="size",
        )
    game = read_game(kind.id, {}, size)
    return rated.game_for(game, token) if request.rated else game


def quick(
    game: AnyGame,
    name: str,
    now: float,
    *,
    match_id: str,
    seed: str,
    token: Digest,
    is_rated: bool = False,
) -> Change:
    """A table for strangers. It has no host."""
    seats = (Seat("open"),) * game.seats
    settings = replace(_settings(NewMatch(game.id, rated=is_rated), game, seats), quick=True)
    match = _blank(match_id, game, settings, seats, seed, now)
    return _opened(replace(match, fill_at=now + QUICK_FILL_SECONDS), now, name, token)


def follow_up(
    parent: Match, now: float, *, match_id: str, seed: str, asked_by: int | None = None
) -> Change:
    """The same table again, with each player's token as the claim to their seat."""
    access.forbid_in_tournament(parent, "it has no rematch")
    game = parent.game
    for number, seat in enumerate(parent.seats):
        if seat.bot:  # which may have been uninstalled since
            read_level(game.id, seat.bot, f"seats.{number}")
    if parent.first_seat is not None and not parent.settings.rated:
        first_seat = (parent.first_seat + 1) % game.seats
        game = type(game)(replace(game.options, first_seat=first_seat), game.seats)
    seats = tuple(
        _kept(seat)
        if seat.token
        else Seat(seat.kind, seat.name, seat.bot, key=seat.key, kept_for=seat.kept_for)
        for seat in parent.seats
    )
    settings = replace(parent.settings, seeded=False, follows=parent.id)
    if asked_by is not None and any(seat.player for seat in seats):
        inviter = seats[asked_by]
        settings = replace(settings, inviter=inviter.name, inviting_player=inviter.player)
    match = _blank(match_id, game, settings, seats, seed, now)
    fill_at = now + max(REMATCH_FILL_SECONDS, settings.turn_seconds)
    return _opened(replace(match, host=parent.host, fill_at=fill_at), now)


def as_a_tests(opened: Change) -> Change:
    """A load test's match is never listed, so that no person sits down in it by chance."""
    if opened.match.settings.rated:
        raise InvalidRequest("a load test's match can't be rated", field="rated")
    settings = replace(opened.match.settings, test=True, public=False, rated=False)
    return Change(replace(opened.match, settings=settings), opened.entries)


def fixture(
    game: AnyGame,
    request: NewMatch,
    seats: tuple[Seat, ...],
    now: float,
    *,
    match_id: str,
    seed: str,
    **settings: Any,
) -> Change:
    """A tournament's table. Its clocks are those between several people, however many sit."""
    between_people = _settings(request, game, (Seat("open"),) * len(seats))
    match = _blank(match_id, game, replace(between_people, **settings), seats, seed, now)
    return _opened(replace(match, fill_at=now + (request.fill_after_seconds or 0)), now)


def _kept(seat: Seat) -> Seat:
    key = seat.key and access.NOBODY  # which shows that the host once handed the seat out
    return Seat("reserved", seating.last_player_in(seat), key=key, kept_for=seat.token)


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
        f"{field} must be open, reserved, bot, bot:LEVEL or player:NAME, not {quote(text)}",
        field=field,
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
        hints=alone and not request.rated if request.hints is None else request.hints,
        public=request.public,
        seeded=request.seed is not None,
        rated=request.rated,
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
