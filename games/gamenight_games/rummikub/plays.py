"""The check at the end of a turn: may this table become that one?"""

from collections import Counter
from itertools import product

from gamenight_games.errors import IllegalMove
from gamenight_games.rummikub.melds import arranged, is_same, joker_readings, worth_of
from gamenight_games.rummikub.openings import holds_opening
from gamenight_games.rummikub.options import RummikubOptions
from gamenight_games.rummikub.pieces import (
    JOKER,
    Table,
    Tile,
    in_order,
    listed,
    tiles_on,
)


def check_play(
    old: Table, written: Table, rack: tuple[Tile, ...], opened: bool, options: RummikubOptions
) -> tuple[Table, tuple[Tile, ...]]:
    """The new table with its melds in order, and the tiles that came from the rack."""
    # Counting comes first: once it has passed, there are at most 106 tiles to look at.
    played = _tiles_played(old, written, rack)
    new = tuple(map(arranged, written))
    if not opened:
        _check_opening(old, new, played, options)
    if options.joker_rule == "from_rack":
        _check_jokers(old, new, played)
    return new, played


def _tiles_played(old: Table, new: Table, rack: tuple[Tile, ...]) -> tuple[Tile, ...]:
    before, after = tiles_on(old), tiles_on(new)
    added = after - before
    if lacking := in_order(tile for tile, count in added.items() if count > rack.count(tile)):
        tile = lacking[0]
        if held := before[tile] + rack.count(tile):
            message = f"you use {after[tile]} of {tile}, but the table and your rack have {held}"
        else:
            message = f"{tile} is not on your rack"
        raise IllegalMove("not_on_rack", message, lacking)
    if after.total() - added.total() < before.total():
        gone = in_order(before - after)
        message = f"{listed(gone)} must stay on the table: a play is the whole new table"
        raise IllegalMove("tile_removed", message, gone)
    if not added:
        raise IllegalMove("nothing_played", "a play must add at least one tile from your rack")
    return in_order(added.elements())


def _check_opening(
    old: Table, new: Table, played: tuple[Tile, ...], options: RummikubOptions
) -> None:
    minimum = options.opening_minimum
    if options.rearrange_on_opening:
        # The opening melds may themselves have been rearranged since.
        if not holds_opening(played, minimum):
            message = f"the tiles from your rack must make melds worth {minimum} by themselves"
            raise IllegalMove("opening_too_low", message, played)
        return
    fresh = list(new)
    for meld in old:
        same = (
            meld if meld in fresh else next((each for each in fresh if is_same(each, meld)), None)
        )
        if same is None:
            message = f"leave {' '.join(meld)} alone: your first melds come from your rack only"
            raise IllegalMove("opening_uses_table", message, meld)
        fresh.remove(same)
    if (worth := sum(map(worth_of, fresh))) < minimum:
        message = f"your first melds are worth {worth}, and need {minimum}"
        raise IllegalMove("opening_too_low", message, played)


def _check_jokers(old: Table, new: Table, played: tuple[Tile, ...]) -> None:
    """Under some reading, each face that a joker gives up was played from the rack."""
    if [meld for meld in old if JOKER in meld] == [meld for meld in new if JOKER in meld]:
        return
    paid = Counter(played)
    debts = [was - now - paid for was, now in product(joker_readings(old), joker_readings(new))]
    least = min(debt.total() for debt in debts)
    if least:
        owed = dict.fromkeys(in_order(debt.elements()) for debt in debts if debt.total() == least)
        faces = listed(map(listed, owed), "or")
        message = f"a joker stays what it is until you replace it from your rack: play {faces}"
        raise IllegalMove("joker_not_replaced", message, (JOKER, *in_order(tiles_on(owed))))
