"""The expert bot, which weighs speed, value and danger by what they do for its final place."""

from random import Random

from gamenight_ai.contract import Advice, Bot, Criticism, Rated
from gamenight_ai.mahjong.decision import Decision, Weighed
from gamenight_ai.mahjong.facts import Facts, facts_of
from gamenight_ai.mahjong.reasons import comparison, reason
from gamenight_ai.mahjong.sequel import sequel
from gamenight_ai.mahjong.sight import Sight
from gamenight_games import Choices, Seat
from gamenight_games.mahjong import Mahjong
from gamenight_games.mahjong.moves import Call, Hora, MahjongMove
from gamenight_games.mahjong.view import View

UNIT = "opponents_beaten"


class Expert(Bot[Mahjong, View, MahjongMove]):
    """A value is the number of opponents, from 0 to 3, that the seat can expect to finish above."""

    def rank(
        self, view: View, seat: Seat, choices: Choices[MahjongMove], random: Random
    ) -> Advice[MahjongMove]:
        ranked = self._decision(view, seat, choices).ranked()
        return Advice.of(((each.move, each.value) for each in ranked), UNIT)

    def explain(
        self, view: View, seat: Seat, choices: Choices[MahjongMove], random: Random
    ) -> Advice[MahjongMove]:
        decision, moves = self._decision(view, seat, choices), []
        for each in decision.ranked():
            facts, then = self._thought(decision, each)
            moves.append(Rated(each.move, float(each.value), then, reason(decision, facts)))
        return Advice(tuple(moves), UNIT)

    def criticise(
        self, view: View, seat: Seat, made: Rated[MahjongMove], advice: Advice[MahjongMove]
    ) -> Criticism:
        if made.move == advice.best:
            return Criticism()
        if isinstance(advice.best, Hora):
            return Criticism(advice.moves[0].why, missed="win the hand")
        decision = self._decision(
            view, seat, self.game.choices(self.game.suppose(view, seat), seat)
        )
        ranked = decision.ranked()
        chosen = next(each for each in ranked if each.move == made.move)
        best, other = (self._thought(decision, each)[0] for each in (ranked[0], chosen))
        if isinstance(made.move, Call) and not other.shape:
            return Criticism(f"The call {made.why[0].lower()}{made.why[1:]}")
        return Criticism(comparison(best, other) or advice.moves[0].why)

    def _decision(self, view: View, seat: Seat, choices: Choices[MahjongMove]) -> Decision:
        return Decision(Sight(view, seat), self.game.options.length, choices.moves)

    def _thought(
        self, decision: Decision, weighed: Weighed
    ) -> tuple[Facts, tuple[MahjongMove, ...]]:
        """Where a move leads, with the discard that the next hint would give."""
        view, seat = decision.sight.view, decision.sight.seat
        if not (following := sequel(self.game, view, seat, weighed.move)):
            return facts_of(decision, weighed.move, weighed.entry), ()
        after = self._decision(following[0], seat, following[1])
        discard = after.ranked()[0]
        return facts_of(after, weighed.move, weighed.entry and discard.entry), (discard.move,)
