"""Who plays in the study: the server's levels, and others that stand in for people."""

from random import Random
from typing import Any, ClassVar

from gamenight_ai.arena.entrants import make_bot
from gamenight_ai.contract import Advice, Bot
from gamenight_games import Choices, Seat
from gamenight_games.contract import AnyGame

CARELESS = "studies.ratings.field:Careless"
RIVALS = "studies.rummikub.rivals"

# Roughly weakest first. Rummikub's levels beat each other nearly always, so that only the
# players between them can tell how far apart they are.
FIELDS = {
    "farkle": (CARELESS, "easy", "casual", "normal", "expert"),
    "heckmeck": (CARELESS, "easy", "casual", "normal", "worms", "expert"),
    "mahjong": (CARELESS, "easy", "normal", "expert"),
    "rummikub": (
        "easy",
        "studies.ratings.field:Wavering",
        "normal",
        "coach",
        f"{RIVALS}:Keeper",
        "studies.ratings.field:Impatient",
        f"{RIVALS}:Hoarder",
        f"{RIVALS}:Miser",
        "expert",
    ),
}


class Mixed(Bot[Any, Any, Any]):
    """Plays as one bot, but now and then makes another's move."""

    usual: ClassVar[str]
    rare: ClassVar[str]
    one_in: ClassVar[int]

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        self._usual, self._rare = make_bot(game, self.usual), make_bot(game, self.rare)

    def rank(self, view: Any, seat: Seat, choices: Choices[Any], random: Random) -> Advice[Any]:
        bot = self._usual if random.randrange(self.one_in) else self._rare
        return bot.rank(view, seat, choices, random)


class Careless(Mixed):
    usual, rare, one_in = "normal", "gamenight_ai.aimless:Aimless", 5


class Wavering(Mixed):
    usual, rare, one_in = "easy", "normal", 20


class Impatient(Mixed):
    usual, rare, one_in = f"{RIVALS}:Hoarder", "normal", 16
