"""An alpha-beta search for points, between two known racks.

Whoever has the dearer rack must go on playing, or lose to a pass. So each sheds toward a cheap
blockade, and the search is over which one to keep, and when to give up the jokers.

Its plays are sketches, with no melds made: the table's jokers stay as they are, and under
`from_rack` one from a rack is left where neither seat can free it.
"""

from collections.abc import Iterator
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from gamenight_ai.rummikub.endgame.blockades import (
    EVERY_TILE,
    Rack,
    Shown,
    blockades,
    blocks,
    holds,
    jokers_for,
)
from gamenight_ai.rummikub.solver.heaps import left_over
from gamenight_ai.rummikub.solver.loose import heap_of, tiles_in
from gamenight_games.rummikub.options import JokerRule
from gamenight_games.rummikub.pieces import COPIES, JOKER, in_order, points_of

WIDTHS = (3, 2, 1, 1, 1, 1, 1)  # how many plays are tried, by the plays made so far


class Side(NamedTuple):
    rack: Rack
    whole: Rack  # as the search began, which is when its blockades are looked for
    tries: int  # at finding them
    can_play: bool  # it has opened, or could


class Position(NamedTuple):
    own: Side  # to move
    other: Side
    shown: Shown
    rule: JokerRule
    passed: bool = False  # whether the other side just has

    def keeping(self, rack: Rack) -> "Position":
        """After a play that leaves this rack."""
        return Position(self.other, Side(rack, *self.own[1:]), self.shown, self.rule)

    def passing(self) -> "Position":
        return Position(self.other, self.own, self.shown, self.rule, passed=True)

    def lead(self) -> float:
        """The points if both now pass. Between equal racks, a fraction stands for the smaller."""
        own, other = self.own.rack, self.other.rack
        return points_of(other) - points_of(own) + (len(other) - len(own)) / 128

    def can_go_out(self) -> bool:
        own, other = self.own.rack, self.other.rack
        return self.own.can_play and not blocks(
            other, jokers_for(own, other, self.shown, self.rule)
        )

    def blockades(self, given_jokers: int = 0) -> list[Rack]:
        """Cheapest first, if the other side were to get so many more jokers."""
        if not self.other.can_play:
            return [()]
        free = max(free for _, free in jokers_for(self.other.rack, (), self.shown, self.rule))
        jokers = frozenset([(0, min(COPIES, free + given_jokers))])
        found = blockades(self.own.whole, jokers, 1 if given_jokers else self.own.tries)
        held = [each for each in found if holds(self.own.rack, each)]
        if found and found[0] not in held:
            held = sorted(
                {*held, *blockades(self.own.rack, jokers, 1)},
                key=lambda each: (points_of(each), each),
            )
        return [*held, ()]

    def least_beside(self, kept: Rack) -> Rack:
        """The numbered tiles that remain when all that can go, but for `kept`, have gone."""
        own = heap_of(self.own.rack)
        table = EVERY_TILE - own - heap_of(self.other.rack) + heap_of(self.shown[0])
        return in_order(chain(kept, tiles_in(left_over(table, own - heap_of(kept)))))


def points_from(
    position: Position, least: float = -inf, most: float = inf, plays: int = 0
) -> float:
    """For the side to move. Outside `least` to `most`, the answer is only a bound."""
    if position.can_go_out():
        return points_of(position.other.rack)
    lead = position.lead()
    if plays == len(WIDTHS):
        return lead
    best = lead if position.passed else -inf
    # The dearer rack gains nothing by a pass, after which the other can end the hand.
    if not position.passed and lead > 0:
        best = -points_from(position.passing(), -most, -least, plays)
    sketches = islice(_sketches(position), WIDTHS[plays])
    while best < most and (after := next(sketches, None)):
        best = max(best, -points_from(after, -most, -max(least, best), plays + 1))
    return -points_from(position.passing(), -most, -least, plays) if best == -inf else best


def _sketches(position: Position) -> Iterator[Position]:
    """The likeliest first. None lets the other side go out."""
    if not position.own.can_play:
        return
    jokers = (JOKER,) * position.own.rack.count(JOKER)
    seen = {position.own.rack, ()}
    for place, kept in enumerate(position.blockades()):
        numbered = position.least_beside(kept)
        for rack in (numbered,) if place else (numbered, numbered + jokers):
            if rack not in seen and not (after := position.keeping(rack)).can_go_out():
                seen.add(rack)
                yield after
