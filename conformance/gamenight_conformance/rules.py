"""What every game's rules must do."""

import re
from random import Random
from typing import get_args

import msgspec
import pytest

from gamenight_conformance.suite import Suite
from gamenight_conformance.walk import position_of, some_of, type_of
from gamenight_games import Chance, IllegalMove, InvalidValue, make_game
from gamenight_games.playthrough import Playthrough
from gamenight_protocol.codec import Encoding, decode, encode
from gamenight_protocol.events import CommonEvent
from gamenight_protocol.reading import read
from gamenight_server.reference.catalogue import every_schema, prefix_of
from gamenight_server.thinking.positions import read_position

SAMPLE = 40  # steps of a game, for the checks that cost more than a move does


class Rules(Suite):
    def decisions(self, game, seed):
        for played in some_of(self.walked(game, seed), SAMPLE):
            for seat in game.deciders(played.before):
                yield played.before, seat, game.choices(played.before, seat)

    def test_random_play_ends_with_winners_and_nobody_left_to_move(self, game, seed):
        steps = self.walked(game, seed)
        end = steps[-1].step.state
        outcome = game.outcome(end)
        assert outcome.winners
        assert list(outcome.winners) == sorted(set(outcome.winners) & set(range(game.seats)))
        assert outcome.scores == game.scores(end)
        assert len(outcome.scores) == game.seats
        assert (game.turn(end), game.deciders(end)) == (None, ())
        assert steps[-1].step.events

    def test_the_winners_are_first_and_a_place_counts_the_seats_ahead(self, game, seed):
        outcome = game.outcome(self.walked(game, seed)[-1].step.state)
        places = outcome.places
        assert len(places) == game.seats
        assert outcome.winners == tuple(seat for seat, place in enumerate(places) if place == 1)
        assert all(place == 1 + sum(other < place for other in places) for place in places)

    def test_every_listed_move_is_legal(self, game, seed):
        for state, seat, choices in self.decisions(game, seed):
            assert choices.moves
            for move in choices.moves:
                assert choices.moves.count(move) == 1
                assert sent(move, game.move_type) == move
                after = game.apply(state, seat, move, Chance(seed)).state
                self.check_pieces(game, after)

    def test_the_server_reads_a_move_in_both_encodings(self, game, seed):
        for played in some_of(self.walked(game, seed), SAMPLE):
            for encoding in Encoding if played.seat is not None else ():
                arrived = decode(encode(played.move, encoding), encoding)
                assert read(arrived, game.move_type) == played.move

    def test_other_moves_are_refused_by_a_named_rule(self, game, seed):
        refusals, random = [], Random(seed)
        for state, seat, choices in self.decisions(game, seed):
            for move in self.candidate_moves(game, state, seat, random):
                try:
                    game.apply(state, seat, sent(move, game.move_type), Chance(seed))
                except IllegalMove as refusal:
                    refusals.append(refusal)
                else:
                    assert move in choices.moves or type_of(move) in choices.compose
        assert refusals or not game.rule_names, "no candidate move was refused"
        for refusal in refusals:
            assert re.fullmatch("[a-z][a-z_]+", refusal.rule)
            assert refusal.rule in game.rule_names
            assert " " in str(refusal)

    def test_a_game_says_truly_whether_all_see_the_same(self, game, seed):
        states = [state for state, _, _ in self.decisions(game, seed)]
        same = all(
            game.view(each, 0) == game.view(each, seat)
            for each in states
            for seat in onlookers(game)
        )
        assert same == game.same_view_for_all, f"set same_view_for_all = {same}"

    def test_pieces_are_conserved(self, game, seed):
        steps = self.walked(game, seed)
        for state in [steps[0].before, *(played.step.state for played in steps)]:
            self.check_pieces(game, state)

    def test_a_stored_state_plays_on_the_same_and_a_step_leaves_it_alone(self, game, seed):
        for played in some_of(self.walked(game, seed), SAMPLE):
            stored = msgspec.msgpack.encode(played.before)
            loaded = msgspec.convert(msgspec.msgpack.decode(stored), game.state_type)
            assert loaded == played.before
            assert take(game, loaded, played, seed) == played.step
            assert msgspec.msgpack.encode(loaded) == stored

    def test_views_and_events_have_the_declared_shapes(self, game, seed):
        for played in some_of(self.walked(game, seed), SAMPLE):
            for seat in onlookers(game):
                view = game.view(played.step.state, seat)
                assert sent(view, game.view_type) == view
                for event in played.step.events:
                    assert sent(event.seen_by(seat), game.event_type) == event.seen_by(seat)

    def test_a_record_replays_to_the_same_result(self, game, seed):
        steps = self.walked(game, seed)
        record = [(played.seat, played.move) for played in steps if played.seat is not None]
        replay = Playthrough(game, seed)
        opening = len(replay.events)
        for seat, move in sent(record, list[tuple[int, game.move_type]]):
            replay.play(seat, move)
        assert replay.state == steps[-1].step.state
        assert replay.outcome == game.outcome(steps[-1].step.state)
        first_move = next(number for number, played in enumerate(steps) if played.seat is not None)
        events = [event for played in steps[first_move:] for event in played.step.events]
        assert replay.events[opening:] == events

    def test_a_step_without_events_shows_nothing_to_the_others(self, game, seed):
        for played in self.walked(game, seed):
            if not played.step.events:
                assert played.seat is not None
                assert played.seat not in game.deciders(played.step.state)
                for seat in set(onlookers(game)) - {played.seat}:
                    assert seen(game, played.before, seat) == seen(game, played.step.state, seat)

    def redeals(self, game, seed):
        random = Random(seed)
        for played in some_of(self.walked(game, seed), SAMPLE):
            for seat in dict.fromkeys([played.seat, random.randrange(game.seats), None]):
                yield played, seat, game.redeal(played.before, seat, random)

    def test_redealing_what_a_seat_cannot_see_leaves_its_view_and_moves_the_same(self, game, seed):
        for played, seat, twin in self.redeals(game, seed):
            state = played.before
            self.check_pieces(game, twin)
            assert seen(game, twin, seat) == seen(game, state, seat)
            if not game.in_private(state) and not game.in_private(twin):
                assert game.deciders(twin) == game.deciders(state)
            if seat in game.deciders(state):
                assert game.choices(twin, seat) == game.choices(state, seat)

    def test_redealing_what_a_seat_cannot_see_leaves_its_events_the_same(self, game, seed):
        """A step may show a hidden piece, but then it is in the view, or a hand is being scored."""
        compared = 0
        for played, seat, twin in self.redeals(game, seed):
            if played.seat not in (game.deciders(twin) or (None,)):
                continue
            try:
                steps = played.step, take(game, twin, played, seed)
            except IllegalMove:
                assert played.seat != seat, "a refusal depends on what the mover can't see"
                continue
            real, other = (seen(game, step.state, seat) for step in steps)
            if real == other and real[2:] == (game.scores(played.before), None):
                first, second = ([event.seen_by(seat) for event in step.events] for step in steps)
                assert first == second
                compared += 1
        assert compared

    def test_a_view_is_a_position_with_the_same_moves(self, game, seed):
        for state, seat, choices in self.decisions(game, seed):
            position = position_of(game, state, seat)
            supposed = game.suppose(position, seat)
            assert position.seats == game.seats
            assert seat in game.deciders(supposed)
            assert game.choices(supposed, seat) == choices
            assert position_of(game, supposed, seat) == position

    def test_every_view_is_read_as_a_position_even_out_of_turn_or_at_the_end(self, game, seed):
        for played in some_of(self.walked(game, seed), SAMPLE):
            for seat in range(game.seats):
                view = sent(game.view(played.step.state, seat), dict)
                assert read_position(type(game), view).seats == game.seats

    def test_every_preset_and_number_of_seats_starts_with_any_seat(self, rules):
        for preset in [None, *rules.presets]:
            for seats in range(rules.min_seats, rules.max_seats + 1):
                game = make_game(rules.id, {"preset": preset, "first_seat": seats - 1}, seats)
                assert game.turn(Playthrough(game, "opening").state) == seats - 1

    def test_seats_that_the_game_does_not_have_are_refused(self, rules):
        for seats, options, field in [
            (rules.min_seats - 1, {}, "seats"),
            (rules.max_seats + 1, {}, "seats"),
            (rules.min_seats, {"first_seat": rules.min_seats}, "options.first_seat"),
        ]:
            with pytest.raises(InvalidValue) as refusal:
                make_game(rules.id, options, seats)
            assert refusal.value.field == field

    def test_every_option_has_a_title_a_description_and_a_default(self, rules):
        schema = msgspec.json.schema(rules.options_type)["$defs"][rules.options_type.__name__]
        for name, option in schema["properties"].items():
            assert {"title", "description", "default"} <= option.keys(), name

    def test_the_specs_can_describe_its_types(self, rules):
        assert f"{prefix_of(rules.id)}Move" in every_schema(strictly=rules.id)

    def test_no_event_has_a_type_or_a_field_that_the_table_uses(self, rules):
        taken = set(map(type_of, get_args(CommonEvent)))
        for event in get_args(rules.event_type) or [rules.event_type]:
            assert type_of(event) not in taken
            assert not {"version", "time"} & set(event.__struct_encode_fields__)


def onlookers(game):
    return [*range(game.seats), None]


def sent(value, kind):
    """A value as the other end reads it."""
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def take(game, state, played, seed):
    """The step that was played, from any state."""
    chance = Chance(seed, played.used)
    if played.seat is None:
        return game.advance(state, chance)
    return game.apply(state, played.seat, played.move, chance)


def seen(game, state, seat):
    return game.view(state, seat), game.turn(state), game.scores(state), game.outcome(state)
