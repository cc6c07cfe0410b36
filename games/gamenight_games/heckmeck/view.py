"""Heckmeck as players see it, and as they describe it when they ask for advice."""

import re
from collections import Counter
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from gamenight_games.errors import InvalidValue
from gamenight_games.heckmeck.moves import Face
from gamenight_games.heckmeck.pieces import DICE, TILES, WORM
from gamenight_games.heckmeck.state import State
from gamenight_games.typed import many
from gamenight_games.typed_dice import read_dice
from gamenight_games.wire import Seat

Tile = Annotated[int, Meta(ge=TILES[0], le=TILES[-1])]


class Position(Struct, frozen=True):
    """The part of a Heckmeck view that advice needs."""

    center: Annotated[tuple[Tile, ...], Meta(description="The face-up tiles, ascending.")]
    stacks: Annotated[
        tuple[tuple[Tile, ...], ...], Meta(description="Each seat's tiles, bottom first.")
    ]
    kept: Annotated[tuple[Face, ...], Meta(description="The dice kept in this turn.")]
    rolled: Annotated[
        tuple[Face, ...], Meta(description="The whole roll, while a face must be kept from it.")
    ]

    @property
    def seats(self) -> int:
        return len(self.stacks)


class View(Position, frozen=True):
    """The Heckmeck table, which is the same for everyone."""

    total: Annotated[int, Meta(description="The sum of the kept dice; a worm counts 5.")]
    worms: Annotated[tuple[int, ...], Meta(description="The worms in each seat's stack.")]


def _read_tiles(text: str) -> list[int]:
    """Numbers, and spans such as `21-28`."""
    tiles: list[int] = []
    for typed in re.findall(r"\d+\s*[-–]\s*\d+|[^\s,;]+", text):
        span = re.fullmatch(r"(\d\d)(?:\s*[-–]\s*(\d\d))?", typed)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not TILES[0] <= first <= last <= TILES[-1]:
            raise ValueError(f"{typed[:20]!r} is no tile: write 21 to 36, or a span such as 21-28")
        tiles += range(first, last + 1)
    return tiles


_DICE = many(partial(read_dice, words={"w": WORM, "worm": WORM, "worms": WORM}))
TYPED = {"center": many(_read_tiles), "stacks.*": many(_read_tiles), "kept": _DICE, "rolled": _DICE}


def state_behind(position: Position, seat: Seat) -> State:
    """The state that a position describes, if the pieces allow it."""
    tiles = Counter(position.center + sum(position.stacks, ()))
    for tile, count in tiles.items():
        if count > 1:
            field = "view.center" if position.center.count(tile) > 1 else "view.stacks"
            raise InvalidValue(field, f"there is only one tile {tile}")
    if not position.center:
        raise InvalidValue("view.center", "the centre is empty, so the game is over")
    kept, rolled = len(position.kept), len(position.rolled)
    if kept > DICE:
        raise InvalidValue("view.kept", f"there are only {DICE} dice, but {kept} are kept")
    if rolled and kept + rolled != DICE:
        raise InvalidValue(
            "view.rolled", f"with {kept} dice kept, a roll has {DICE - kept} dice, not {rolled}"
        )
    center = tuple(sorted(position.center))
    state = State(seat, center, position.stacks, position.kept, tuple(sorted(position.rolled)))
    if state.is_bust:
        field = "view.rolled" if rolled else "view.kept"
        raise InvalidValue(field, "this turn is a bust, so there is nothing to decide")
    return state
