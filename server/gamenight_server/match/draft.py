"""The next version of a match, while a command puts it together."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from gamenight_games import Chance, Event, Secret, Step
from gamenight_protocol import events
from gamenight_protocol.messages import BreakInfo, Reason, Result
from gamenight_server.match import clocks
from gamenight_server.match.limits import VERSION_LIMIT
from gamenight_server.match.marks import mark_for
from gamenight_server.match.model import Answer, Change, Entry, Match, Played, Seat

T = TypeVar("T")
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
        """Give a seat to somebody else."""
        match = self.match
        self.update(
            seats=_with(match.seats, number, seat),
            timeouts=_with(match.timeouts, number, 0),
            last=_with(match.last, number, None),
        )

    def update_seat(self, number: int, **fields: Any) -> None:
        seats = self.match.seats
        self.update(seats=_with(seats, number, replace(seats[number], **fields)))

    def set_timeouts(self, seat: int, timeouts: int) -> None:
        self.update(timeouts=_with(self.match.timeouts, seat, timeouts))

    def start_clock(self) -> None:
        self.match = replace(self.match, asked_at=self.now, clock_restarted=False)

    def start_clock_for(self, seat: int, rested: bool) -> None:
        """For a player who takes over from a bot. In private, it would tell who is deciding."""
        if rested or (seat in self.match.deciders and not self.match.in_private):
            self.start_clock()

    def end_break(self) -> None:
        self.update(on_break=None)
        self.start_clock()
        self.announce(events.BreakEnded())

    def start_if_full(self) -> None:
        if any(seat.is_empty for seat in self.match.seats):
            return
        game = self.match.game
        first_seat = game.first_seat(self.chance)
        self.announce(events.Started(first_seat))
        self.update(status="playing", first_seat=first_seat, fill_at=None)
        self._take(game.start(first_seat, self.chance), public=True)

    def move(self, seat: int, move: Any, answer: Answer | None = None) -> None:
        """Close a seat's decision, by a bot or with a player's `answer`, or raise `IllegalMove`."""
        match = self.match
        step = match.game.apply(match.state, seat, move, self.chance)
        self._moves += (Played(seat, match.answered[seat] + 1, to_builtins(move), bool(answer)),)
        if answer:
            # Only a move that all can see counts, as this shows in the expiry.
            played_in = match.played_in or (bool(step.events) and not match.settings.test)
            self.match = replace(match, last=_with(match.last, seat, answer), played_in=played_in)
            if match.timeouts[seat]:
                self.set_timeouts(seat, 0)
        self._take(step, public=bool(step.events), mover=seat)

    def advance(self) -> None:
        held = clocks.settling_seconds(self.match)
        self._take(self.match.game.advance(self.match.state, self.chance), public=True)
        self.update(settled_for=held)

    def _take(self, step: Step[Any], public: bool, mover: int | None = None) -> None:
        match, game = self.match, self.match.game
        deciders, answered = game.deciders(step.state), list(match.answered)
        for seat in match.deciders:
            if public or seat == mover or seat not in deciders:
                answered[seat] += 1
        self.match = replace(
            match,
            state=step.state,
            deciders=deciders,
            answered=tuple(answered),
            drawn=self.chance.used,
            asked_at=self.now if public else match.asked_at,
            clock_restarted=match.clock_restarted and not public,
            settled_for=0,
        )
        if public:
            self._events += step.events
            self._stepped = True
        if not deciders and (outcome := game.outcome(step.state)):
            self._finish(Result(outcome.winners, outcome.scores, "completed", outcome.places))
        elif match.settings.break_seconds and match.state is not None:
            players = any(seat.kind == "player" for seat in match.seats)
            if players and game.hand(match.state) != game.hand(step.state):
                self.update(on_break=BreakInfo(self.now + match.settings.break_seconds, ()))

    def call_off(self, reason: Reason) -> None:
        """End the match with no winners, and the scores as they stand."""
        match = self.match
        started = match.status == "playing"
        scores = match.game.scores(match.state) if started else (0,) * len(match.seats)
        self._finish(Result((), scores, reason))

    def forfeit(self, seats: Sequence[int]) -> None:
        """End the match. If one of two seats gives it up, the other wins."""
        scores = self.match.game.scores(self.match.state)
        winners = (1 - seats[0],) if (len(seats), len(scores)) == (1, 2) else ()
        self._finish(Result(winners, scores, "abandoned"), given_up=seats)

    def _finish(self, result: Result, given_up: Sequence[int] = ()) -> None:
        forfeits = tuple(
            number
            for number, seat in enumerate(self.match.seats)
            if seat.is_vacated or seat.kind == "away" or number in given_up
        )
        result = replace(result, forfeits=forfeits)
        self.update(status="finished", result=result, deciders=(), fill_at=None)
        self.update(paused=False, on_break=None)
        self.announce(events.Finished(result))

    def done(self) -> Change:
        """Everything announced becomes one new version. Without events, there is none."""
        if not self._events:
            return Change(replace(self.match, unlogged=self._moves))
        version = self.match.version + 1
        if not self._stepped:
            self.update(asides=self.match.asides + 1)
        elif version - self.match.asides >= VERSION_LIMIT and self.match.status != "finished":
            self.call_off("version_limit")
        mark = mark_for(version, self.match.mark, self.now)
        public, secrets = self._as_seen()
        entry = Entry(version, self.now, mark, public, secrets, self._moves, self._stepped)
        return Change(replace(self.match, version=version, mark=mark, unlogged=()), (entry,))

    def _as_seen(self) -> tuple[PlainEvents, dict[int, PlainEvents]]:
        """The events for spectators, and again for each seat that sees more."""
        if Secret not in map(type, self._events):
            return to_builtins(self._events), {}
        secrets = [each for each in self._events if isinstance(each, Secret)]
        insiders = {seat for each in secrets for seat in each.private}
        return self._seen_by(None), {seat: self._seen_by(seat) for seat in insiders}

    def _seen_by(self, seat: int | None) -> PlainEvents:
        return [
            to_builtins(each.seen_by(seat) if isinstance(each, Secret) else each)
            for each in self._events
        ]


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])
