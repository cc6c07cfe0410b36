"""The only way out for a match: messages built from what one seat may see."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import to_builtins

from gamenight_protocol import messages
from gamenight_protocol.codec import Encoding, Splicer
from gamenight_protocol.errors import Forbidden, WrongStatus
from gamenight_server.match import access, clocks, persons
from gamenight_server.match.model import Entry, Match, Played, Seat

RECORD_FORMAT = 1

Fields = dict[str, Any]  # some of a `messages.State`'s


class Scene:
    """A match and its latest entries. What is public is worked out, and encoded, once."""

    def __init__(self, match: Match, entries: Sequence[Entry], now: float) -> None:
        self.match = match
        self.entries = entries
        game, state = match.game, match.state
        public: Fields = {
            "match": match.id,
            "game": game.id,
            "version": match.version,
            "mark": match.mark,
            "time": now,
            "status": match.status,
            "seats": seats(match),
            "turn": game.turn(state) if match.status == "playing" else None,
            "deadline": clocks.deadline(match),
            "result": match.result,
            "host": access.host_seat(match),
            "expires": match.expires or None,
        }
        if state is None or game.same_view_for_all:
            public["view"] = None if state is None else game.view(state, None)
        if not any(map(_has_secrets, entries)):
            public["events"] = self._events(None)
        if match.rematch:
            public["rematch"] = match.rematch
        if match.status == "waiting":
            public["fills_at"] = None if match.is_deserted or match.paused else match.fill_at
        if match.paused:
            public["paused"] = True
        if match.on_break:
            public["on_break"] = match.on_break
        self._public = public
        self._encoded: dict[Encoding, Splicer] = {}
        self._spectators_frames: dict[Encoding, bytes] = {}

    def state(self, seat: int | None, extras: Fields) -> messages.State:
        return messages.State(**self._public, **self._own(seat), **extras)

    def frame(self, seat: int | None, encoding: Encoding, extras: Fields | None = None) -> bytes:
        """The `state`, encoded. Spectators share theirs, however many they are."""
        splicer = self._encoded.get(encoding)
        if splicer is None:
            splicer = self._encoded[encoding] = Splicer({"type": "state", **self._public}, encoding)
        if extras:
            return splicer.with_fields(self._own(seat) | extras)
        if seat is not None:
            return splicer.with_fields(self._own(seat))
        if encoding not in self._spectators_frames:
            self._spectators_frames[encoding] = splicer.with_fields(self._own(None))
        return self._spectators_frames[encoding]

    def _own(self, seat: int | None) -> Fields:
        """What isn't the same for all, built from what this seat may see."""
        match = self.match
        own: Fields = {
            "seat": seat,
            "answered": None if seat is None else match.answered[seat],
            "prompt": prompt(match, seat) if seat in match.deciders else None,
        }
        if "view" not in self._public:
            own["view"] = match.game.view(match.state, seat)
        if "events" not in self._public:
            own["events"] = self._events(seat)
        return own

    def _events(self, seat: int | None) -> list[messages.Event]:
        return [
            {"version": entry.version, "time": entry.time, **event}
            for entry in self.entries
            for event in (entry.events if seat is None else entry.secrets.get(seat, entry.events))
        ]


_has_secrets = attrgetter("secrets")


def extras(match: Match, ack: int | None, more: bool, reset: bool, with_setup: bool) -> Fields:
    """The fields of a state that are sent only when they apply."""
    fields = {"ack": ack, "more": more, "reset": reset, "setup": with_setup and setup(match)}
    return {name: value for name, value in fields.items() if value}


def state(
    match: Match,
    seat: int | None,
    entries: Sequence[Entry],
    now: float,
    *,
    ack: int | None = None,
    more: bool = False,
    reset: bool = False,
    with_setup: bool = False,
) -> messages.State:
    return Scene(match, entries, now).state(seat, extras(match, ack, more, reset, with_setup))


def prompt(match: Match, seat: int | None) -> messages.Prompt | None:
    if seat is None or not match.is_prompted(seat):
        return None
    choices = match.game.choices(match.state, seat)
    return messages.Prompt(match.answered[seat] + 1, list(choices.moves), choices.compose)


def seats(match: Match) -> list[messages.SeatInfo]:
    return list(map(_seat, match.seats))


@lru_cache(maxsize=4096)
def _seat(seat: Seat) -> messages.SeatInfo:
    automated = persons.is_program(seat.holder)
    return messages.SeatInfo(seat.kind, seat.name, seat.bot, seat.earlier, seat.player, automated)


def setup(match: Match) -> messages.Setup:
    settings, calls = match.settings, match.settings.call_seconds
    return messages.Setup(
        options=to_builtins(match.game.options),
        public=settings.public,
        turn_seconds=settings.turn_seconds,
        away_after=settings.away_after,
        bot_delay_ms=settings.bot_delay_ms,
        hints=settings.hints,
        seeded=settings.seeded,
        seed_hash=hashlib.sha256(match.seed.encode()).hexdigest(),
        call_seconds=settings.turn_seconds if calls is None else calls,
        break_seconds=settings.break_seconds,
        title=settings.title,
        follows=settings.follows,
        rated=settings.rated,
        fixture=settings.fixture,
    )


def listing(match: Match) -> messages.Listing:
    settled = setup(match)
    return messages.Listing(
        match.id, match.game.id, match.status, seats(match), match.created, settled, settled.title
    )


def result(match: Match) -> messages.Result:
    """The result, which what reveals the seed or looks back on the match must wait for."""
    if match.result is None:
        raise WrongStatus(f"this must wait until the match is finished, and it is {match.status}")
    return match.result


def record(match: Match, moves: Iterable[Played]) -> messages.Record:
    if match.sealed:
        raise Forbidden("other tables are playing with the same seed: wait until the round ends")
    settled = setup(match)
    return messages.Record(
        format=RECORD_FORMAT,
        match=match.id,
        game=match.game.id,
        options=settled.options,
        seats=seats(match),
        seed=match.seed,
        seed_hash=settled.seed_hash,
        moves=list(map(recorded, moves)),
        result=result(match),
    )


def recorded(played: Played) -> messages.RecordedMove:
    return messages.RecordedMove(played.seat, played.move, "player" if played.by_player else "bot")
