"""A bot is written once, as a class or as a function, and plays everywhere."""

import pytest

from gamenight_ai import BOTS, as_player
from gamenight_ai.arena import run_arena
from gamenight_games import make_game
from gamenight_protocol import Client

SHORT = {
    "farkle": ({"target": 1000}, 2),
    "rummikub": ({"opening_minimum": 0}, 2),
    "mahjong": ({"length": "hand", "first_seat": 1}, 4),
}


def banker(state):
    assert (state.game, state.setup.options["target"]) == ("farkle", 1000)
    assert isinstance(state.view["rolled"], list)
    return state.prompt.moves[-1]


async def patient_banker(state):
    return banker(state)


def historian(state):
    return state.events


@pytest.mark.parametrize("game", SHORT)
async def test_a_class_plays_over_the_api(server, game):
    options, seats = SHORT[game]
    async with Client(server.url) as client:
        table = ["open", *["bot:easy"] * (seats - 1)]
        match = await client.create(
            game, table, name="Ada", options=options, bot_delay_ms=0, seed="a"
        )
        last = await match.play(as_player(BOTS[game]["easy"], seed=1))
        made = [each for each in (await match.record()).moves if each.seat == 0]
    assert last.result.reason == "completed"
    assert game != "rummikub" or "play" in [each.move["type"] for each in made]


def in_the_arena(*functions):
    names = [f"{__name__}:{each.__name__}" for each in functions]
    return run_arena(make_game("farkle", {"target": 1000}, 2), names, deals=2).bots


def test_a_function_plays_in_the_arena_whether_or_not_it_is_async():
    plain, patient = in_the_arena(banker, patient_banker)
    assert (plain.first_fault, patient.first_fault) == (None, None)
    assert plain.mean_score == patient.mean_score > 0


def test_a_function_is_told_what_a_state_lacks_in_the_arena():
    fault = in_the_arena(historian, banker)[0].first_fault
    assert "a state has game, seat, view, prompt, setup; not events" in fault
