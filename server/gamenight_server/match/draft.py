"""The next version of a match, while a command puts it together."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from gamenight_games import Chance, Event, Secret, Step
from gamenight_protocol import events
from gamenight_protocol.messages import Reason, Result
from gamenight_server.match.marks import mark_for
from gamenight_server.match.model import Change, Entry, Match, Played, Seat

VERSION_LIMIT = 20_000

PlainEvents = list[dict[str, Any]]


class Draft:
    def __init__(self, match: Match, now: float) -> None:
        self.match = match
        self.now = now
        self.chance = Chance(match.seed, match.drawn)
        self._events: list[events.TableEvent | Event | Secret] = []
        self._moves = match.unlogged
        self._stepped = False

    def announce(self, event: events.TableEvent) -> None:
        self._events.append(event)

    def update(self, **fields: Any) -> None:
        self.match = replace(self.match, **fields)

    def put_seat(self, number: int, seat: Seat) -> None:
        seats = self.match.seats
        self.match = replace(self.match, seats=(*seats[:number], seat, *seats[number + 1 :]))

    def update_seat(self, number: int, **fields: Any) -> None:
        self.put_seat(number, replace(self.match.seats[number], **fields))

    def start_clock(self) -> None:
        self.match = replace(self.match, asked_at=self.now, clock_restarted=False)

    def start_if_full(self) -> None:
        if any(seat.is_empty for seat in self.match.seats):
            return
        game = self.match.game
        first_seat = game.first_seat(self.chance)
        self.announce(events.Started(first_seat))
        self.update(status="playing", first_seat=first_seat, fill_at=None)
        self._take(game.start(first_seat, self.chance), public=True)

    def move(self, seat: int, move: Any, by_player: bool) -> None:
        """Answer a seat's open decision, or raise the game's `IllegalMove`."""
        match = self.match
        step = match.game.apply(match.state, seat, move, self.chance)
        self._moves += (Played(seat, match.seats[seat].answered + 1, to_builtins(move), by_player),)
        self._take(step, public=bool(step.events), mover=seat)

    def advance(self) -> None:
        self._take(self.match.game.advance(self.match.state, self.chance), public=True)

    def _take(self, step: Step[Any], public: bool, mover: int | None = None) -> None:
        match, game = self.match, self.match.game
        deciders, seats = game.deciders(step.state), list(match.seats)
        for seat in match.deciders:
            if public or seat == mover or seat not in deciders:
                seats[seat] = replace(seats[seat], answered=seats[seat].answered + 1)
        self.match = replace(
            match, seats=tuple(seats), state=step.state, deciders=deciders, drawn=self.chance.used
        )
        if public:
            self._events += step.events
            self._stepped = True
            self.start_clock()
        if not deciders and (outcome := game.outcome(step.state)):
            self._finish(Result(outcome.winners, outcome.scores, "completed", outcome.places))

    def call_off(self, reason: Reason) -> None:
        """End the match with no winners, and the scores as they stand."""
        match = self.match
        started = match.status == "playing"
        scores = match.game.scores(match.state) if started else (0,) * len(match.seats)
        self._finish(Result((), scores, reason))

    def _finish(self, result: Result) -> None:
        self.update(status="finished", result=result, deciders=(), fill_at=None)
        self.announce(events.Finished(result))

    def done(self) -> Change:
        """Everything announced becomes one new version. Without events, there is none."""
        if not self._events:
            return Change(replace(self.match, unlogged=self._moves))
        version = self.match.version + 1
        if version >= VERSION_LIMIT and self.match.status != "finished":
            self.call_off("version_limit")
        mark = mark_for(version, self.match.mark, self.now)
        public, secrets = self._as_seen()
        entry = Entry(version, self.now, mark, public, secrets, self._moves, self._stepped)
        return Change(replace(self.match, version=version, mark=mark, unlogged=()), (entry,))

    def _as_seen(self) -> tuple[PlainEvents, dict[int, PlainEvents]]:
        """The events for spectators, and again for each seat that sees more."""
        secrets = [each for each in self._events if isinstance(each, Secret)]
        if not secrets:
            return to_builtins(self._events), {}
        insiders = {seat for each in secrets for seat in each.private}
        return self._seen_by(None), {seat: self._seen_by(seat) for seat in insiders}

    def _seen_by(self, seat: int | None) -> PlainEvents:
        return [
            to_builtins(each.seen_by(seat) if isinstance(each, Secret) else each)
            for each in self._events
        ]
