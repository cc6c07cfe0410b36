"""A result moves ratings the right way, and leaving never pays."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight_ai.registry import lineup
from gamenight_games import GAMES
from gamenight_server.players.ratings import Rating, anchors, first, is_settled, rate

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
TABLES = [
    (game, seats)
    for game in ("farkle", "heckmeck", "mahjong", "rummikub")
    for seats in (2, 3, 4)
    if GAMES[game].min_seats <= seats
]
ROUNDING = 1e-9


@st.composite
def matches(draw):
    game, seats = draw(st.sampled_from([*TABLES, ("plug-in", 3)]))
    rating = st.builds(Rating, st.floats(500, 2500), st.floats(1, 350))
    ratings = [draw(rating) for _ in range(seats)]
    scores = [draw(st.integers(0, 3)) for _ in range(seats)]
    return game, ratings, [1 + sum(other > score for other in scores) for score in scores]


@quick
@given(matches(), st.data())
def test_a_better_place_never_gives_a_worse_rating(match, data):
    game, ratings, places = match
    seat = data.draw(st.integers(0, len(places) - 1))
    others = [2 * place for place in places]
    by_place = [
        rate(game, ratings, [*others[:seat], place, *others[seat + 1 :]], ())[seat].rating
        for place in range(1, 10)
    ]
    assert by_place == pytest.approx(sorted(by_place, reverse=True))
    assert by_place[0] > ratings[seat].rating > by_place[-1]


@quick
@given(matches(), st.data())
def test_leaving_never_beats_losing_and_never_harms_those_who_stay(match, data):
    game, ratings, places = match
    forfeits = data.draw(st.sets(st.integers(0, len(places) - 1), min_size=1))
    after, played_out = rate(game, ratings, places, forfeits), rate(game, ratings, places, ())
    for seat in range(len(places)):
        if seat in forfeits:
            last = rate(game, ratings, [*places[:seat], 9, *places[seat + 1 :]], ())
            assert after[seat].rating <= last[seat].rating + ROUNDING
        else:
            assert after[seat].rating >= played_out[seat].rating - ROUNDING


@quick
@given(matches())
def test_the_order_of_the_seats_does_not_matter(match):
    game, ratings, places = match
    backwards = rate(game, ratings[::-1], places[::-1], ())[::-1]
    for one, other in zip(rate(game, ratings, places, ()), backwards, strict=True):
        assert (one.rating, one.deviation) == pytest.approx((other.rating, other.deviation))


def test_those_who_stay_are_ranked_above_one_whose_stand_in_won():
    for game in "farkle", "rummikub":
        leaver, best, second = rate(game, [Rating(1500, 80)] * 3, [1, 2, 3], [0])
        assert leaver.rating < second.rating < best.rating


def test_in_rummikub_the_order_of_the_losers_does_not_count():
    winner, *losers = rate("rummikub", [Rating(1500, 80)] * 4, [1, 2, 3, 4], ())
    assert winner.rating > 1500 > losers[0].rating
    assert len(set(losers)) == 1


def test_a_draw_pulls_two_ratings_together():
    low, high = rate("farkle", [Rating(1400, 60), Rating(1600, 60)], [1, 1], ())
    assert 1400 < low.rating < high.rating < 1600


@pytest.mark.parametrize(("game", "seats"), [*TABLES, ("plug-in", 2)])
def test_a_newcomer_settles_in_a_few_evenings(game, seats):
    rival = anchors(game, seats).get("normal", first(game, seats))
    rating, played = first(game, seats), 0
    while not is_settled(game, seats, rating, played) and played < 100:
        places = [(seat + played) % seats + 1 for seat in range(seats)]
        rating = rate(game, [rating, *[rival] * (seats - 1)], places, ())[0]
        played += 1
    assert 10 <= played <= 50


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_every_level_has_an_anchor_in_its_order(game, seats):
    fixed = anchors(game, seats)
    assert sorted(fixed, key=lambda level: fixed[level].rating) == list(lineup(game).offered)


def test_a_plug_in_game_has_no_anchors():
    assert not anchors("plug-in", 2)


@pytest.mark.parametrize(
    ("places", "forfeits", "cause"), [([1], (), "places"), ([1, 2], [2], "seat 2")]
)
def test_a_result_that_does_not_fit_the_table_is_refused(places, forfeits, cause):
    with pytest.raises(ValueError, match=cause):
        rate("farkle", [first("farkle", 2)] * 2, places, forfeits)
