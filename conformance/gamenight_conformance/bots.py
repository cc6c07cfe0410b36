"""What every one of a game's bots must do."""

import re
from math import isfinite
from random import Random

from gamenight_ai import BOTS, lineup
from gamenight_ai.players import well_formed
from gamenight_conformance.suite import Suite
from gamenight_conformance.walk import MOST_STEPS, position_of, some_of, type_of
from gamenight_games import Chance
from gamenight_games.playthrough import Playthrough

SAMPLE = 12


class Bots(Suite):
    def test_every_bot_loads_and_the_adviser_is_on_offer(self):
        bots, offered = BOTS[self.game_id], lineup(self.game_id).offered
        assert bots.faults() == []
        assert lineup(self.game_id).adviser in offered
        assert set(offered) <= set(bots)

    def positions(self, game):
        """Random play leads to positions that no bot would get into by itself."""
        moves = [played for played in self.walked(game, "positions") if played.seat is not None]
        return [(played.before, played.seat) for played in some_of(moves, SAMPLE)]

    def test_a_bot_ranks_every_listed_move_and_only_legal_ones_best_first(self, game, kind):
        bot = kind(game)
        for state, seat in self.positions(game):
            check_advice(bot, state, seat)

    def test_a_bot_advises_on_a_position_that_is_described_to_it(self, game, kind):
        bot = kind(game)
        for state, seat in self.positions(game):
            check_advice(bot, game.suppose(position_of(game, state, seat), seat), seat)

    def test_advice_does_not_depend_on_what_a_bot_was_asked_before(self, game, kind):
        bot = kind(game)
        forwards = [advice_of(bot, *decision) for decision in self.positions(game)]
        backwards = [
            advice_of(kind(game), *decision) for decision in reversed(self.positions(game))
        ]
        assert forwards == backwards[::-1]

    def test_a_table_of_one_kind_of_bot_finishes_its_game(self, game, kind):
        bot, table, random = kind(game), Playthrough(game, "bots"), Random(1)
        for _ in range(MOST_STEPS):
            if table.outcome:
                break
            seat = table.deciders[0]
            choices = table.choices(seat)
            move = bot.choose(table.view(seat), seat, choices, random)
            table.play(seat, well_formed(game, move, choices))
        assert table.outcome

    def test_an_adviser_explains_its_own_ranking_and_its_plans_are_legal(self, game):
        bot = BOTS[game.id][lineup(game.id).adviser](game)
        for state, seat in self.positions(game):
            view, choices = game.view(state, seat), game.choices(state, seat)
            advice, plain = bot.explain(view, seat, choices, Random(1)), advice_of(bot, state, seat)
            assert [(each.move, each.value) for each in advice.moves] == [
                (each.move, each.value) for each in plain.moves
            ]
            for rated in advice.moves:
                assert not rated.why or re.fullmatch(r"[^a-z].*\.", rated.why)
                after = state
                for move in (rated.move, *rated.then):
                    if seat not in game.deciders(after):
                        break  # others have their say first
                    after = game.apply(after, seat, move, Chance("trial")).state


def advice_of(bot, state, seat):
    game = bot.game
    return bot.rank(game.view(state, seat), seat, game.choices(state, seat), Random(1))


def check_advice(bot, state, seat):
    advice, choices = advice_of(bot, state, seat), bot.game.choices(state, seat)
    moves, values = [each.move for each in advice.moves], [each.value for each in advice.moves]
    assert all(moves.count(move) == 1 for move in (*choices.moves, *moves))
    for move in moves:
        assert move in choices.moves or type_of(move) in choices.compose
        bot.game.apply(state, seat, move, Chance("trial"))
    assert all(type(value) is float and isfinite(value) for value in values)
    assert values == sorted(values, reverse=True)
    assert advice.unit
    assert advice.unit != "win_probability" or 0 <= values[-1] <= values[0] <= 1
