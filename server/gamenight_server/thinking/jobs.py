"""The work that is given to other processes. Bots are handed only what their seat may see."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from msgspec import Struct, convert, to_builtins

from gamenight_ai import BOTS
from gamenight_ai.contract import AnyBot
from gamenight_games import Choices, Options
from gamenight_games.contract import AnyGame
from gamenight_games.playthrough import Playthrough
from gamenight_protocol.messages import Advice, Moment, RatedMove, Reviewed
from gamenight_server.match.games import shared_game
from gamenight_server.match.model import Entry

COACH = "expert"


class Rules(Struct, frozen=True):
    """Names a game and its house rules, cheaply enough to send with every job."""

    game: str
    options: Options
    seats: int

    @classmethod
    def of(cls, game: AnyGame) -> "Rules":
        return cls(game.id, game.options, game.seats)


class Question(Struct, frozen=True):
    """A decision, as the seat that faces it sees it."""

    view: Any
    seat: int
    choices: Choices[Any]

    @classmethod
    def of(cls, game: AnyGame, state: Any, seat: int) -> "Question":
        return cls(game.view(state, seat), seat, game.choices(state, seat))


class Decided(Struct, frozen=True):
    question: Question
    decision: int
    version: int
    move: Any


def warm_up() -> None:
    """Naming this has a new process import the games and the bots."""


def choose(rules: Rules, level: str, question: Question, luck: bytes) -> Any:
    return _bot(rules, level).choose(question.view, question.seat, question.choices, Random(luck))


def advise(rules: Rules, level: str, question: Question) -> Advice:
    """Always the same for the same question, so that a review agrees with the hints."""
    advice = _bot(rules, level).rank(question.view, question.seat, question.choices, Random(0))
    moves = [RatedMove(to_builtins(each.move), each.value) for each in advice.moves]
    return Advice(moves, advice.unit)


def decisions(rules: Rules, seed: str, log: Sequence[Entry], seat: int) -> list[Decided]:
    """The decisions that a seat's player made, and not a bot for them."""
    game = _game(rules)
    playthrough, found = Playthrough(game, seed), []
    for entry in log:
        for played in entry.moves:
            move = convert(played.move, game.move_type)
            if played.seat == seat and played.by_player:
                question = Question.of(game, playthrough.state, seat)
                found.append(Decided(question, played.decision, entry.version - 1, move))
            playthrough.play(played.seat, move)
    return found


def judge(rules: Rules, batch: Sequence[Decided]) -> list[tuple[str, Reviewed]]:
    """Each decision's verdict, with the unit that it is in."""
    return [_judge(_bot(rules, COACH), decided) for decided in batch]


def _judge(bot: AnyBot, decided: Decided) -> tuple[str, Reviewed]:
    view, seat, move = decided.question.view, decided.question.seat, decided.move
    advice = bot.rank(view, seat, decided.question.choices, Random(0))
    value = next((each.value for each in advice.moves if each.move == move), None)
    if value is None:
        value = bot.rate(view, seat, move, Random(0))
    # A player may compose a better move than the bot found.
    best, best_value = (advice.best, advice.moves[0].value)
    if value > best_value:
        best, best_value = move, value
    return advice.unit, Reviewed(
        decision=decided.decision,
        version=decided.version,
        move=to_builtins(move),
        value=value,
        best=to_builtins(best),
        best_value=best_value,
        cost=best_value - value,
        view=view,
    )


def moments(
    rules: Rules, seed: str, log: Sequence[Entry], seat: int | None, after: int, most: int
) -> list[Moment]:
    """What a seat saw at each version in which the game moved on."""
    game = _game(rules)
    playthrough = Playthrough(game, seed)
    for entry in log:
        for played in entry.moves:
            playthrough.play(played.seat, convert(played.move, game.move_type))
    versions = [entry.version for entry in log if entry.stepped]
    # A match that was called off may lack a last step that needed no move.
    later = [pair for pair in zip(versions, playthrough.shown, strict=False) if pair[0] > after]
    return [
        Moment(version, game.turn(state), game.view(state, seat)) for version, state in later[:most]
    ]


def _game(rules: Rules) -> AnyGame:
    return shared_game(rules.game, rules.options, rules.seats)


@lru_cache(maxsize=64)
def _bot(rules: Rules, level: str) -> AnyBot:
    return BOTS[rules.game][level](_game(rules))
