"""Farkle's expert without its tables, so that they can judge the estimate that it uses elsewhere.

python -m studies.dice.edge farkle studies.dice.tableless:Expert expert
"""

from functools import lru_cache

from gamenight_ai.farkle import expert
from gamenight_ai.farkle.standing import Standing
from gamenight_ai.farkle.turn import Turn

_estimated = lru_cache(expert.estimated_turn)


class Expert(expert.Expert):
    def open_turn(self, standing: Standing, start: int) -> Turn:
        return _estimated(self.game.options, standing, start)
