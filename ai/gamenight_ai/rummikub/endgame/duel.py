"""The endgame of two seats. With no stock, the other rack is all that you can't see."""

from collections.abc import Iterator
from itertools import accumulate, chain, islice
from math import inf, tanh

from gamenight_ai.rummikub.chances import Forecast
from gamenight_ai.rummikub.endgame.blockades import Rack, shown_on
from gamenight_ai.rummikub.endgame.judge import Endgame
from gamenight_ai.rummikub.endgame.search import Position, Side, points_from
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_ai.rummikub.plan import Motive, Plan
from gamenight_ai.rummikub.solver import Solver
from gamenight_ai.rummikub.solver.grid import FACE_AT
from gamenight_ai.rummikub.solver.heaps import makes_melds
from gamenight_ai.rummikub.solver.loose import heap_of, heap_on
from gamenight_ai.rummikub.thrift import small_play
from gamenight_games import Seat
from gamenight_games.rummikub.melds import readings
from gamenight_games.rummikub.moves import Pass, Play, RummikubMove
from gamenight_games.rummikub.openings import holds_opening
from gamenight_games.rummikub.options import RummikubOptions
from gamenight_games.rummikub.pieces import (
    JOKER,
    POINTS,
    Table,
    Tile,
    in_order,
    points_of,
    unseen_beside,
    without,
)
from gamenight_games.rummikub.view import View

OWN_TRIES, OTHER_TRIES = 4, 2  # at finding a rack's blockades
SMALL_RACK = 16  # a larger one leaves the jokers for a later play, since they slow the solver
HOPE = 40  # in a match of one hand, the points that it is worth not to let the other seat out
CLEAR = 20  # points, a margin that the search is seldom wrong about
DOUBT = 0.05  # the chance that is left to either side, since the search tries only some plays
UNDER = 0.8  # of the lower rack's points, kept by a play that leaves the blockade open


class Duel(Endgame):
    """Values are the points that the hand will bring the seat, if both play as is searched."""

    def __init__(self, view: View, seat: Seat, options: RummikubOptions) -> None:
        super().__init__(view, seat, options)
        self._opened = view.opened[seat]
        own = view.rack or ()
        other = unseen_beside(view.table, own)
        minimum = options.opening_minimum
        self._root = Position(
            Side(own, own, OWN_TRIES, self._opened or holds_opening(own, minimum)),
            Side(other, other, OTHER_TRIES, view.opened[1 - seat] or holds_opening(other, minimum)),
            shown_on(view.table),
            options.joker_rule,
            passed=view.passes > 0,
        )

    def plan(self) -> Plan:
        root, lead = self._root, self._root.lead()
        # The other seat may pass too, so a pass is worth no more than the lead.
        play = self.best_play(lead) if lead < 0 else None
        if self._options.hands == 1 and root.passed:
            # A pass now decides the match, and any play has more hope than a pass that loses.
            play = None if lead > 0 else play or self.best_play()
        else:
            play = play or self.best_play(self._points_after(Pass()))
        return Plan(Motive.ENDGAME, play, self.outlook(play or Pass()).chance)

    def outlook(self, move: RummikubMove) -> Forecast:
        points = self._points_after(move)
        return Forecast(0.5 + 0.25 * ((points > 0) - (points < 0) + tanh(points / CLEAR)), points)

    def forecast(self, move: RummikubMove) -> Forecast:
        if self._root.passed and isinstance(move, Pass):
            lead = self._root.lead()
            return Forecast(0.5 if lead == 0 else lead > 0, round(lead))
        if isinstance(move, Play) and not self._opened:
            # No hand that the network learnt from was opened so late, and it halves such chances.
            chance, points = self.outlook(move)
            return Forecast(DOUBT + (1 - 2 * DOUBT) * chance, points)
        return super().forecast(move)

    def best_play(self, to_beat: float = -inf) -> Play | None:
        """Of those that are tried, if one is worth more than `to_beat`."""
        view, root, best = self._view, self._root, None
        if not self._opened:
            best = small_play(view.table, root.own.rack, False, self._options)
            return best if best and self._points_after(best) > to_beat else None
        solver = Solver(view.table, root.rule)

        def consider(table: Table) -> None:
            nonlocal best, to_beat
            if (points := self._worth(self._after(Play(table)), to_beat)) > to_beat:
                best, to_beat = Play(table), points

        for rack in self._racks_to_leave():
            # Making the melds costs more than the search, so a sketch comes first.
            promising = self._worth(root.keeping(rack), to_beat) > to_beat
            if promising and (placed := solver.place_all(without(root.own.rack, rack))):
                consider(placed.table)
        for table in self._plays_with_jokers(solver):
            consider(table)
        return best

    def _points_after(self, move: RummikubMove) -> float:
        root = self._root
        if isinstance(move, Play):
            return self._worth(self._after(move))
        return root.lead() if root.passed else self._worth(root.passing())

    def _worth(self, after: Position, to_beat: float = -inf) -> float:
        if self._options.hands == 1 and after.can_go_out():
            return -points_of(after.other.rack) - HOPE
        return -points_from(after, most=-to_beat)

    def _after(self, play: Play) -> Position:
        kept = without(self._root.own.rack, tiles_of(play, self._view))
        return self._root.keeping(kept)._replace(shown=shown_on(play.table))

    def _racks_to_leave(self) -> list[Rack]:
        """Each keeps the jokers. The first also keeps low tiles, and with them a choice."""
        root, own = self._root, self._root.own.rack
        jokers, blockades = (JOKER,) * own.count(JOKER), root.blockades()
        room = UNDER * min(points_of(own), points_of(root.other.rack))
        rest = sorted(without(own, blockades[0] + jokers), key=POINTS.__getitem__)
        totals = accumulate(map(POINTS.__getitem__, rest), initial=points_of(blockades[0] + jokers))
        low = rest[: max(0, sum(total < room for total in totals) - 1)]
        racks = (root.least_beside(kept) + jokers for kept in ((*blockades[0], *low), *blockades))
        return [rack for rack in dict.fromkeys(racks) if rack and rack != own]

    def _plays_with_jokers(self, solver: Solver) -> Iterator[Table]:
        """Those that lay a joker, or might free one."""
        root = self._root
        own, jokers = root.own.rack, root.own.rack.count(JOKER)
        if not jokers and not any(face in own for faces in root.shown for face in faces):
            return
        if len(own) > SMALL_RACK and self._could_shed():
            return
        if jokers:
            yield from self._pinnings(solver)
        keeps = root.blockades()[:2] + root.blockades(given_jokers=max(1, jokers))[:1]
        for kept in dict.fromkeys(map(in_order, keeps)):
            if most := solver.place(without(own, kept)):
                yield most.table

    def _could_shed(self) -> bool:
        root = self._root
        numbered = len(root.own.rack) - root.own.rack.count(JOKER)
        return len(root.least_beside(root.blockades()[0])) < numbered

    def _pinnings(self, solver: Solver) -> Iterator[Table]:
        """Plays of a joker alone, as a face that the other seat lacks and so can't free it with.

        A high face is far from the cheap blockades. One of this seat's own leaves it the joker.
        """
        root, heap = self._root, heap_on(self._view.table)
        taken = {*root.other.rack, *chain(*root.shown)}
        faces = [face for face in reversed(FACE_AT) if face not in taken]
        for is_own, most in ((False, 2), (True, 1)):
            fitting = (
                face
                for face in faces
                if (face in root.own.rack) == is_own and makes_melds(heap + heap_of([face]), 0)
            )
            for face in islice(fitting, most):
                if placed := solver.place_all([face]):
                    yield _with_a_joker_for(face, placed.table)


def _with_a_joker_for(face: Tile, table: Table) -> Table:
    """In a set of three it could be read as either missing colour, so that comes last."""
    holders = (place for place, meld in enumerate(table) if face in meld)
    written = {
        place: tuple(JOKER if each == face else each for each in table[place]) for place in holders
    }
    place = min(written, key=lambda each: len(readings(written[each])))
    return (*table[:place], written[place], *table[place + 1 :])
