"""Judges a match's history against the promise. It trusts only the rules and `verify`."""

from itertools import groupby, pairwise
from typing import NamedTuple, get_args

import msgspec

from gamenight_cli.records.checking import check_record
from gamenight_cli.records.errors import Unreadable, Wrong
from gamenight_cli.records.reading import read_record
from gamenight_games import Secret
from gamenight_protocol.codec import Encoding
from gamenight_protocol.events import CommonEvent
from tests.chaos.replay import Replay, on_the_wire

TABLE_EVENTS = {event.__struct_config__.tag for event in get_args(CommonEvent)}
# A clock, or another seat's call, may close a decision or end the match before a move arrives.
FAIR_REFUSALS = {"unavailable", "stale_decision", "wrong_status"}


class Breach(NamedTuple):
    kind: str  # unfinished, record, lost, unasked, order, fork, secret or refusal
    detail: str


def check(history):
    """The first breach of each kind that each client met."""
    breaches = []
    for witness in history.witnesses:
        breaches += _firsts(witness, _versions(witness), _refusals(witness))
    breaches += _vanished(history)
    if history.record is None or history.record["result"]["reason"] != "completed":
        return [*breaches, Breach("unfinished", "the match was not played to its end")]
    try:
        record = read_record(msgspec.json.encode(history.record), Encoding.JSON)
        check_record(record, _first_seed_hash(history))
        audit = Audit(history)
    except (Unreadable, Wrong) as error:
        return [*breaches, Breach("record", f"it doesn't verify: {error}")]
    for witness in history.witnesses:
        checks = audit.moves, audit.events, audit.views, audit.credentials
        breaches += _firsts(witness, *(each(witness) for each in checks))
    return breaches + list(_marks(history))[:1]


def _first_seed_hash(history):
    states = (state for witness in history.witnesses for state in witness.states)
    return next((state["setup"]["seed_hash"] for state in states if "setup" in state), None)


def _firsts(witness, *checks):
    first = {}
    for breaches in checks:
        for kind, detail in breaches:
            first.setdefault(kind, Breach(kind, f"{witness.name}: {detail}"))
    return list(first.values())


def _versions(witness):
    """Every version comes once, whole and in order, and no state goes back."""
    reached = 0
    for state in witness.states:
        if state.get("reset"):
            yield "fork", f"was reset at version {reached}, though Redis lost nothing"
            reached = 0
        for version, _ in groupby(event["version"] for event in state["events"]):
            if version != reached + 1:
                yield "order", f"got version {version} after {reached}"
            reached = version
        if reached != state["version"] and not state.get("more"):
            yield "order", f"got the state of version {state['version']}, with events to {reached}"
    places = [(state["version"], state["answered"] or 0) for state in witness.states]
    for earlier, later in pairwise(places):
        if later < earlier:
            yield "order", f"went back from {earlier} to {later}"


def _refusals(witness):
    for message in witness.seen:
        if message["type"] == "error" and message["code"] not in FAIR_REFUSALS:
            yield "refusal", f"{message['code']}: {message['message']}"


def _vanished(history):
    """Needs no record, which a match that is lost whole doesn't have."""
    states = (state for witness in history.witnesses for state in witness.states)
    shown = max((state["version"] for state in states), default=0)
    kept = history.events[-1]["version"] if history.events else 0
    if shown > kept:
        yield Breach("lost", f"version {shown} was shown, and the server has only {kept}")


def _marks(history):
    marks = {}
    for witness in history.witnesses:
        for state in witness.states:
            if marks.setdefault(state["version"], state["mark"]) != state["mark"]:
                yield Breach("fork", f"version {state['version']} was shown with two marks")


class Audit:
    """Holds clients' logs against a replay of the record."""

    def __init__(self, history):
        self._history = history
        self._replay = replay = Replay(history.record)
        self._points = {0: 0}  # by version
        self._timeouts = set()
        point = 0
        for event in history.events:
            if event["type"] == "timed_out":
                self._timeouts.add((event["seat"], point))
            point += event["type"] not in TABLE_EVENTS
            self._points[event["version"]] = point
        if point != len(replay.events):
            raise Wrong(f"its moves give {len(replay.events)} events, and the log has {point}")

    def moves(self, witness):
        """Acknowledged moves and a seat's moves in the record pair off, but for the clock's."""
        made = {
            decision: made
            for (seat, decision), made in self._replay.made.items()
            if seat == witness.seat
        }
        acknowledged = witness.acknowledged
        for decision, move in acknowledged:
            if decision not in made or made[decision].move != self._replay.read_move(move):
                yield "lost", f"decision {decision}, {move}, is acknowledged and not in the record"
        for decision in sorted(made.keys() - dict(acknowledged).keys()):
            move, point, silent_pass = made[decision]
            by_clock = silent_pass or (witness.seat, point) in self._timeouts
            if not (by_clock and self._history.setup["turn_seconds"]):
                yield "unasked", f"decision {decision}, {move}, is recorded and not acknowledged"

    def events(self, witness):
        """A client gets the log's events, each in the form that the rules give its seat."""
        seen = witness.events
        by_the_rules = iter(self._replay.events)
        for got, logged in zip(seen, self._history.events, strict=False):
            due = None if logged["type"] in TABLE_EVENTS else next(by_the_rules)
            stamp = {"version": logged["version"], "time": logged["time"]}
            expected = logged if due is None else stamp | on_the_wire(due.seen_by(witness.seat))
            if got != expected:
                leaked = isinstance(due, Secret) and stamp.items() <= got.items()
                yield "secret" if leaked else "fork", f"got {got} instead of {expected}"
                return
        if not seen or seen[-1] != self._history.events[-1]:
            yield "unfinished", "never saw the end"

    def views(self, witness):
        """Every view and prompt is exactly what the rules show this seat at that version."""
        game, seat = self._replay.game, witness.seat
        for state in witness.states:
            prompt, version = state["prompt"], state["version"]
            if not any(
                state["view"] == on_the_wire(game.view(candidate, seat))
                and (not prompt or self._asks(candidate, seat, prompt))
                for candidate in self._replay.states[self._points.get(version)]
            ):
                yield "secret", f"the view or prompt at version {version} is not this seat's"

    def _asks(self, state, seat, prompt):
        game = self._replay.game
        asked = seat in game.deciders(state)
        return asked and prompt["moves"] == on_the_wire(game.choices(state, seat).moves)

    def credentials(self, witness):
        seen = msgspec.json.encode(witness.seen)
        tokens = [other.token for other in self._history.witnesses if other.token]
        if any(secret.encode() in seen for secret in (self._history.record["seed"], *tokens)):
            yield "secret", "was sent the seed or a token"
