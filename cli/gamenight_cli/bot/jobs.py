"""What runs in the bot's processes. The command itself never imports a user's code."""

import time
from functools import cache
from typing import NamedTuple

from gamenight_ai import as_player
from gamenight_ai.arena import BadBot
from gamenight_ai.arena.bout import Bout, Tally
from gamenight_ai.arena.entrants import find_bot, imported, make_bot
from gamenight_ai.players import Player
from gamenight_games import GAMES, make_game
from gamenight_protocol import Move, State

TRIAL_MOVES, TRIAL_SECONDS = 60, 1


class Trial(NamedTuple):
    decisions: int
    faults: int
    first_fault: str | None


def load(name: str) -> str | None:
    """Import a user's bot. Returns what is wrong with it."""
    try:
        imported(name)
    except BadBot as error:
        return str(error)
    return None


def try_out(name: str, game_id: str) -> Trial:
    """The start of a game against itself."""
    game = make_game(game_id, {}, GAMES[game_id].min_seats)
    try:
        bout = Bout(game, [make_bot(game, name)] * game.seats, "trial", 0)
    except BadBot as error:
        return Trial(1, 1, str(error))
    ends_at = time.monotonic() + TRIAL_SECONDS
    for _ in range(TRIAL_MOVES):
        is_late = time.monotonic() > ends_at and any(each.decisions for each in bout.tallies)
        if is_late or bout.play(1):
            break
    total = Tally()
    for tally in bout.tallies:
        total.add(tally)
    return Trial(total.decisions, total.errors + total.illegal_moves, total.first_fault)


def decide(name: str, state: State) -> Move:
    try:
        move: Move = _player(name, state.game)(state)
    except SystemExit as error:  # its process is worth keeping
        raise RuntimeError("the bot tried to exit") from error
    return move


@cache
def _player(name: str, game_id: str) -> Player:
    return as_player(find_bot(GAMES[game_id], name))
