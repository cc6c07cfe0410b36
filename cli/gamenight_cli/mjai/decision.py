"""One prompt: which of its moves a bot's answer means, and what to play if it means none."""

import json
from random import Random

from msgspec import ValidationError, convert, to_builtins

from gamenight_ai.mahjong.heuristics import Normal
from gamenight_cli.mjai.messages import Message, Numbering
from gamenight_cli.mjai.program import BotFault, excerpt
from gamenight_games import Choices
from gamenight_games.mahjong import Mahjong, MahjongOptions
from gamenight_games.mahjong.moves import MahjongMove
from gamenight_games.mahjong.refusals import refusal
from gamenight_games.mahjong.view import View
from gamenight_protocol import Move, State

_GAME = Mahjong(MahjongOptions(length="south"))  # the longest, in which every round can occur


class Decision:
    def __init__(self, state: State) -> None:
        assert state.prompt
        assert state.seat is not None
        self.seat, self.view = state.seat, convert(state.view, View)
        self._listed = state.prompt.moves
        self._moves: tuple[MahjongMove, ...] = tuple(
            convert(move, _GAME.move_type) for move in self._listed
        )

    def __str__(self) -> str:
        view = self.view
        return f"{view.bakaze}{view.kyoku}-{view.honba} with {view.tiles_left} tiles left"

    def meant_by(self, answer: Message, numbering: Numbering) -> Move:
        """Fields that a move doesn't have are passed over, and so is a mistaken `tsumogiri`."""
        given = numbering.inward(answer)
        like = next((move for move in self._listed if move["type"] == given.get("type")), None)
        if like is None:
            types = ", ".join(dict.fromkeys(move["type"] for move in self._listed))
            raise _illegal(answer, f"its type must now be one of {types}")
        fields = {field: given[field] for field in like.keys() & given.keys()}
        try:
            move = convert(fields, _GAME.move_type)
            loose = convert({f: v for f, v in fields.items() if f != "tsumogiri"}, _GAME.move_type)
        except ValidationError as error:
            raise _illegal(answer, excerpt(str(error))) from None
        for spelling in (move, loose):
            if spelling in self._moves:
                return self._listed[self._moves.index(spelling)]
        reason = refusal(_GAME.suppose(self.view, self.seat), self.seat, loose)
        raise _illegal(answer, numbering.reworded(str(reason)))

    def stand_in(self) -> Move:
        chosen = Normal(_GAME).choose(self.view, self.seat, Choices(self._moves), Random(0))
        move: Move = to_builtins(chosen)
        return move


def _illegal(answer: Message, reason: str) -> BotFault:
    return BotFault(f"answered {excerpt(json.dumps(answer))}, which is illegal: {reason}")
