"""The only way out for a match: messages built from what one seat may see."""

import hashlib
from collections.abc import Iterable, Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from gamenight_protocol import messages
from gamenight_protocol.codec import Encoding, encode
from gamenight_protocol.errors import WrongStatus
from gamenight_server.match import clocks
from gamenight_server.match.model import Entry, Match

RECORD_FORMAT = 1


class Scene:
    """A match and its latest entries. What is public is worked out once, for every seat."""

    def __init__(self, match: Match, entries: Sequence[Entry], now: float) -> None:
        self.match = match
        self.entries = entries
        self._insiders: set[int] = set()
        self._spectators_frames: dict[Encoding, bytes] = {}
        game, started, events = match.game, match.state is not None, []
        for entry in entries:
            events += _stamped(entry, entry.events)
            self._insiders.update(entry.secrets)
        self._views_differ = started and not game.same_view_for_all
        self._public = messages.State(
            match=match.id,
            game=game.id,
            version=match.version,
            mark=match.mark,
            time=now,
            status=match.status,
            seats=seats(match),
            turn=game.turn(match.state) if match.status == "playing" else None,
            deadline=clocks.deadline(match),
            view=game.view(match.state, None) if started and not self._views_differ else None,
            events=events,
            seat=None,
            answered=None,
            prompt=None,
            result=match.result,
            rematch=match.rematch,
        )

    def state(
        self,
        seat: int | None,
        ack: int | None = None,
        more: bool = False,
        reset: bool = False,
        with_setup: bool = False,
    ) -> messages.State:
        """The public state, with what this seat may see added to it."""
        match, state = self.match, self._public
        if seat is not None:
            asked = prompt(match, seat) if seat in match.deciders else None
            answered = match.seats[seat].answered
            state = replace(state, seat=seat, answered=answered, prompt=asked, ack=ack)
            if seat in self._insiders:
                state = replace(state, events=self._events_for(seat))
        if self._views_differ:
            state = replace(state, view=match.game.view(match.state, seat))
        if more or reset or with_setup:
            state = replace(
                state, more=more, reset=reset, setup=setup(match) if with_setup else None
            )
        return state

    def for_spectators(self, encoding: Encoding) -> bytes:
        """Their state, which is encoded once however many they are."""
        frames = self._spectators_frames
        if encoding not in frames:
            frames[encoding] = encode(self.state(None), encoding)
        return frames[encoding]

    def _events_for(self, seat: int) -> list[messages.Event]:
        return [
            event
            for entry in self.entries
            for event in _stamped(entry, entry.secrets.get(seat, entry.events))
        ]


def _stamped(entry: Entry, events: Iterable[messages.Event]) -> list[messages.Event]:
    return [{"version": entry.version, "time": entry.time, **event} for event in events]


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
    return Scene(match, entries, now).state(seat, ack, more, reset, with_setup)


def prompt(match: Match, seat: int | None) -> messages.Prompt | None:
    if seat is None or not match.is_prompted(seat):
        return None
    choices = match.game.choices(match.state, seat)
    return messages.Prompt(match.seats[seat].answered + 1, list(choices.moves), choices.compose)


def seats(match: Match) -> list[messages.SeatInfo]:
    return [messages.SeatInfo(seat.kind, seat.name, seat.bot) for seat in match.seats]


def setup(match: Match) -> messages.Setup:
    settings = match.settings
    return messages.Setup(
        options=to_builtins(match.game.options),
        public=settings.public,
        turn_seconds=settings.turn_seconds,
        away_after=settings.away_after,
        bot_delay_ms=settings.bot_delay_ms,
        hints=settings.hints,
        seeded=settings.seeded,
        seed_hash=hashlib.sha256(match.seed.encode()).hexdigest(),
    )


def listing(match: Match) -> messages.Listing:
    return messages.Listing(
        match.id, match.game.id, match.status, seats(match), match.created, setup(match)
    )


def result(match: Match) -> messages.Result:
    """The result, which what reveals the seed or looks back on the match must wait for."""
    if match.result is None:
        raise WrongStatus(f"this must wait until the match is finished, and it is {match.status}")
    return match.result


def record(match: Match, log: Sequence[Entry]) -> messages.Record:
    settled = setup(match)
    return messages.Record(
        format=RECORD_FORMAT,
        match=match.id,
        game=match.game.id,
        options=settled.options,
        seats=seats(match),
        seed=match.seed,
        seed_hash=settled.seed_hash,
        moves=[
            messages.RecordedMove(each.seat, each.move) for entry in log for each in entry.moves
        ],
        result=result(match),
    )
