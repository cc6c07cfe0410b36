"""What the page works out for itself, to show while a move is made, agrees with the rules."""

from itertools import combinations_with_replacement, product

import msgspec
import pytest

from gamenight_games.farkle.options import PRESETS, FarkleOptions
from gamenight_games.farkle.scoring import Scoring
from gamenight_games.rummikub.melds import readings, worth_of

pytestmark = pytest.mark.slow

GENEROUS = {"two_triples": 2500, "four_of_a_kind": 1000, "five_of_a_kind": 50, "three_ones": 0}


@pytest.fixture
def call(visit):
    """Calls one of the page's functions with each list of arguments."""
    page = visit().open().page
    script = """async ([path, name, cases]) => {
        const module = await import(new URL(path, document.querySelector("script").src));
        return JSON.parse(cases).map((values) => module[name](...values));
    }"""
    return lambda path, name, cases: page.evaluate(
        script, [f"boards/{path}.js", name, msgspec.json.encode(cases).decode()]
    )


def test_every_farkle_selection_scores_as_on_the_server(call):
    faces = range(1, 7)
    rolls = [dice for size in faces for dice in combinations_with_replacement(faces, size)]
    rules = [{}, *PRESETS.values(), GENEROUS, {"six_of_a_kind": 3000}]
    cases = [(dice, FarkleOptions(**each)) for dice in rolls for each in rules]
    expected = [Scoring.of(options).points(dice) for dice, options in cases]
    assert call("farkle/scoring", "pointsOf", cases) == expected


def test_a_tap_on_a_die_leads_to_a_selection_that_scores(call):
    roll, legal = [1, 2, 4, 4, 4, 6], [[1], [4, 4, 4], [1, 4, 4, 4]]
    taps = [([], 3), ([2, 3, 4], 0), ([0, 2, 3, 4], 3), ([0], 0), ([0], 1)]
    picked = call("farkle/picking", "toggled", [(roll, *tap, legal) for tap in taps])
    assert list(map(sorted, picked)) == [[2, 3, 4], [0, 2, 3, 4], [0], [], [0]]


def test_melds_are_worth_what_they_are_on_the_server(call):
    tiles = ["r1", "r2", "r3", "r12", "r13", "k13", "b13", "o13", "J"]
    melds = [meld for size in range(1, 5) for meld in product(tiles, repeat=size)]
    melds = [meld for meld in melds if meld.count("J") <= 2] + [("r13", "k13", "b13", "o13", "J")]
    expected = [worth_of(meld) if readings(meld) else 0 for meld in melds]
    assert call("rummikub/melds", "worthOf", [[meld] for meld in melds]) == expected


def test_a_dropped_tile_goes_where_it_fits(call):
    drops = [
        ("r4 r5 r6", "r7", 0, ["r4 r5 r6 r7"]),
        ("J r5 r6", "r7", 1, ["J r5 r6 r7"]),
        ("r4 r5 r6", "J", 0, ["J r4 r5 r6"]),
        ("r11 r12 r13", "J", 3, ["J r11 r12 r13"]),
        ("J", "r5", 1, ["J r5"]),
        ("r4 J r6", "r5", 1, ["r4 r5 r6 J"]),
        ("r3 r4 r5 r6 r7", "r5", 0, ["r3 r4 r5", "r5 r6 r7"]),
        ("r4 r5 r6", "k9", 1, ["r4 k9 r5 r6"]),
    ]
    cases = [
        ({"table": [meld.split()], "rack": []}, [f"{tile} rack"], {"row": 0, "at": at})
        for meld, tile, at, _ in drops
    ]
    tables = [layout["table"] for layout in call("rummikub/layout", "moved", cases)]
    written = [[" ".join(meld).replace(" rack", "") for meld in table] for table in tables]
    assert written == [after for *_, after in drops]
