"""Seeded samples of the measurement in docs/bots/mahjong.md."""

from collections import Counter

import pytest

from gamenight_games.mahjong.events import CalledPon, RiichiDeclared, Won
from gamenight_games.playthrough import Playthrough
from studies.mahjong.jansou_seat import JansouSeat, tiles
from studies.mahjong.seats import GAME
from studies.mahjong.strength import counted, ratio, series
from tests.games.mahjong.tables import Table


def measured(level, against, games):
    return list(series(level, against, "sample", games, log=None))


def test_a_hand_is_counted_for_the_seats_that_won_it_and_dealt_in():
    table = Table("", "45m 234p 678p 345s 88s", draws="6m", length="hand")
    table.discard()
    table.win(1)
    assert counted(table, 1) == Counter({"hands": 1, "wins": 1, "won points": 2000})
    assert counted(table, 0) == Counter({"hands": 1, "deals in": 1})


def test_jansous_agents_know_their_hands_at_our_table():
    table, seats = Playthrough(GAME, "fair"), [JansouSeat(seat, "fair") for seat in range(4)]
    while not table.outcome:
        seat = table.deciders[0]
        move = seats[seat].choose(table)
        known, view = seats[seat]._agent._view, table.view(seat)
        assert Counter(known.hand().concealed) == Counter(tiles(view.hand))
        assert (known.seat_wind().name[0], known.meld_count) == (
            view.winds[seat],
            len(view.melds[seat]),
        )
        table.play(seat, move)
    assert {Won, CalledPon, RiichiDeclared} <= set(map(type, table.events))


def test_a_run_resumes_from_its_log(tmp_path):
    log = tmp_path / "games"
    first = list(series("easy", "jansou", "log", 4, log))
    assert list(series("easy", "jansou", "log", 8, log))[:1] == first
    assert len(log.read_text().splitlines()) == 2


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_expert_beats_jansous_agents_and_seldom_deals_in():
    games = measured("expert", "jansou", 240)
    place, margin = ratio(games, "place", "games")
    assert place + margin < 2.5
    assert sum(ratio(games, "deals in", "hands")) < 0.13


@pytest.mark.slow
def test_normal_beats_easy():
    assert sum(ratio(measured("normal", "easy", 40), "place", "games")) < 2.5
