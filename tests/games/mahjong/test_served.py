"""Calls on a real server, where nobody may learn who could have made one."""

from random import Random

from msgspec import to_builtins

from gamenight_ai import BOTS
from gamenight_games.playthrough import Playthrough
from tests.games.mahjong.tables import Table
from tests.games.walk import game_with, type_of
from tests.harness.waiting import eventually


def asked(players):
    return [(player, state) for player in players if (state := player.get())["prompt"]]


def test_a_pass_changes_nothing_for_others_until_the_tile_is_settled(api):
    players = api.table("mahjong", 4, seed="calls")
    while len(prompts := eventually(lambda: asked(players))) == 1:
        ((player, state),) = prompts
        player.move(state["prompt"]["decision"], state["prompt"]["moves"][-1])
    (first, state), (second, waiting) = prompts

    def seen_by_others():
        others = [each for each in (*players, first.spectator) if each != first]
        return [each.get(after=0) | {"time": None} for each in others]

    before = seen_by_others()
    passed = first.move(state["prompt"]["decision"], {"type": "none"})
    assert (passed["version"], passed["prompt"]) == (state["version"], None)
    assert seen_by_others() == before
    second.move(waiting["prompt"]["decision"], {"type": "none"})
    assert first.get(after=state["version"], wait=30)["version"] == state["version"] + 1


def test_the_view_after_a_cheap_win_gets_advice(api):
    """Its `endings` have a null `limit` and `pao`, and a null in a request is an absent field."""
    table = Table("", "45m 234p 678p 345s 88s", draws="6m")
    table.discard()
    table.win(1)
    view = to_builtins(table.view(1))
    assert view["endings"][0]["limit"] is None
    advice = api.call("POST", "/v1/games/mahjong/advice", json={"view": view, "seat": 1})
    assert len(advice["moves"]) == len(table.choices(1).moves)


def test_when_time_runs_out_a_win_is_taken_and_any_other_call_is_passed():
    game, taken = game_with("mahjong", 4), set()
    play, bot = Playthrough(game, "unanswered"), BOTS["mahjong"]["normal"](game)
    while len(taken) < 2:
        seat = play.deciders[0]
        choices = play.choices(seat)
        if game.in_private(play.state):
            can_win = "hora" in map(type_of, choices.moves)
            assert type_of(game.unanswered(play.state, seat)) == ("hora" if can_win else "none")
            taken.add(can_win)
        play.play(seat, bot.choose(play.view(seat), seat, choices, Random(0)))


def test_a_break_follows_a_hand_until_its_player_is_ready(api):
    ada = api.create("mahjong", ["open", *["bot:easy"] * 3], break_seconds=999, turn_seconds=99)
    socket = ada.connect()
    while "on_break" not in socket.until(lambda state: state["prompt"] or "on_break" in state):
        socket.answer()
    assert "end_kyoku" in [event["type"] for event in socket.state["events"]]
    assert (ada.get()["version"], socket.state["deadline"]) == (socket.state["version"], None)
    assert "on_break" not in ada.post("/ready")
    assert ada.get(until="prompt")["deadline"]
