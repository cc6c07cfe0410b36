"""Until a hand ends, nobody learns a tile of another rack or of the stock."""

import json
import re
from itertools import chain
from random import Random

import msgspec
import pytest

from gamenight_games import Chance, IllegalMove
from gamenight_games.rummikub.events import HandEnded
from tests.games.rummikub.pieces import candidate_moves
from tests.games.walk import game_with, some_of, walk
from tests.harness.api import refused

GAME = game_with("rummikub", 3, hands=2, opening_minimum=10)


def named_in(message):
    return set(re.findall(r"\b([kbro]\d\d?|J)\b", msgspec.json.encode(message).decode()))


@pytest.fixture(scope="module")
def steps():
    return walk(GAME, "secrets")


@pytest.mark.parametrize("seat", [0, 1, 2, None])
def test_views_and_events_name_only_the_table_and_ones_own_rack(steps, seat):
    endings = 0
    for played in steps:
        state = played.step.state
        in_sight = set(chain(*state.table, () if seat is None else state.racks[seat]))
        events = [event.seen_by(seat) for event in played.step.events]
        assert named_in(GAME.view(state, seat)) == in_sight
        if ends := [place for place, event in enumerate(events) if isinstance(event, HandEnded)]:
            endings, events = endings + 1, events[ends[0] + 1 :]
        assert named_in(events) <= in_sight
    assert endings == 2


def test_a_refusal_is_the_same_wherever_the_hidden_tiles_are(steps):
    def verdict(state, seat, move):
        try:
            GAME.apply(state, seat, move, Chance("trial"))
        except IllegalMove as refusal:
            return refusal.rule, str(refusal), refusal.tiles

    random, refusals = Random(1), 0
    for played in some_of(steps, 40):
        state, seat = played.before, played.seat
        twin = GAME.redeal(state, seat, random)
        for move in candidate_moves(GAME, state, seat, random):
            assert verdict(state, seat, move) == verdict(twin, seat, move)
            refusals += bool(verdict(state, seat, move))
    assert refusals > 100


def test_no_route_shows_a_hidden_tile_while_a_hand_is_played(api):
    ada, grace = api.table("rummikub", hints=True, seed="secrets")
    for player in [ada, grace] * 3:
        player.move(player.get()["prompt"]["decision"], {"type": "draw"})
    for guest in (ada, grace, ada.spectator):
        state = guest.get(after=0)
        assert named_in(state) == set(state["view"]["rack"] or ())
        assert "secrets" not in json.dumps(state)  # the seed would give the whole deal away
        for route in ("/record", "/replay"):
            with refused("wrong_status"):
                guest.get(route)
    with refused("wrong_status"):
        ada.get("/review")
    assert named_in(ada.get("/hint")) <= set(ada.get()["view"]["rack"])


def test_a_refused_play_changes_nothing_and_the_turn_stays_open(api):
    ada, grace = api.table("rummikub", seed="secrets")
    before = ada.get(), grace.get()
    pair = before[0]["view"]["rack"][:2]
    with refused("illegal_move", rule="meld_too_short", tiles=pair):
        ada.move(1, {"type": "play", "table": [pair]})
    for was, now in zip(before, (ada.get(), grace.get()), strict=True):
        assert was | {"time": 0} == now | {"time": 0}
    assert ada.move(1, {"type": "draw"})["ack"] == 1
