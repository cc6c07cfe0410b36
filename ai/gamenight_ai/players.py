"""A `Bot` class as the function that a client plays with, and such a function as a `Bot`."""

import asyncio
import inspect
from collections.abc import Callable
from functools import lru_cache
from random import Random
from types import SimpleNamespace
from typing import Any

import msgspec
from msgspec import Struct

from gamenight_ai.contract import Advice, AnyBot, Bot
from gamenight_games import Choices, IllegalMove, Seat, make_game
from gamenight_games.contract import AnyGame
from gamenight_games.plugins import Unfit

Player = Callable[[Any], Any]  # from a client's state with a prompt to a move, as plain data


def as_player(kind: type[AnyBot], *, seed: int | str | None = None) -> Player:
    """The function for the client's `Match.play`. It may serve any number of matches.

    The match's game must be installed here too. `seed` is for the bot's own randomness.
    """
    bot_class, random = as_bot(kind), Random(seed)

    @lru_cache(maxsize=16)
    def bot_for(game: str, options: bytes, seats: int) -> AnyBot:
        return bot_class(make_game(game, msgspec.json.decode(options), seats))

    def play(state: Any) -> Any:
        bot = bot_for(state.game, msgspec.json.encode(state.setup.options), len(state.seats))
        moves = tuple(msgspec.convert(move, bot.game.move_type) for move in state.prompt.moves)
        view = msgspec.convert(state.view, bot.game.view_type, str_keys=True)
        return _plain(bot.choose(view, state.seat, Choices(moves, state.prompt.compose), random))

    return play


def as_bot(found: Any) -> type[AnyBot]:
    """A `Bot` class as it is, or one that asks a function. Raises `Unfit` for anything else."""
    if isinstance(found, type) and issubclass(found, Bot):
        if inspect.isabstract(found):
            raise Unfit(f"{found.__name__} lacks {', '.join(sorted(found.__abstractmethods__))}")
        return found
    if isinstance(found, type) or not callable(found):
        raise Unfit("it must be a subclass of gamenight_ai.Bot, or a function from state to move")
    return type("Asking", (_Asking,), {"player": staticmethod(found)})


def well_formed(game: AnyGame, move: Any, choices: Choices[Any]) -> Any:
    """The rules trust a move's shape, so check a bot's as a client's is checked."""
    if any(move is listed for listed in choices.moves):
        return move
    try:
        return msgspec.convert(msgspec.to_builtins(move), game.move_type)
    except (msgspec.ValidationError, TypeError) as error:
        raise IllegalMove("malformed", f"it is no {game.name} move ({error})") from None


class Situation(Struct, frozen=True):
    """The part of a client's state that a bot has with no match around it."""

    game: str
    seat: Seat
    view: Any
    prompt: SimpleNamespace  # with `moves` and `compose`
    setup: SimpleNamespace  # with `options`

    def __getattr__(self, name: str) -> Any:
        known = ", ".join(self.__struct_fields__)
        raise AttributeError(f"in the arena or a server's seat, a state has {known}; not {name}")


class _Asking(Bot[Any, Any, Any]):
    player: Player

    def choose(self, view: Any, seat: Seat, choices: Choices[Any], random: Random) -> Any:
        prompt = SimpleNamespace(moves=_plain(choices.moves), compose=choices.compose)
        setup = SimpleNamespace(options=_plain(self.game.options))
        move = self.player(Situation(self.game.id, seat, _plain(view), prompt, setup))
        return asyncio.run(move) if inspect.iscoroutine(move) else move

    def rank(self, view: Any, seat: Seat, choices: Choices[Any], random: Random) -> Advice[Any]:
        chosen = well_formed(self.game, self.choose(view, seat, choices, random), choices)
        others = [(move, 0) for move in choices.moves if move != chosen]
        return Advice.of([(chosen, 1), *others], "preference")

    def rate(self, view: Any, seat: Seat, move: Any, random: Random) -> float:
        return 0.0


def _plain(value: Any) -> Any:
    """As it comes over the wire, with lists for tuples."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value))
