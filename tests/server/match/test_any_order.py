"""People try every command in any order, and each change is stored and read back."""

import random
from collections import Counter
from contextlib import suppress

from msgspec import msgpack, to_builtins
from msgspec.structs import replace

from gamenight_protocol.errors import ApiError
from gamenight_protocol.requests import NewMatch, Play, QuickMatch
from gamenight_server.match import (
    access,
    chores,
    clocks,
    hosts,
    names,
    opening,
    playing,
    present,
    seating,
)
from gamenight_server.store import formats
from gamenight_server.store.news import Saved

STEPS = 120
NAMES = ("Ada", "Grace", "wren", "Finch", None)
KEEPING = clocks.Keeping(100, 1000)
CREATOR = access.digest("creator")


class Evening:
    def __init__(self, seed):
        self.luck = random.Random(seed)
        self.now = 1000.0
        self.tokens = [CREATOR]  # all that were ever given
        self.keys = [None]
        self.last_moves = {}  # by token
        self.seen = Counter()
        self.match = self.opened()
        self.organiser = CREATOR if access.host_is_seatless(self.match) else None

    def opened(self):
        pick = self.luck.choice
        game, size = pick([("heckmeck", 2), ("heckmeck", 3), ("mahjong", 4)])
        given = {"match_id": "id", "seed": str(self.luck.random()), "token": CREATOR}
        if self.luck.random() < 0.15:
            rules = opening.quick_game(QuickMatch(game, "Ada", size), b"")
            return opening.quick(rules, "Ada", self.now, **given).match
        request = NewMatch(
            game,
            ("open", *(pick(["open", "reserved", "bot"]) for _ in range(size - 1))),
            name=pick(["Ada", "Ada", None]),
            public=pick([True, False]),
            turn_seconds=pick([0, 30, 600]),
            away_after=pick([1, 2]),
            fill_after_seconds=pick([None, 60]),
        )
        return opening.from_request(request, self.now, key_for=self.new_key, **given).match

    def new_key(self, _=None):
        self.keys.append(access.digest(f"key {len(self.keys)}"))
        return self.keys[-1]

    def somebody(self):
        """Mostly one who belongs at the table."""
        present = [self.match.host, *(seat.token for seat in self.match.seats)]
        return self.luck.choice([*filter(None, present), self.luck.choice(self.tokens)])

    def some_seat(self):
        return self.luck.randrange(len(self.match.seats))

    def join(self):
        """Now and then with a token given before, as an `Idempotency-Key` that is used again."""
        self.tokens.append(access.digest(f"token {len(self.tokens)}"))
        seated = [seat.token for seat in self.match.seats if seat.token]
        token = self.luck.choice(self.tokens[-1:] * 9 + seated)
        key = self.luck.choice([None, self.keys[-1], self.luck.choice(self.keys)])
        return seating.join(self.match, self.now, self.luck.choice(NAMES), token, key=key)

    def rejoin(self):
        number = self.some_seat()
        token = self.match.seats[number].kept_for
        return token and seating.rejoin(self.match, self.now, token, number, "Ada")

    def invite(self):
        return hosts.invite(self.match, self.now, self.somebody(), self.some_seat(), self.new_key())

    def remove(self):
        return hosts.remove(self.match, self.now, self.somebody(), self.some_seat())

    def chat(self):
        return playing.chat(self.match, self.now, self.somebody(), "hello")

    def plain_command(self):
        often = [hosts.start, hosts.pause, hosts.unpause, seating.resume, playing.ready]
        command = self.luck.choice([*often * 3, seating.leave, seating.resign, hosts.abort])
        return command(self.match, self.now, self.somebody())

    def some_move(self, seat):
        return self.luck.choice(self.match.game.choices(self.match.state, seat).moves)

    def move(self):
        match = self.match
        seat = next(filter(match.is_prompted, match.deciders), None)
        if seat is None:
            return None
        token = match.seats[seat].token
        self.last_moves[token] = Play(match.answered[seat] + 1, to_builtins(self.some_move(seat)))
        return playing.play(match, self.now, token, self.last_moves[token], lost=False)

    def chore(self):
        planned = chores.upcoming(self.match)
        if planned is None:
            return None
        self.now = max(self.now, planned.due)
        chore = chores.due_now(self.match, self.now, recovered_at=0)
        move = self.some_move(chore.seat) if chore.needs_move else None
        change = chores.do(self.match, self.now, chore, move)
        assert change.match is not self.match
        assert chores.do(change.match, self.now, chore, move).match is change.match
        return change

    def step(self):
        self.now += self.luck.choice([0.1, 0.1, 1, 130])
        if self.match.status == "finished" and self.luck.random() < 0.5:
            self.match = opening.follow_up(self.match, self.now, match_id="id", seed="next").match
            self.last_moves = {}
        actions = [self.join, self.rejoin, self.move, self.chore, self.plain_command] * 3
        action = self.luck.choice([*actions, self.invite, self.invite, self.remove, self.chat])
        change = None
        with suppress(ApiError):
            change = action()
        return change and self.take(change)

    def take(self, change):
        before, self.match = self.match, stored(change.match)
        self.seen.update(event["type"] for entry in change.entries for event in entry.events)
        return before, change.entries


def stored(match):
    head, table = formats.write_head(Saved(match, b"r" * 24)), formats.write_table(match)
    found = formats.read_match(head, table, 0).match
    assert msgpack.encode(found.unlogged) == msgpack.encode(match.unlogged)
    assert replace(found, game=match.game, unlogged=match.unlogged) == match
    return found


def check_history(before, match, entries):
    assert [entry.version for entry in entries] == [*range(before.version + 1, match.version + 1)]
    assert all(entry.events for entry in entries)
    assert all(old <= new for old, new in zip(before.answered, match.answered, strict=True))
    assert before.result in (None, match.result)
    if not entries:
        assert present.state(before, None, (), 0) == present.state(match, None, (), 0)


def check_seats(evening, match):
    tokens = [seat.token for seat in match.seats if seat.token]
    assert len(tokens) == len(set(tokens))
    people = [seat.name for seat in match.seats if seat.is_persons]
    for seat in match.seats:
        assert bool(seat.token) == (seat.is_persons or seat.has_resigned)
        assert seat.kind != "bot" or not any(names.same(seat.name, name) for name in people)
    for token in set(tokens) & evening.last_moves.keys():
        repeat = playing.play(match, evening.now, token, evening.last_moves[token], lost=False)
        assert repeat.match is match


def check_host(evening, match):
    if match.settings.quick:
        assert match.host is None
    elif match.has_people and match.status != "finished":
        assert match.host is not None
    if access.host_is_seatless(match):
        assert match.host == evening.organiser
    elif match.status == "playing" and match.host:
        assert match.seats[access.host_seat(match)].is_persons


def check_that_it_can_go_on(match, now):
    if match.status == "playing":
        assert not any(seat.is_empty for seat in match.seats)
        awaits_a_player = any(map(match.is_prompted, match.deciders))
        awaits_the_host = match.paused and match.host
        assert chores.upcoming(match) or awaits_a_player or awaits_the_host or match.rests
    assert clocks.expiry(match, now, KEEPING) > (clocks.deadline(match) or match.fill_at or now)


def test_whatever_people_do_a_table_keeps_its_promises():
    seen = Counter()
    for seed in range(80):
        print("seed", seed)
        evening = Evening(seed)
        for before, entries in filter(None, (evening.step() for _ in range(STEPS))):
            check_history(before, evening.match, entries)
            check_seats(evening, evening.match)
            check_host(evening, evening.match)
            check_that_it_can_go_on(evening.match, evening.now)
        seen += evening.seen
    rare = {"removed", "resigned", "moved_device", "host_changed", "away", "resumed", "announced"}
    assert rare <= seen.keys()
