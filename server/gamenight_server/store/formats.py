"""How matches and log entries are written: as msgpack, after one byte for the format.

A match is stored in two parts, so that a move needn't write what it doesn't change. The table is a
map, whose first byte gives the format of both. The head is the revision and then an array.

Within a format, a table's field may be added if it has a default: an older node refuses only the
matches that use it. Any other change to a stored type, a game's state included, needs a new number
here and a migration.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from gamenight_ai import BOTS
from gamenight_games import GAMES, Game, InvalidValue
from gamenight_games.contract import AnyGame
from gamenight_protocol.errors import Unavailable
from gamenight_server.match.games import shared_game
from gamenight_server.match.model import Entry, Match
from gamenight_server.store.news import Saved

FORMAT = 2
ENTRY_FORMAT = 1
REVISION_BYTES = 24

# The order is part of the format.
_HEAD = (
    *("version", "mark", "state", "drawn", "deciders", "asked_at", "clock_restarted"),
    *("unlogged", "answered", "timeouts", "last", "settled_for", "expires"),
)
_NO_HEAD = {field.name: field.default for field in fields(Match) if field.name in _HEAD}
_head_of = attrgetter(*_HEAD)
table_of = attrgetter(*(name for name in Match.__struct_fields__ if name not in _HEAD))
_DAMAGE = (msgspec.DecodeError, InvalidValue, ValueError, TypeError, LookupError, AttributeError)


class Unreadable(Unavailable):
    """During an upgrade, the next try may reach a node that can read the match."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"this match needs a newer gamenight, or is damaged: {reason}", retry_after=5
        )


class NotInstalled(Unreadable):
    def __init__(self, needed: str) -> None:
        Unavailable.__init__(self, f"{needed}, which this server doesn't have", retry_after=5)


def _write_game(game: Any) -> Any:
    if not isinstance(game, Game):
        raise NotImplementedError(f"{type(game).__name__} can't be stored")
    return game.id, game.options, game.seats


def _read_game(_: type, stored: Any) -> AnyGame:
    game_id, options, seats = stored
    if game_id not in GAMES:
        raise NotInstalled(f"this match is a game of {game_id}")
    return shared_game(game_id, msgspec.convert(options, GAMES[game_id].options_type), seats)


_write = msgspec.msgpack.Encoder(enc_hook=_write_game).encode
_read_table = msgspec.msgpack.Decoder(dict[str, Any]).decode
_read_head = msgspec.msgpack.Decoder(tuple[float, float, int, list[Any]]).decode
_read_entry = msgspec.msgpack.Decoder(Entry).decode


def write_table(match: Match) -> bytes:
    return b"%c%s" % (FORMAT, _write(replace(match, **_NO_HEAD)))


def write_head(saved: Saved) -> bytes:
    kept = saved.dropped_at, saved.look_at, saved.size, _head_of(saved.match)
    return saved.revision + _write(kept)


def write_entry(entry: Entry) -> bytes:
    return b"%c%s" % (ENTRY_FORMAT, _write(entry))


def read_match(head: bytes, table: bytes, dropped_at_ms: int) -> Saved:
    with _reading(table, FORMAT) as body:
        stored = _read_table(body)
        if table[0] == 1:
            return _from_format_1(stored | {"expires": max(0, dropped_at_ms) / 1000}, revision=head)
        dropped_at, look_at, size, values = _read_head(head[REVISION_BYTES:])
        match = _typed(stored | dict(zip(_HEAD, values, strict=True)))
        return Saved(match, head[:REVISION_BYTES], dropped_at, look_at, size)


def _from_format_1(stored: dict[str, Any], revision: bytes) -> Saved:
    """It was all one map, in which each seat held its own decisions. A result had no places."""
    for name, default in (("answered", 0), ("timeouts", 0), ("last", None)):
        stored[name] = [seat.pop(name, default) for seat in stored["seats"]]
    # In a rematch, a player's seat had their name, and their token as its key.
    kept = [
        seat
        for seat in stored["seats"]
        if "name" in seat and "key" in seat and seat.get("token") in (None, seat["key"])
    ]
    for seat in kept:
        seat["kept_for"] = seat.pop("key")
    stored["played_in"] = any(stored["last"])
    may_be_quick = stored["settings"].get("quick") or kept  # a rematch didn't say
    if "host" not in stored and not may_be_quick:  # its host has left
        stored["host"] = next((seat["token"] for seat in stored["seats"] if "token" in seat), None)
    match = _typed(stored)
    if match.result and match.state is not None and (outcome := match.game.outcome(match.state)):
        match = replace(match, result=replace(match.result, places=outcome.places))
    return Saved(match, revision, look_at=-1)  # which is unknown, and so is set again


def _typed(stored: dict[str, Any]) -> Match:
    match = msgspec.convert(stored, Match, dec_hook=_read_game)
    if len({*map(len, (match.seats, match.answered, match.timeouts, match.last))}) > 1:
        raise ValueError("its head doesn't fit its table")
    for seat in match.seats:
        if seat.bot and not match.result and seat.bot not in BOTS[match.game.id]:
            raise NotInstalled(f"the bot {match.game.id}.{seat.bot} plays in this match")
    if match.state is None:
        return match
    return replace(match, state=msgspec.convert(match.state, match.game.state_type))


def read_entry(data: bytes, match: Match) -> Entry:
    with _reading(data, ENTRY_FORMAT) as body:
        entry = _read_entry(body)
    if match.result and match.result.places:
        for event in chain(entry.events, *entry.secrets.values()):
            if event["type"] == "finished":  # which 0.1.0 logged without places
                event["result"].setdefault("places", list(match.result.places))
    return entry


@contextmanager
def _reading(data: bytes, newest: int) -> Iterator[bytes]:
    if data and data[0] > newest:
        raise Unreadable(f"it is stored in format {data[0]}, and this server reads up to {newest}")
    try:
        yield data[1:]
    except _DAMAGE as error:
        raise Unreadable(str(error)) from None
