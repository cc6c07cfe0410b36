"""The sentence that goes with a hint, or with a move in a review."""

from collections import Counter

from gamenight_ai.contract import Criticism, Rated
from gamenight_ai.rummikub.endgame.blockades import blocks, jokers_for, shown_on
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_ai.rummikub.plan import Motive, Plan
from gamenight_ai.rummikub.solver import Solver
from gamenight_games import Seat
from gamenight_games.rummikub.melds import SHORTEST, worth_of
from gamenight_games.rummikub.moves import Pass, Play, RummikubMove
from gamenight_games.rummikub.openings import holds_opening, openings
from gamenight_games.rummikub.options import RummikubOptions
from gamenight_games.rummikub.pieces import JOKER, Tile, listed, points_of, unseen_beside, without
from gamenight_games.rummikub.spelling import name_of
from gamenight_games.rummikub.view import View


def why(plan: Plan, view: View, seat: Seat, options: RummikubOptions) -> str:
    played = tiles_of(plan.play, view) if plan.play else ()
    left = without(view.rack or (), played)
    does = f"Lays {_tiles(len(played))}" if played else "Draws"
    match plan.motive:
        case Motive.GO_OUT:
            return "Empties your rack, which wins the hand."
        case Motive.OPEN:
            assert plan.play
            worth = _worth(plan.play, view)
            opens = f"Opens with {worth} points, so that you can build on the table"
            if holds_opening(left, 1):
                return f"{opens}, and holds your other melds back from the others."
            return f"{opens} from now on."
        case Motive.LAY:
            return f"{does}, which leaves {len(left)} to get rid of."
        case Motive.KEEP_JOKER:
            jokers = "the jokers" if left.count(JOKER) > 1 else "the joker"
            if played:
                return f"{does} and saves {jokers} to get your last tiles down."
            return "Draws, since a play would spend a joker that can get your last tiles down."
        case Motive.KEEP_MELD:
            meld = next(openings([tile for tile in left if tile != JOKER], 1))[0][:SHORTEST]
            return (
                f"{does} and keeps {listed(map(name_of, meld))} for going out, since "
                f"{_nearest(view, seat)} and might build on them."
            )
        case Motive.WAIT:
            return f"Draws, since {_nearest(view, seat)} and a tile of yours might let them out."
        case Motive.HOARD:
            return "Draws until the whole rack can go down, since tiles on the table help everyone."
        case Motive.CUT_LOSSES:
            return f"Sheds {points_of(played)} points, since {_nearest(view, seat)} and may go out."
        case Motive.ENDGAME:
            return _in_the_endgame(plan.play or Pass(), view, seat, options)
        case Motive.STUCK:
            return _stuck(view, seat, options)


def criticism(view: View, seat: Seat, made: RummikubMove, best: Rated[RummikubMove]) -> Criticism:
    rack = view.rack or ()
    laid, advised = tiles_of(made, view), tiles_of(best.move, view)
    if len(advised) == len(rack) > len(laid):
        return Criticism(f"You could have laid your last {_tiles(len(rack))} and won.", "go out")
    if advised and not laid and not view.opened[seat]:
        return Criticism(best.why, "open")
    if laid and advised and view.stock:
        if laid.count(JOKER) > advised.count(JOKER):
            return Criticism("Keeps the joker that you spent, to get your last tiles down.")
        if len(advised) > len(laid):
            return Criticism(f"Lays {_tiles(len(advised))}, where you laid {len(laid)}.")
    return Criticism(best.why)


def other_racks(view: View, seat: Seat) -> dict[Seat, int]:
    return {other: size for other, size in enumerate(view.rack_sizes) if other != seat}


def _worth(opening: Play, view: View) -> int:
    return sum(map(worth_of, opening.table)) - sum(map(worth_of, view.table))


def _nearest(view: View, seat: Seat) -> str:
    other, size = min(other_racks(view, seat).items(), key=lambda each: each[1])
    return f"{{seat {other}}} has only {_tiles(size)}"


def _stuck(view: View, seat: Seat, options: RummikubOptions) -> str:
    rack, solver = view.rack or (), Solver(view.table, options.joker_rule)
    unseen = Counter(unseen_beside(view.table, rack))

    def helps(tile: Tile) -> bool:
        if view.opened[seat]:
            return solver.place((*rack, tile)) is not None
        return holds_opening((*rack, tile), max(1, options.opening_minimum))

    helpful = sum(count for tile, count in unseen.items() if helps(tile))
    odds = f"{helpful} of the {unseen.total()} tiles that you can't see would change that"
    if view.opened[seat]:
        return f"None of your tiles can be laid yet, and {odds}."
    return f"Your melds don't yet reach {max(1, options.opening_minimum)} points, and {odds}."


def _in_the_endgame(move: RummikubMove, view: View, seat: Seat, options: RummikubOptions) -> str:
    rack = view.rack or ()
    left, unseen = without(rack, tiles_of(move, view)), unseen_beside(view.table, rack)
    if isinstance(move, Play) and not view.opened[seat]:
        return (
            f"Opens with {_worth(move, view)} points, which lets you lay more before everybody "
            "passes and the lowest rack wins."
        )
    keeps = f"{'Leaves' if isinstance(move, Play) else 'Keeps'} you on {points_of(left)} points"
    if len(view.opened) > 2:
        others = round(points_of(unseen) / (len(view.opened) - 1))
        return f"{keeps} to the others' {others} on average, and if all pass the lowest rack wins."
    other, against = f"{{seat {1 - seat}}}", f"{keeps} to {{seat {1 - seat}}}'s {points_of(unseen)}"
    if view.passes and isinstance(move, Pass):
        return f"{against} and ends the hand, which the lower rack wins."
    shown = shown_on(move.table if isinstance(move, Play) else view.table)
    if view.opened[1 - seat] and not blocks(
        left, jokers_for(unseen, left, shown, options.joker_rule)
    ):
        return f"{keeps}, which is what you pay if {other} now goes out."
    if isinstance(move, Play) and points_of(left) > points_of(unseen):
        return f"{against}, and keeps the hand going, since the lower rack wins if both pass."
    return f"{against}, with tiles that stop {other} going out; if both pass, the lower rack wins."


def _tiles(count: int) -> str:
    return f"{count} tile{'s' * (count != 1)}"
