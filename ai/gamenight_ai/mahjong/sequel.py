"""Riichi, chi and pon are half a move: each is followed at once by a discard."""

from gamenight_games import Choices, Seat
from gamenight_games.chance import Chance
from gamenight_games.mahjong import Mahjong
from gamenight_games.mahjong.moves import Chi, MahjongMove, Pon, Reach
from gamenight_games.mahjong.view import View


def sequel(
    game: Mahjong, view: View, seat: Seat, move: MahjongMove
) -> tuple[View, Choices[MahjongMove]] | None:
    """The decision on that discard, if no other seat's call comes first."""
    if not isinstance(move, Reach | Chi | Pon):
        return None
    unused = Chance("")
    state = game.apply(game.suppose(view, seat), seat, move, unused).state
    if view.offer:
        state = game.advance(state, unused).state
    return game.view(state, seat), game.choices(state, seat)
