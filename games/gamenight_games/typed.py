"""Reads tiles and dice as people type them, before a position is checked.

A game lists the fields that may be typed in `Game.typed`, each by its path in the view, where `*`
is every item of a list:

    typed = {"rack": many(read_tiles), "melds.*.tiles": many(read_tiles), "drawn": one(read_tiles)}

`read_tiles` turns text into a list of pieces as the wire spells them. It must read that spelling
too, and raises `ValueError` with a sentence that names what it can't read.
"""

from collections.abc import Callable, Mapping, Sequence

from gamenight_games.errors import InvalidValue

Spelling = Callable[[str], Sequence[object]]
Reader = Callable[[object], object]


def many(spelling: Spelling) -> Reader:
    """For a list of pieces, which may come as one string or as a list with strings in it."""

    def read(value: object) -> object:
        if isinstance(value, str):
            return list(spelling(value))
        if not isinstance(value, list):
            return value
        return [
            piece
            for item in value
            for piece in (spelling(item) if isinstance(item, str) else [item])
        ]

    return read


def one(spelling: Spelling) -> Reader:
    """For a field that holds one piece."""

    def read(value: object) -> object:
        if not isinstance(value, str):
            return value
        pieces = spelling(value)
        if len(pieces) != 1:
            raise ValueError(f"expected one piece, not {len(pieces)}")
        return pieces[0]

    return read


def retyped(view: object, readers: Mapping[str, Reader]) -> object:
    """A copy of `view` in the wire's spelling. What has the wrong shape is left to be refused."""
    for path, reader in readers.items():
        view = _within(view, path.split("."), reader, "view")
    return view


def _within(value: object, steps: list[str], reader: Reader, field: str) -> object:
    if not steps:
        try:
            return reader(value)
        except ValueError as error:
            raise InvalidValue(field, f"{field}: {error}") from None
    step, *rest = steps
    if step == "*" and isinstance(value, list):
        return [_within(item, rest, reader, f"{field}.{at}") for at, item in enumerate(value)]
    if isinstance(value, dict) and step in value:
        return {**value, step: _within(value[step], rest, reader, f"{field}.{step}")}
    return value
