"""A finished match as an mjai log, in which every tile is shown."""

import json
from collections.abc import Sequence

from msgspec import convert, to_builtins
from msgspec.structs import replace

from gamenight_cli.mjai.messages import Numbering
from gamenight_games import Event, Secret
from gamenight_games.mahjong import Mahjong, MahjongOptions
from gamenight_games.mahjong.events import HandEnded, HandStarted
from gamenight_games.playthrough import Playthrough
from gamenight_protocol.errors import WrongStatus
from gamenight_protocol.messages import Record, SeatInfo


def log_of(record: Record) -> str:
    game = Mahjong(convert(record.options, MahjongOptions))
    table = Playthrough(game, record.seed)
    for played in record.moves:
        table.play(played.seat, convert(played.move, game.move_type))
    if HandEnded() not in table.events:
        raise WrongStatus(f"match {record.match} was abandoned before a hand had ended")
    return log_of_table(table, record.seats)


def log_of_table(table: Playthrough, seats: Sequence[SeatInfo]) -> str:
    """One message a line. A hand that was cut short is left out, as readers expect whole ones."""
    events = [_in_full(event) for event in table.events]
    while not isinstance(events[-1], HandEnded):
        events.pop()
    numbering = Numbering(table.state.round.first_dealer)
    messages = [
        numbering.start_game(seats, table.game.options.length),
        *(numbering.outward(to_builtins(event)) for event in events),
        numbering.end_game(table.game.scores(table.state)),
    ]
    return "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in messages)


def _in_full(event: Event | Secret) -> Event:
    if isinstance(event, Event):
        return event
    if isinstance(event.public, HandStarted):
        forms = sorted(event.private.items())
        tehais = [form.tehais[seat] for seat, form in forms if isinstance(form, HandStarted)]
        return replace(event.public, tehais=tuple(tehais))
    (drawn,) = event.private.values()
    return drawn
