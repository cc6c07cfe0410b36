"""The work that is given to other processes. Bots are handed only what their seat may see."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from msgspec import Struct, convert, to_builtins

from gamenight_ai import BOTS, Rated, lineup
from gamenight_ai.contract import AnyBot
from gamenight_ai.players import well_formed
from gamenight_ai.registry import load_plug_ins
from gamenight_games import Choices, Options
from gamenight_games.contract import AnyGame
from gamenight_games.playthrough import Playthrough
from gamenight_protocol.messages import Advice, RatedMove, Reviewed
from gamenight_server.match.games import shared_game
from gamenight_server.match.model import Entry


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
    after: Any  # the view that the move led to


def warm_up() -> None:
    """Has a new process import the games and the bots."""
    load_plug_ins()


def choose(rules: Rules, level: str, question: Question, luck: bytes) -> Any:
    bot = _bot(rules, level)
    move = bot.choose(question.view, question.seat, question.choices, Random(luck))
    return well_formed(bot.game, move, question.choices)


def advise(rules: Rules, level: str, question: Question, names: Sequence[str] = ()) -> Advice:
    """Always the same for the same question, so that a review agrees with the hints."""
    advice = _bot(rules, level).explain(question.view, question.seat, question.choices, Random(0))
    return Advice([_on_the_wire(each, names) for each in advice.moves], advice.unit)


def _on_the_wire(rated: Rated[Any], names: Sequence[str]) -> RatedMove:
    move, then, steps = to_builtins((rated.move, rated.then, rated.steps))
    return RatedMove(move, rated.value, then, _naming(rated.why, names), steps)


def _naming(sentence: str, names: Sequence[str]) -> str | None:
    """Bots know seats by number. Without a match there are no names, so they count from 1."""

    def name(found: re.Match[str]) -> str:
        return names[int(found[1])] if names else f"Player {int(found[1]) + 1}"

    return re.sub(r"\{seat (\d+)\}", name, sentence) or None


def decisions(playthrough: Playthrough, log: Sequence[Entry], seat: int) -> list[Decided]:
    """The decisions that a seat's player made, and not a bot for them."""
    game, found = playthrough.game, []
    for entry in log:
        for played in entry.moves:
            move = convert(played.move, game.move_type)
            before = playthrough.state
            playthrough.play(played.seat, move)
            if played.seat == seat and played.by_player:
                question, after = Question.of(game, before, seat), playthrough.view(seat)
                found.append(Decided(question, played.decision, entry.version - 1, move, after))
    return found


def judge(
    rules: Rules, batch: Sequence[Decided], names: Sequence[str] = ()
) -> list[tuple[str, Reviewed]]:
    """Each decision's verdict, with the unit that it is in."""
    bot = _bot(rules, lineup(rules.game).adviser)
    return [_judge(bot, decided, names) for decided in batch]


def _judge(bot: AnyBot, decided: Decided, names: Sequence[str]) -> tuple[str, Reviewed]:
    view, seat, move = decided.question.view, decided.question.seat, decided.move
    advice = bot.explain(view, seat, decided.question.choices, Random(0))
    made = next((each for each in advice.moves if each.move == move), None)
    if made is None:
        made = Rated(move, bot.rate(view, seat, move, Random(0)))
    criticism = bot.criticise(view, seat, made, advice)
    # A player may compose a better move than the bot found.
    best = _on_the_wire(made if made.value > advice.moves[0].value else advice.moves[0], names)
    return advice.unit, Reviewed(
        decision=decided.decision,
        version=decided.version,
        move=to_builtins(move),
        value=made.value,
        best=best.move,
        best_value=best.value,
        cost=best.value - made.value,
        view=view,
        worst_value=min(made.value, advice.moves[-1].value),
        luck=bot.luck(view, seat, made, decided.after),
        why=_naming(criticism.why, names) if best.value > made.value else None,
        missed=criticism.missed or None,
        then=best.then,
        steps=best.steps,
    )


def _game(rules: Rules) -> AnyGame:
    return shared_game(rules.game, rules.options, rules.seats)


@lru_cache(maxsize=64)
def _bot(rules: Rules, level: str) -> AnyBot:
    return BOTS[rules.game][level](_game(rules))
