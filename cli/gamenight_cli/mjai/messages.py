"""Turns our events into mjai's messages, and a bot's answers into our moves.

Names and fields are already mjai's. What differs is that mjai numbers seats from the first dealer.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from gamenight_games import Seat
from gamenight_games.mahjong.events import MahjongEvent
from gamenight_games.mahjong.table import SEATS
from gamenight_protocol.messages import SeatInfo

Message = dict[str, Any]

GAME_EVENTS = frozenset(kind.__struct_config__.tag for kind in get_args(MahjongEvent))
_SEAT_FIELDS = ("actor", "target", "oya", "pao")
_PER_SEAT_FIELDS = ("scores", "deltas", "tehais", "tenpais", "names")
_OURS_ALONE = ("version", "time", "melds", "limit")
_EAST_ONLY = 4  # `kyoku_first` counts the hands by which a game is shorter than a south game


class Numbering:
    def __init__(self, first_dealer: Seat) -> None:
        self._first = first_dealer

    def number_of(self, seat: Seat) -> int:
        return (seat - self._first) % SEATS

    def outward(self, event: Mapping[str, Any]) -> Message:
        message = {
            field: value
            for field, value in event.items()
            if field not in _OURS_ALONE and value is not None
        }
        for field in message.keys() & _SEAT_FIELDS:
            message[field] = self.number_of(message[field])
        for field in message.keys() & _PER_SEAT_FIELDS:
            message[field] = [*message[field][self._first :], *message[field][: self._first]]
        if "uradora_markers" in message:  # Mortal's name; riichienv takes either, but not both
            message["ura_markers"] = message.pop("uradora_markers")
        return message

    def inward(self, answer: Message) -> Message:
        """Whatever is no seat's number is left as it is, to be refused with the rest."""
        return answer | {
            field: (answer[field] + self._first) % SEATS
            for field in answer.keys() & _SEAT_FIELDS
            if type(answer[field]) is int and 0 <= answer[field] < SEATS
        }

    def reworded(self, text: str) -> str:
        """A refusal, with its seats under the numbers that the bot knows them by."""
        return re.sub(r"seat (\d)", lambda found: f"player {self.number_of(int(found[1]))}", text)

    def start_game(self, seats: Sequence[SeatInfo], length: str) -> Message:
        names = [each.name or f"Seat {seat}" for seat, each in enumerate(seats)]
        first = 0 if length == "south" else _EAST_ONLY
        start = {"type": "start_game", "names": names, "kyoku_first": first, "aka_flag": True}
        return self.outward(start)

    def end_game(self, scores: Sequence[int]) -> Message:
        return self.outward({"type": "end_game", "scores": scores})
