"""What hints and reviews say, and the discards that finish their moves."""

import re
from random import Random

import pytest

from gamenight_ai.mahjong import BOTS, Expert
from gamenight_games.mahjong.moves import Chi, Dahai, Hora, NoCall, Pon, Reach
from gamenight_games.playthrough import Playthrough
from tests.ai.mahjong.positions import FAR, GAME, PINFU, advice, question, riichi_after, state_of

MIDDLE = {"tiles_left": 50}
THREAT = riichi_after("1m 9p N 1s 7m 4p")


def rated(moves, move):
    return next(each for each in moves if each.move == move)


@pytest.mark.parametrize("level", BOTS)
def test_riichi_comes_with_a_discard_that_keeps_the_hand_ready(level):
    assert rated(advice(f"N {PINFU}", level).moves, Reach()).then == (Dahai("N", False),)


def test_a_riichi_is_double_only_while_the_wall_shows_a_first_turn():
    assert "for 3,900 points" in rated(advice(f"{PINFU} N", **MIDDLE).moves, Reach()).why
    assert "for 7,700 points" in rated(advice(f"{PINFU} N", tiles_left=66).moves, Reach()).why


def test_a_call_comes_with_its_discard_and_says_what_it_gains():
    best = advice("45m 234p 789p 88s PP N", offer={"actor": 2, "pai": "P"}, **MIDDLE).moves[0]
    assert (best.move, best.then) == (Pon(("P", "P")), (Dahai("N"),))
    assert best.why == (
        "Gives you a yaku, and waits on the 3 or 6 of characters (8 unseen) "
        "for 1,000 points or more."
    )


def test_a_discard_counts_the_tiles_that_help():
    """They are the 3 and 6 of characters, and the 2 and 5 of bamboo."""
    best = advice("45m 234p 678p 34s 88s W N", **MIDDLE, rivers=["", "3m", "", ""]).moves
    assert rated(best, Dahai("W")).why == (
        "Lets go of a wind that is no yaku for you, and leaves you 1 step from ready, "
        "with 15 tiles that help."
    )


def test_a_discard_is_called_safe_only_if_the_riichi_cannot_win_on_it():
    moves = advice(FAR, **THREAT).moves
    safe = [each.move for each in moves if each.why.startswith("Safe against {seat 1}'s riichi")]
    assert safe == [Dahai("4p")]
    assert re.match(r"Has a risk of \d+% that \{seat 1\} wins on it", rated(moves, Dahai("5m")).why)


def test_a_wait_that_cannot_be_won_by_ron_says_why():
    furiten = advice(f"{PINFU} N", **MIDDLE, rivers=["3m", "", "", ""]).moves
    assert "can't win on a discard, having let" in rated(furiten, Dahai("N")).why
    plain = advice("123m 567m 999p 11s 79s N", **MIDDLE).moves
    assert "no yaku to win on a discard" in rated(plain, Dahai("N")).why


def test_a_price_is_not_promised_for_a_wait_that_has_no_yaku():
    why = rated(advice("234m 678m 55p 345s CC N", **MIDDLE).moves, Dahai("N")).why
    assert "5 of circles or red dragon (4 unseen) but can take only the red dragon from" in why


def criticism(move, hand, **view):
    seen, seat, choices, random = question(state_of(hand, **view))
    given = Expert(GAME).explain(seen, seat, choices, random)
    return Expert(GAME).criticise(seen, seat, rated(given.moves, move), given)


def test_a_review_names_the_difference_between_two_moves():
    declared = {"riichi": ["declared", None, None, None]} | MIDDLE
    assert criticism(Dahai("5m"), "245m 234p 678p 345s 88s", **declared).why == (
        "Discarding the 2 of characters leaves 8 tiles that win, "
        "and discarding the 5 of characters only 4."
    )
    assert re.fullmatch(
        r"Discarding the 5 of characters lets somebody win \d+% of the time, "
        r"and discarding the 4 of circles hardly ever\.",
        criticism(Dahai("5m"), FAR, **THREAT).why,
    )


def test_a_review_names_a_missed_win():
    offer = {"offer": {"actor": 2, "pai": "6m"}} | MIDDLE
    assert criticism(NoCall(), PINFU, **offer).missed == "win the hand"
    assert not criticism(Hora(), PINFU, **offer).missed


def test_in_play_every_move_has_a_sentence_and_the_next_hint_keeps_its_word():
    """Seats often stray from the advice, as people do."""
    table, expert, random = Playthrough(GAME, "reasons"), Expert(GAME), Random(0)
    promised, kept = {}, 0
    while table.state.deals < 3 and not table.outcome:
        seat = table.deciders[0]
        asked = table.view(seat), seat, table.choices(seat), random
        given = expert.explain(*asked)
        ranked = expert.rank(*asked).moves
        assert [(m.move, m.value) for m in given.moves] == [(m.move, m.value) for m in ranked]
        for each in given.moves:
            assert re.fullmatch(r"[A-Z][^.]{10,220}\.", each.why), each.why
            assert bool(each.then) == isinstance(each.move, Reach | Chi | Pon)
        if (then := promised.pop(seat, ())) and not table.state.drawn and not table.state.offer:
            assert then == (given.best,)
            kept += 1
        made = random.choice(given.moves) if random.random() < 0.3 else given.moves[0]
        assert bool(expert.criticise(asked[0], seat, made, given).why) == (made.move != given.best)
        promised[seat] = made.then
        table.play(seat, made.move)
    assert kept
