"""Why a Heckmeck move is good or bad, in a sentence."""

from typing import NamedTuple

import numpy as np

from gamenight_ai.dice import percent
from gamenight_ai.heckmeck.hands import TOTALS, Hand
from gamenight_ai.heckmeck.stakes import Stakes
from gamenight_ai.heckmeck.turn import Turn
from gamenight_games import Seat
from gamenight_games.heckmeck import Heckmeck
from gamenight_games.heckmeck.moves import HeckmeckMove, Keep, Roll, Steal, Stop
from gamenight_games.heckmeck.pieces import FACES, WORM, face_name, worms_on
from gamenight_games.heckmeck.state import State
from gamenight_games.heckmeck.view import View

WORTH_A_MENTION = 0.1  # the smallest chance of a steal that is given as a reason
DOING = {Roll: "rolling on", Keep: "this keep", Stop: "stopping", Steal: "stealing"}


class Prospect(NamedTuple):
    """How the turn ends, played on as the search would."""

    tile: float  # the chance of ending with one, from the centre or stolen
    steal: float
    worms: float  # gained on average, less any that a bust gives back


class Reasons:
    """The figures of one decision."""

    def __init__(self, game: Heckmeck, view: View, seat: Seat, turn: Turn) -> None:
        self._game, self._view, self._seat = game, view, seat
        self._turn, self._hand = turn, Hand.of(view.kept)
        self._stakes = stakes = Stakes.of(game, view, seat)
        self._stops = [_prospect(stakes.stop(total)) for total in range(TOTALS)]
        self._steals = [Prospect(1, 1, worms_on(total)) for total in range(TOTALS)]
        bust = np.array(_prospect(stakes.bust), float)
        self._rolls = turn.averages(np.array(self._stops), np.array(self._steals), bust)

    def then(self, move: HeckmeckMove) -> tuple[HeckmeckMove, ...]:
        """What is best after a keep, unless that keep is a bust."""
        if not isinstance(move, Keep):
            return ()
        hand = self._after(move)
        if not hand.can_roll and (WORM not in hand.faces or self._stakes.best(hand.total) <= 0):
            return ()
        return (self._turn.best_move(hand),)

    def of(self, move: HeckmeckMove) -> str:
        hand = self._after(move)
        if not isinstance(move, Keep):
            return self._rolling(hand) if isinstance(move, Roll) else f"It {self._end(move, hand)}."
        made = f"That makes {hand.total}" + ("" if WORM in hand.faces else " with no worm yet")
        match self.then(move):
            case ():
                return f"{made} and leaves nothing to roll, which is a bust."
            case (Roll(),):
                dice = "1 die" if hand.left == 1 else f"{hand.left} dice"
                return f"{made} and leaves {dice}; from there you {self._hopes(hand)}."
        return f"{made}, which {self._end(self._turn.best_move(hand), hand)}."

    def of_best(self, best: HeckmeckMove, second: HeckmeckMove) -> str:
        """Ending the turn or not is a choice between two things, so it names both."""
        if isinstance(best, Keep) or not self._view.kept:
            return self.of(best)
        return self.against(best, second)

    def against(self, best: HeckmeckMove, other: HeckmeckMove) -> str:
        if isinstance(best, Keep):
            return self._keeps(best, other)
        hand, but = self._hand, ""
        if self._prospect(best).tile + self._prospect(other).tile < 1e-9:
            return "No tile can be reached any more, so this turn is a bust either way."
        ends = len(self._view.center) == 1 and Stop() in (best, other)  # which speaks for itself
        if self._prospect(best).worms < self._prospect(other).worms - 0.05 and not ends:
            but = f", but {self._situation(best, other)}"
        return f"{self._brief(best, hand).capitalize()}, while {self._brief(other, hand)}{but}."

    def _keeps(self, best: Keep, other: HeckmeckMove) -> str:
        ours, theirs = self._prospect(best), self._prospect(other)
        plural = "s" * (self._view.rolled.count(best.face) > 1)
        keeping, gains = f"Keeping the {face_name(best.face)}{plural}", []
        if ours.tile > theirs.tile + 0.01:
            gains.append(
                f"wins a tile {percent(ours.tile)} of the time, not {percent(theirs.tile)}"
            )
        if ours.worms > theirs.worms + 0.01:
            gains.append(f"is worth {ours.worms - theirs.worms:.2f} worms more on average")
        if ours.steal > theirs.steal + 0.01 and len(gains) < 2:
            gains.append(f"steals {percent(ours.steal)} of the time, not {percent(theirs.steal)}")
        if gains:
            return f"{keeping} {', and '.join(gains)}."
        fewer = theirs.worms - ours.worms
        worth = f"{fewer:.2f} worms less" if fewer > 0.01 else "as many worms"
        return f"{keeping} is worth {worth} on average, but {self._situation(best, other)}."

    def _situation(self, best: HeckmeckMove, other: HeckmeckMove) -> str:
        """What decides it, where the best move is not the one that gains the most worms."""
        ours, theirs = self._prospect(best), self._prospect(other)
        if ours.steal > theirs.steal + WORTH_A_MENTION:
            if isinstance(best, Steal):
                return "a steal also costs a rival those worms"
            return (
                f"{DOING[type(best)]} steals {percent(ours.steal)} of the time, at a rival's cost"
            )
        if len(self._view.center) <= 3:
            return "so near the end, who leads when the last tile goes is what counts"
        if ours.tile > theirs.tile + WORTH_A_MENTION:
            return "at these scores the better chance of a tile wins more games"
        return f"with these tiles and scores, {DOING[type(best)]} wins more games"

    def _rolling(self, hand: Hand) -> str:
        if not hand.faces:
            return f"A turn starts with a roll; from here you {self._hopes(hand)}."
        if WORM not in hand.faces:
            return f"You need a worm before you can stop; from here you {self._hopes(hand)}."
        return f"This roll busts {_risk(hand)} of the time; in all you {self._hopes(hand)}."

    def _hopes(self, hand: Hand) -> str:
        hope = Prospect(*self._rolls(hand))
        steal = f" ({percent(hope.steal)} by a steal)" if hope.steal >= WORTH_A_MENTION else ""
        return f"win a tile {percent(hope.tile)} of the time{steal}, and {_mean(hope.worms)}"

    def _brief(self, move: HeckmeckMove, hand: Hand) -> str:
        if isinstance(move, Roll):
            hope = Prospect(*self._rolls(hand))
            busts = percent(1 - hope.tile)
            return f"rolling on busts {busts} of the time and {_mean(hope.worms, 's')}"
        return f"{DOING[type(move)]} {self._end(move, hand)}"

    def _end(self, move: HeckmeckMove, hand: Hand) -> str:
        """What a stop or a steal does."""
        center, total = self._view.center, hand.total
        if isinstance(move, Steal):
            victim = [stack[-1:] for stack in self._view.stacks].index((total,))
            return f"takes tile {total} ({_worms(total)}) from {{seat {victim}}}"
        tile = max((tile for tile in center if tile <= total), default=None)
        if tile is None:
            return f"is a bust, as the lowest tile needs {center[0]}"
        return f"takes tile {tile} ({_worms(tile)}){self._result(tile)}"

    def _result(self, tile: int) -> str:
        """Of the game, if taking this tile ends it."""
        seat, stacks = self._seat, list(self._view.stacks)
        stacks[seat] += (tile,)
        center = tuple(other for other in self._view.center if other != tile)
        if not (outcome := self._game.outcome(State(seat, center, tuple(stacks)))):
            return ""
        return f" and {'wins' if seat in outcome.winners else 'loses'} the game"

    def _after(self, move: HeckmeckMove) -> Hand:
        if isinstance(move, Keep):
            return self._hand.keeping(move.face, self._view.rolled.count(move.face))
        return self._hand

    def _prospect(self, move: HeckmeckMove) -> Prospect:
        hand = self._after(move)
        match self.then(move) if isinstance(move, Keep) else (move,):
            case (Roll(),):
                return Prospect(*self._rolls(hand))
            case (Stop(),):
                return self._stops[hand.total]
            case (Steal(),):
                return self._steals[hand.total]
        return _prospect(self._stakes.bust)


def _prospect(worms: int) -> Prospect:
    """Of a stop or a bust."""
    return Prospect(worms > 0, 0, worms)


def _mean(worms: float, ending: str = "") -> str:
    return f"{'lose' if worms <= -0.05 else 'gain'}{ending} {abs(worms):.1f} worms on average"


def _risk(hand: Hand) -> str:
    return percent((len(hand.faces) / FACES) ** hand.left)


def _worms(tile: int) -> str:
    return "1 worm" if worms_on(tile) == 1 else f"{worms_on(tile)} worms"
