"""Takes a play apart into the changes that a person would make, one meld at a time."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from gamenight_games.rummikub.melds import is_same
from gamenight_games.rummikub.pieces import JOKER, Meld, Table

Origins = tuple[int | None, ...]


class PlayStep(Struct, frozen=True):
    """One meld to make. Tiles that no step names stay where they are."""

    action: Annotated[
        Literal["lay", "add", "rearrange"],
        Meta(
            description="lay: a meld from the rack alone. add: rack tiles join a meld that stays "
            "whole. rearrange: a meld is taken apart, or joins another."
        ),
    ]
    meld: Annotated[Meld, Meta(description="The meld as it is on the new table.")]
    origins: Annotated[
        Origins,
        Meta(
            description="For each of its tiles, the meld of the old table that it comes from, "
            "counted from 0, or null for the rack."
        ),
    ]

    @property
    def sources(self) -> set[int]:
        return {origin for origin in self.origins if origin is not None}


def steps_between(old: Table, new: Table) -> tuple[PlayStep, ...]:
    """For a legal play. A meld that one step breaks is dealt with by the steps just after it."""
    changed, fresh = _differences(old, new)
    steps, left_behind = [], set[int]()
    for meld, origins in zip(fresh, _origins(changed, fresh), strict=True):
        first = origins[0]
        alone = first not in left_behind and set(origins) == {first}
        if first is not None and alone and _is_what_remains(meld, old[first]):
            left_behind.add(first)
        else:
            steps.append(PlayStep(_action(origins, old), meld, origins))
    return _in_order(steps)


def _differences(old: Table, new: Table) -> tuple[dict[int, Meld], list[Meld]]:
    """The melds that only the old table has, by their place, and those that only the new has."""
    changed, fresh = {}, list(new)
    for place, meld in enumerate(old):
        if meld in fresh:
            fresh.remove(meld)
        else:
            changed[place] = meld
    for place, meld in list(changed.items()):
        if reordered := next((each for each in fresh if is_same(each, meld)), None):
            fresh.remove(reordered)
            del changed[place]
    return changed, fresh


def _origins(changed: dict[int, Meld], fresh: list[Meld]) -> list[Origins]:
    """Of two equal tiles, each goes with the most of its old neighbours."""
    left = {place: list(meld) for place, meld in changed.items()}
    origins: list[list[int | None]] = [[None] * len(meld) for meld in fresh]
    overlaps = [
        (-shared, len(before), place, index)
        for place, before in changed.items()
        for index, after in enumerate(fresh)
        if (shared := len(set(before).intersection(after)))
    ]
    for *_, place, index in sorted(overlaps):
        for at, tile in enumerate(fresh[index]):
            if origins[index][at] is None and tile in left[place]:
                left[place].remove(tile)
                origins[index][at] = place
    return list(map(tuple, origins))


def _is_what_remains(meld: Meld, before: Meld) -> bool:
    rest = iter(before)
    return all(tile in rest for tile in meld)


def _action(origins: Origins, old: Table) -> Literal["lay", "add", "rearrange"]:
    taken = [origin for origin in origins if origin is not None]
    if not taken:
        return "lay"
    return "add" if None in origins and taken == [taken[0]] * len(old[taken[0]]) else "rearrange"


def _in_order(steps: list[PlayStep]) -> tuple[PlayStep, ...]:
    ordered, broken = [], set[int]()

    def difficulty(step: PlayStep) -> tuple[bool, bool, bool, int]:
        sources = step.sources
        # A joker is taken only after the step that frees it.
        moves_joker = any(
            tile == JOKER and origin is not None
            for tile, origin in zip(step.meld, step.origins, strict=True)
        )
        return not sources & broken, step.action == "rearrange", moves_joker, len(sources - broken)

    while steps:
        step = min(steps, key=difficulty)
        steps.remove(step)
        ordered.append(step)
        broken |= step.sources
    return tuple(ordered)
