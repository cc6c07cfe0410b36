"""How matches and log entries are written: as msgpack, after one byte for the format.

Within a format, a field may be added if it has a default: an older node refuses only the matches
that use it. Any other change to a stored type, a game's state included, needs a new number here
and a migration.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight_games import GAMES, Game, InvalidValue
from gamenight_games.contract import AnyGame
from gamenight_protocol.errors import Unavailable
from gamenight_server.match.games import shared_game
from gamenight_server.match.model import Entry, Match

FORMAT = 1
_HEADER = bytes([FORMAT])


class Unreadable(Unavailable):
    """During an upgrade, the next try may reach a node that can read the match."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"this match needs a newer gamenight, or is damaged: {reason}", retry_after=5
        )


def _write_game(game: Any) -> Any:
    if not isinstance(game, Game):
        raise NotImplementedError(f"{type(game).__name__} can't be stored")
    return game.id, game.options, game.seats


def _read_game(_: type, stored: Any) -> AnyGame:
    game_id, options, seats = stored
    if game_id not in GAMES:
        raise Unreadable(f"it is a game of {game_id}, which this server doesn't have")
    return shared_game(game_id, msgspec.convert(options, GAMES[game_id].options_type), seats)


_write = msgspec.msgpack.Encoder(enc_hook=_write_game).encode
_read_match = msgspec.msgpack.Decoder(Match, dec_hook=_read_game).decode
_read_entry = msgspec.msgpack.Decoder(Entry).decode


def write(value: Match | Entry) -> bytes:
    return _HEADER + _write(value)


def read_match(data: bytes) -> Match:
    with _reading(data) as body:
        match = _read_match(body)
        if match.state is None:
            return match
        state, result = msgspec.convert(match.state, match.game.state_type), match.result
        if result and not result.places and (outcome := match.game.outcome(state)):
            result = replace(result, places=outcome.places)  # 0.1.0 stored none
        return replace(match, state=state, result=result)


def read_entry(data: bytes, match: Match) -> Entry:
    with _reading(data) as body:
        entry = _read_entry(body)
    if match.result and match.result.places:
        for event in chain(entry.events, *entry.secrets.values()):
            if event["type"] == "finished":  # which 0.1.0 logged without places
                event["result"].setdefault("places", list(match.result.places))
    return entry


@contextmanager
def _reading(data: bytes) -> Iterator[bytes]:
    if data[:1] > _HEADER:
        raise Unreadable(f"it is stored in format {data[0]}, and this server reads up to {FORMAT}")
    try:
        yield data[1:]
    except (msgspec.DecodeError, InvalidValue, ValueError, TypeError) as error:
        raise Unreadable(str(error)) from None
