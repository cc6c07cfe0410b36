"""Rules of thumb for listed moves: cheap for the generator, and good enough to finish a match."""

import random
from collections.abc import Callable

from gamenight_loadtest.crowd.history import Message

Habit = Callable[[Message, Message], float]  # how much a player with this view likes this move


def choose(state: Message) -> Message:
    """In a game that has no habit here, any move will do."""
    habit = HABITS.get(state["game"], lambda view, move: 0)
    moves: list[Message] = state["prompt"]["moves"]
    return max(moves, key=lambda move: (habit(state["view"], move), random.random()))


def _heckmeck(view: Message, move: Message) -> float:
    if move["type"] == "keep":
        return float(move["face"] * view["rolled"].count(move["face"]) + 9 * (move["face"] == 6))
    enough = view["total"] >= view["center"][0]
    return {"steal": 3, "stop": 2 if enough else 0, "roll": 1}[move["type"]]


def _farkle(view: Message, move: Message) -> float:
    if move["type"] == "keep":
        return len(move["dice"])
    return {"bank": 2 if view["turn_points"] >= 300 else 0, "roll": 1}[move["type"]]


def _mahjong(view: Message, move: Message) -> float:
    """Win if you can, call now and then, and throw honours away first."""
    if move["type"] == "dahai":
        return 1 if move["pai"][0].isdigit() else 2
    return {"hora": 5, "reach": 4, "none": 1}.get(move["type"], 3 * (random.random() < 0.2))


HABITS: dict[str, Habit] = {"heckmeck": _heckmeck, "farkle": _farkle, "mahjong": _mahjong}
