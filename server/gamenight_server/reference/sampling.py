"""Examples of each game's options, moves, views and events, from seeded play.

Some moves take thousands of turns to come up, so the examples are kept in each game's folder. To
write them again: python -m gamenight_server.reference.sampling
"""

import json
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import Any

from msgspec import Struct, convert, to_builtins

from gamenight_ai import BOTS
from gamenight_ai.aimless import Aimless
from gamenight_games import GAMES
from gamenight_games.contract import AnyGame
from gamenight_games.playthrough import Playthrough
from gamenight_games.registry import folder_of
from gamenight_server.reference.schemas import structs_in

KEPT = "samples.json"
QUICK_SEARCH, LONG_SEARCH = 1000, 100_000  # values to look through
VIEW_FROM = 14  # moves into a game, when there is something on the table, and not yet much
CAUTIOUS_MOVES = 300


def samples_of(kind: type[AnyGame]) -> dict[str, Any]:
    """Plain values, by their struct's name. A game without the file is sampled briefly now."""
    kept = folder_of(kind) / KEPT
    try:
        return json.loads(kept.read_bytes()) if kept.exists() else _search(kind, QUICK_SEARCH)
    except Exception:
        if not GAMES.is_plug_in(kind.id):
            raise
        return {}  # its rules may have a fault, which is no reason for the others to go without


def structs_within(value: Any) -> Iterator[Struct]:
    if isinstance(value, Struct):
        yield value
        value = [getattr(value, name) for name in value.__struct_fields__]
    if isinstance(value, list | tuple):
        for each in value:
            yield from structs_within(each)


def _search(kind: type[AnyGame], most: int) -> dict[str, Any]:
    shapes = kind.options_type, kind.move_type, kind.event_type, kind.view_type, kind.position_type
    wanted = structs_in(*shapes)
    found: dict[type, Struct] = {}
    for value in islice(_seen_in_play(kind(kind.options_type(), kind.min_seats)), most):
        for part in structs_within(value):
            found.setdefault(type(part), part)
        if found.keys() >= set(wanted):
            break
    return {
        each.__name__: to_builtins(found[each], str_keys=True) for each in wanted if each in found
    }


def _seen_in_play(game: AnyGame) -> Iterator[Struct]:
    """A bot plays, but makes each kind of move at its first chance, and once plays it safe."""
    # A plug-in's bot might fail, and take every game's examples with it.
    kind = Aimless if GAMES.is_plug_in(game.id) else BOTS[game.id]["normal"]
    bot, random = kind(game), Random(0)
    tried: set[type] = set()
    view_from = VIEW_FROM
    yield game.options
    for deal in count():
        play = Playthrough(game, f"example {deal}")
        for number in count():
            if play.outcome:
                view_from = min(view_from, number // 2)
                break
            seat = play.deciders[0]
            view, choices = play.view(seat), play.choices(seat)
            if number >= view_from:
                yield from (view, convert(to_builtins(view), game.position_type))
            move = next((each for each in choices.moves if type(each) not in tried), None)
            if move is None:
                safely = deal == 1 and number < CAUTIOUS_MOVES
                move = choices.cautious if safely else bot.choose(view, seat, choices, random)
            tried.add(type(move))
            play.play(seat, move)
            yield from (move, *(event.seen_by(seat) for event in play.events))
            play.events.clear()


def write_samples() -> None:
    for kind in GAMES.values():
        samples = _search(kind, LONG_SEARCH).items()
        lines = ",\n".join(f'  "{name}": {json.dumps(value)}' for name, value in samples)
        (folder_of(kind) / KEPT).write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    write_samples()
