"""Plays a game one hand at a time, so that each hand's wall can be chosen."""

from collections.abc import Sequence

from gamenight_games import Chance
from gamenight_games.mahjong import Mahjong, Round
from gamenight_games.mahjong.tiles import FULL_SET
from gamenight_games.playthrough import Playthrough
from studies.mahjong.seats import GAME, Seated


def play_hand(round: Round, seed: str, players: Sequence[Seated]) -> Playthrough:
    """The table afterwards: with the next hand dealt, or the game over."""
    wall = Chance(seed).shuffled(FULL_SET)
    table = Playthrough(Mahjong(GAME.options, walls=[wall], opening=round), seed)
    while table.state.deals == 1 and not table.outcome:
        seat = table.deciders[0]
        table.play(seat, players[seat].choose(table))
    return table
