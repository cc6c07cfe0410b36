"""What a bot's answer means, in positions that a match seldom brings."""

from types import SimpleNamespace

import pytest
from msgspec import to_builtins

from gamenight_cli.mjai.decision import Decision
from gamenight_cli.mjai.messages import Numbering
from gamenight_cli.mjai.program import BotFault
from tests.games.mahjong.tables import Table


def meant(answer):
    """Seat 3 is player 1, and may call or win on the 6m of seat 2, the first dealer."""
    table = Table("", "", "", "40m 234p 678p 345s 88s", draws="6m", oya=2, kyoku=1)
    table.discard()
    prompt = SimpleNamespace(moves=to_builtins(table.choices(3).moves))
    state = SimpleNamespace(seat=3, view=to_builtins(table.view(3)), prompt=prompt)
    return Decision(state).meant_by(answer, Numbering(first_dealer=2))


@pytest.mark.parametrize(
    "answer",
    [
        {"type": "chi", "actor": 1, "target": 0, "pai": "6m", "consumed": ["5mr", "4m"]},
        {"type": "hora", "actor": 1, "target": 0, "deltas": [0, 0, 0, 0]},
        {"type": "hora"},
    ],
    ids=str,
)
def test_players_are_turned_into_seats(answer):
    wanted = {"type": answer["type"], "actor": 3, "target": 2, "pai": "6m"}
    assert wanted.items() <= meant(answer).items()


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"type": "chi", "consumed": ["4m", "5m"]}, "your hand has no 5m"),
        ({"type": "chi"}, "missing required field `consumed`"),
        ({"type": "hora", "actor": 3}, "you are player 1, not player 3"),
        ({"type": "hora", "actor": "1"}, "Expected `int | null`, got `str`"),
        ({"type": "hora", "target": 2}, "the tile on offer is player 0's 6m"),
        ({"type": ["hora"]}, "its type must now be one of hora, chi, none"),
        ({}, "its type must now be one of"),
    ],
    ids=str,
)
def test_an_illegal_answer_is_explained_in_the_bots_terms(answer, reason):
    with pytest.raises(BotFault) as caught:
        meant(answer)
    assert reason in str(caught.value)
