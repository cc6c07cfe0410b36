"""Calls on a real server, where nobody may learn who could have made one."""

from msgspec import to_builtins

from tests.games.mahjong.tables import Table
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
