"""What each game costs: its rules and bots in CPU, and a finished match in Redis's memory."""

import statistics
import time
from random import Random
from typing import Any

from msgspec import msgpack

from gamenight_ai import BOTS, LEVELS
from gamenight_games import GAMES, Chance
from gamenight_games.contract import AnyGame
from gamenight_games.playthrough import Playthrough
from gamenight_server.store import keys
from loadtest.bench.driver import SEATS
from loadtest.bench.plan import Plan
from loadtest.bench.targets.gamenight import Gamenight, gamenight

OWN_GAMES = [game for game in GAMES if not GAMES.is_plug_in(game)]
Decision = tuple[Any, int, Any]  # a state, the seat to decide, and the move that it made


async def rules_and_bots(plan: Plan) -> dict[str, Any]:
    """On four seats, in the positions of a match between `normal` bots."""
    figures = {}
    for game_id in OWN_GAMES:
        kind = GAMES[game_id]
        game = kind(kind.options_type(), SEATS)
        decisions = _decisions(game)
        figures[game_id] = {
            "rules_us": _rules(game, decisions, plan.bot_seconds / 3) * 1e6,
            "bots": {level: _bot(game, level, decisions, plan.bot_seconds) for level in LEVELS},
        }
    return figures


def _decisions(game: AnyGame) -> list[Decision]:
    bot, match, random = BOTS[game.id]["normal"](game), Playthrough(game, "bench"), Random(0)
    decisions = []
    while not match.outcome:
        seat = match.deciders[0]
        move = bot.choose(match.view(seat), seat, match.choices(seat), random)
        decisions.append((match.state, seat, move))
        match.play(seat, move)
    random.shuffle(decisions)  # a slow bot gets through only some
    return decisions


def _rules(game: AnyGame, decisions: list[Decision], seconds: float) -> float:
    """All that a move asks of the rules: the step, each seat's view encoded, and the prompts."""
    began, moves, chance = time.process_time(), 0, Chance("bench")
    while not moves or time.process_time() < began + seconds:
        for state, seat, move in decisions:
            after = game.apply(state, seat, move, chance).state
            for viewer in range(SEATS):
                msgpack.encode(game.view(after, viewer))
            for decider in game.deciders(after):
                game.choices(after, decider)
        moves += len(decisions)
    return (time.process_time() - began) / moves


def _bot(game: AnyGame, level: str, decisions: list[Decision], seconds: float) -> dict[str, float]:
    """Each position is met once, and the first decision, which loads tables, isn't counted."""
    bot, random = BOTS[game.id][level](game), Random(0)
    times: list[float] = []
    for state, seat, _ in decisions:
        view, choices = game.view(state, seat), game.choices(state, seat)
        if len(choices.moves) > 1 or choices.compose:
            began = time.process_time()
            bot.choose(view, seat, choices, random)
            times.append(time.process_time() - began)
            if sum(times[1:]) > seconds:
                break
    return {
        "decisions": len(times) - 1,
        "mean_ms": statistics.mean(times[1:]) * 1000,
        "most_ms": max(times[1:]) * 1000,
    }


async def storage(plan: Plan) -> dict[str, Any]:
    """Redis's own count of the memory that a match between four `normal` bots ends with."""
    figures = {}
    with gamenight() as target:
        for game_id in OWN_GAMES:
            stored = [await _play_and_weigh(target, game_id) for _ in range(plan.stored_matches)]
            versions, sizes = zip(*stored, strict=True)
            figures[game_id] = {
                "versions": statistics.mean(versions),
                "kib": statistics.mean(sizes) / 1024,
            }
    return figures


async def _play_and_weigh(target: Gamenight, game_id: str) -> tuple[int, int]:
    bots = {"game": game_id, "seats": ["bot"] * SEATS, "bot_delay_ms": 0}
    match_id = (await target.call("/v1/matches", bots))["match"]
    while not (state := await target.call(f"/v1/matches/{match_id}?until=prompt"))["result"]:
        pass
    sizes: Any = (target.store.memory_usage(key, samples=0) for key in keys.of_match(match_id))
    return state["version"], sum(sizes)
