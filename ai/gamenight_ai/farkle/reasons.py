"""Why a Farkle move is good or bad, in a sentence."""

from msgspec.structs import replace

from gamenight_ai.dice import percent
from gamenight_ai.farkle.pace import LEVELS, most_points
from gamenight_ai.farkle.rolls import risk
from gamenight_ai.farkle.standing import Standing
from gamenight_games import Seat
from gamenight_games.farkle import Farkle
from gamenight_games.farkle.moves import Bank, FarkleMove, Keep
from gamenight_games.farkle.pieces import DICE, STEP
from gamenight_games.farkle.view import View

GAP = 500  # the smallest lead that is given as a reason
NEAR = 1500  # a team this close to the target may well reach it in a turn or two


def after_keeping(game: Farkle, view: View, keep: Keep) -> View:
    points = view.turn_points + game.scoring.selections(view.rolled)[keep.dice]
    left = view.dice_left - len(keep.dice) or DICE
    return replace(view, turn_points=points, dice_left=left, rolled=())


class Reasons:
    """The figures of a choice between banking and rolling."""

    def __init__(self, game: Farkle, view: View, seat: Seat) -> None:
        self._game, self._view = game, view
        self._standing = standing = Standing.of(game, view, seat)
        self._points, self._dice = view.turn_points, view.dice_left
        self._short = standing.own.short * STEP - self._points  # of the target, after a bank
        self._rival_short = min(team.short for team in standing.rivals) * STEP
        self._lead = self._rival_short - self._short  # likewise
        self._penalty = game.penalty_after(standing.own.farkles)
        self._risk = percent(risk(game.scoring, self._dice))
        dice = "1 die busts" if self._dice == 1 else f"{self._dice} dice bust"
        self._busts = f"{dice} {self._risk} of the time"
        costs = self._penalty and view.closer is None
        self._danger = self._busts + (f" (a third Farkle costs {self._penalty:,})" if costs else "")

    @property
    def wins(self) -> bool:
        """Whether a bank would."""
        if self._view.closer is None:
            ends = self._short <= 0 and not self._game.options.last_round
            return ends and not self._need()
        return not self._standing.chasers and not self._need()

    def of(self, move: FarkleMove, best: FarkleMove) -> str:
        """Of banking or rolling, where `best` is the better of the two."""
        if not self._points:
            return f"A turn starts with a roll, and {self._danger}."
        if move == best:
            return self.for_best(best)
        if not isinstance(move, Bank):
            return f"It risks {'a won game' if self.wins else f'{self._points:,}'}: {self._busts}."
        if self._need():
            return f"Banking {self._points:,} loses the game."
        return f"It makes {self._points:,} safe, and ends your turn."

    def for_best(self, best: FarkleMove) -> str:
        """Why it is the better of banking and rolling."""
        if self.wins:
            return f"Banking {self._points:,} wins the game."
        if need := self._need():
            return f"You have {self._points:,} of {need}, and {self._danger}."
        average = round(self._average())
        points = f"{average:,} points" if average >= 0 else f"a loss of {-average:,} points"
        return (
            f"{self._danger}, so rolling on averages {points} "
            f"against {self._points:,} banked{self._situation(best)}."
        )

    def of_keep(self, then: FarkleMove) -> str:
        """Of the keep that led here."""
        made = f"That makes {self._points:,}"
        if self.wins:
            return f"{made}, and banking it wins the game."
        if need := self._need():
            return f"{made} of {need}, and {self._danger}."
        if isinstance(then, Bank):
            return f"{made} to bank: {self._danger}{self._situation(then)}."
        return f"{made}, worth risking: {self._danger}{self._situation(then)}."

    def against_keep(self, keep: Keep, then: FarkleMove, other: "Reasons") -> str:
        """Why the keep that led here, followed by `then`, is better than another of that roll."""
        more = self._points - other._points
        keeping = f"Keeping {' '.join(map(str, keep.dice))}"
        if self.wins and not other.wins:
            return f"{keeping} makes {self._points:,}, and banking that wins the game."
        if isinstance(then, Bank) and other._short <= 0 < self._short:
            return (
                f"{keeping} banks {self._points:,} and stops short of the target, "
                f"where yours would start the last round only {other._lead:,} ahead."
            )
        if self._dice > other._dice and (more <= 0 or not isinstance(then, Bank)):
            price = f" gives up {-more:,} points but" if more < 0 else ""
            leaves = "lets you roll all six" if self._dice == DICE else "leaves more to roll"
            return f"{keeping}{price} {leaves}: {self._busts}, not {other._risk}."
        makes = f"{keeping} makes {self._points:,}"
        if isinstance(then, Bank):
            return f"{makes} to bank, and yours {other._points:,}."
        if self._dice == other._dice:
            return f"{makes} with as many dice, and yours {other._points:,}."
        return (
            f"{makes} and yours {other._points:,}, "
            f"which makes up for busting {self._risk} of the time, not {other._risk}."
        )

    def _need(self) -> str:
        """The turn without which there is no point in banking, unless it has been made."""
        least, to_lead = self._standing.own.least * STEP, self._standing.to_lead * STEP
        if self._view.closer is not None and self._points < to_lead:
            return f"the {to_lead:,} that you need to take the lead in this last turn"
        return f"the {least:,} that a first bank needs" if self._points < least else ""

    def _average(self) -> float:
        """What the turn comes to by rolling now, and then playing for points."""
        start, level = divmod(self._points // STEP, LEVELS // 2)
        turn = most_points(self._game.scoring, 1, self._penalty, start * (LEVELS // 2))
        return turn.rolling(level, self._dice)

    def _situation(self, best: FarkleMove) -> str:
        """What decides it, where the best move is not the one that makes the most points."""
        banks = isinstance(best, Bank)
        if banks == (self._points >= self._average()):
            return ""
        return f", but {self._for_banking() if banks else self._for_rolling()}"

    def _for_banking(self) -> str:
        if self._short <= 0:
            return f"a bank leaves the others {self._lead:,} behind with one turn to go"
        if self._short <= NEAR:
            return f"a bank leaves you only {self._short:,} short of the target"
        if self._lead >= GAP:
            return f"a lead of {self._lead:,} is worth protecting"
        return "at these scores banking wins more games"

    def _for_rolling(self) -> str:
        if self._short <= 0:
            return f"a lead of {self._lead:,} is too easy to beat in the last round"
        if self._rival_short <= NEAR:
            return f"a rival is only {self._rival_short:,} short of the target"
        if -self._lead >= GAP:
            return f"a bank would still leave you {-self._lead:,} behind"
        if self._short <= NEAR:
            return f"only {self._short:,} more would reach the target"
        return "at these scores rolling wins more games"
