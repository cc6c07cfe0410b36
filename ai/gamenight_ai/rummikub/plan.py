"""What a bot means to do with a turn."""

from enum import Enum, auto
from typing import NamedTuple

from gamenight_games.rummikub.moves import Play


class Motive(Enum):
    GO_OUT = auto()
    OPEN = auto()
    LAY = auto()
    KEEP_JOKER = auto()
    KEEP_MELD = auto()
    WAIT = auto()
    HOARD = auto()
    CUT_LOSSES = auto()
    ENDGAME = auto()
    STUCK = auto()


class Plan(NamedTuple):
    motive: Motive
    play: Play | None = None  # None to draw or pass
    outlook: float = 0  # with no stock, the chance that the search or the rollouts give
