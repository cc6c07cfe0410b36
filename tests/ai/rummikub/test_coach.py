"""How the coach plays, and what it says."""

from random import Random
from statistics import fmean

import pytest

from gamenight_ai import Rated, lineup
from gamenight_ai.rummikub import Coach, Normal
from gamenight_ai.rummikub.normal import tiles_of
from gamenight_games.playthrough import Playthrough
from gamenight_games.rummikub.moves import Draw, Play
from tests.games.rummikub.tables import Table, play, tiles
from tests.games.walk import game_with


def explained(at):
    return Coach(at.game).explain(at.view, 0, at.choices, Random(0))


def hint(at):
    best = explained(at).moves[0]
    return tiles_of(best.move, at.view), best.why


def test_the_coach_gives_the_hints_and_takes_a_seat():
    assert lineup("rummikub").adviser == "coach"
    assert "coach" in lineup("rummikub").offered


def test_it_opens_as_soon_as_it_can():
    laid, why = hint(Table("", "k11 b11 J o5", [False, False]))
    assert (laid, why.split(",")[0]) == (tiles("k11 b11 J"), "Opens with 33 points")


def test_it_says_why_it_opens_with_less_than_it_could():
    laid, why = hint(Table("", "k11 b11 r11 o1 o2 o3 k5", [False, False]))
    assert (laid, "holds your other melds back" in why) == (tiles("k11 b11 r11"), True)


def test_an_opening_after_the_stock_has_run_out_is_rated_as_it_turns_out():
    game, forecasts, wins = game_with("rummikub", 2), [], []
    coach, normal = Coach(game), Normal(game)
    for seed in range(6):
        hand = Playthrough(game, f"late opening/{seed}")
        while hand.deciders:
            (seat,) = hand.deciders
            view, choices = hand.view(seat), hand.choices(seat)
            question = view, seat, choices, Random(0)
            if seat == 0 and not view.stock and not view.opened[0]:
                best = coach.explain(*question).moves[0]
                assert best.why.startswith(("Opens with", "Empties"))
                forecasts.append(best.value)
            idles = seat == 0 and view.stock
            hand.play(seat, choices.cautious if idles else (coach, normal)[seat].choose(*question))
        wins.append(0 in hand.outcome.winners)
    assert fmean(forecasts) == pytest.approx(fmean(wins), abs=0.15)


def test_it_lays_its_tiles_and_says_how():
    at = Table("b4 b5 b6", "k1 k2 k3 b7 o13")
    assert hint(at) == (tiles("k1 k2 k3 b7"), "Lays 4 tiles, which leaves 1 to get rid of.")
    assert sorted(step.action for step in explained(at).moves[0].steps) == ["add", "lay"]


def test_it_saves_a_joker_for_going_out():
    laid, why = hint(Table("b4 b5 b6", "b7 k1 o13 J"))
    assert (laid, "saves the joker" in why) == (("b7",), True)
    assert hint(Table("b4 b5 b6", "b7 o12 o13 J"))[0] == tiles("b7 o12 o13 J")


def test_it_holds_back_more_as_another_seat_nears_its_last_tile():
    def facing(size):
        return hint(Table("b4 b5 b6", "k1 k2 k3 b7 o13", rack_sizes=[5, size]))

    (some, why_some), (none, why_none) = facing(4), facing(1)
    assert (some, none) == (("b7",), ())
    assert "black 1, black 2 and black 3" in why_some
    assert "{seat 1} has only 1 tile " in why_none


def test_it_prefers_a_play_that_can_be_followed():
    table = "J b10 o10, k6 b6 o6, k1 k2 k3, k8 b8 o8"
    at = Table(table, "k5 k7 k11 b9 b9 b11 r4 r6 r7 r10 r10 r12 o2 o5")
    most = Normal(at.game).explain(at.view, 0, at.choices, Random(0)).moves[0]
    assert 0 < len(explained(at).moves[0].steps) <= 3 < len(most.steps)


def test_with_no_play_it_counts_the_tiles_that_would_help():
    # Both of b3, b7 and J; k1 and o13 have no partner.
    assert "6 of the 101 tiles" in hint(Table("b4 b5 b6", "k1 o13"))[1]


@pytest.mark.parametrize(
    ("rack", "opened", "made", "missed"),
    [
        ("b7 b8", True, Draw(), "go out"),
        ("b7 b8", True, play("b4 b5 b6 b7"), "go out"),
        ("b7 b8", True, play("b4 b5 b6 b7 b8"), ""),
        ("k11 b11 r11 o1", False, Draw(), "open"),
        ("k11 b11 r11 o1", False, play("b4 b5 b6, k11 b11 r11"), ""),
        ("k1 b1 r1 o5", False, Draw(), ""),
        ("b7 o1", True, Draw(), ""),
    ],
    ids=str,
)
def test_a_review_names_a_missed_chance_to_go_out_or_to_open(rack, opened, made, missed):
    at = Table("b4 b5 b6", rack, [opened, True])
    assert Coach(at.game).criticise(at.view, 0, Rated(made, 0), explained(at)).missed == missed


@pytest.mark.parametrize(
    ("made", "why"),
    [
        ("b4 b5 b6 b7", "Lays 2 tiles, where you laid 1."),
        ("b4 b5 b6 b7 b8 J", "Keeps the joker that you spent, to get your last tiles down."),
    ],
)
def test_a_review_sets_a_play_beside_the_better_one(made, why):
    at = Table("b4 b5 b6", "b7 b8 k1 o13 J")
    assert Coach(at.game).criticise(at.view, 0, Rated(play(made), 0), explained(at)).why == why


@pytest.mark.parametrize(
    ("seats", "options"),
    [(2, {}), (4, {}), (3, {"preset": "publisher", "hands": 2, "rearrange_on_opening": True})],
    ids=str,
)
def test_every_hint_is_its_move_with_a_sentence_and_most_are_plays(seats, options):
    game, followed = game_with("rummikub", seats, **options), []
    coach, normal = Coach(game), Normal(game)
    for seed in range(4):
        hand = Playthrough(game, f"hints/{seed}")
        while hand.deciders:
            (seat,) = hand.deciders
            question = hand.view(seat), seat, hand.choices(seat), Random(0)
            move = normal.choose(*question)
            if seat == 0:
                best = coach.explain(*question).moves[0]
                assert best.move == coach.choose(*question)
                assert best.why[0].isupper()
                assert best.why.index(".") == len(best.why) - 1
                assert bool(best.steps) == isinstance(best.move, Play)
                followed += [bool(best.steps)] * isinstance(move, Play)
                move = best.move
            hand.play(seat, move)
    assert sum(followed) > len(followed) / 2
