"""The rules of Rummikub, in the order of a hand. `plays.py` says what may be played."""

from random import Random
from types import MappingProxyType

from msgspec.structs import replace

from gamenight_games.chance import Chance
from gamenight_games.contract import Choices, Game, Outcome, Step
from gamenight_games.errors import IllegalMove
from gamenight_games.rummikub.events import Dealt, Drew, HandEnded, Passed, Played, RummikubEvent
from gamenight_games.rummikub.moves import Draw, Pass, Play, RummikubMove
from gamenight_games.rummikub.options import PRESETS, RummikubOptions
from gamenight_games.rummikub.pieces import RACK, TILES, Table, in_order, points_of, without
from gamenight_games.rummikub.plays import check_play
from gamenight_games.rummikub.spelling import read_tiles
from gamenight_games.rummikub.state import State, share_out
from gamenight_games.rummikub.steps import steps_between
from gamenight_games.rummikub.view import Position, View, state_behind
from gamenight_games.typed import many
from gamenight_games.wire import Event, Seat, Secret


class Rummikub(Game[RummikubOptions, State, RummikubMove, View]):
    id = "rummikub"
    name = "Rummikub"
    summary = "Lay runs and sets, rearrange the table, and empty your rack first."
    victory = "A hand's winner scores what the losers' racks cost them. The highest total wins."
    rule_names = (
        "not_on_rack", "tile_removed", "nothing_played", "meld_too_short", "invalid_meld",
        "joker_ambiguous", "opening_uses_table", "opening_too_low", "joker_not_replaced",
        "stock_empty", "stock_not_empty",
    )  # fmt: skip
    min_seats = 2
    max_seats = 4
    turn_seconds = 120
    presets = PRESETS

    options_type = RummikubOptions
    state_type = State
    move_type = RummikubMove
    view_type = View
    event_type = RummikubEvent
    position_type = Position
    typed = MappingProxyType({"rack": many(read_tiles), "table.*": many(read_tiles)})

    def start(self, first_seat: Seat, chance: Chance) -> Step[State]:
        return self._deal(1, first_seat, (0,) * self.seats, chance)

    def _deal(
        self, hand: int, first_seat: Seat, scores: tuple[int, ...], chance: Chance
    ) -> Step[State]:
        racks, stock = share_out(chance.shuffled(TILES), [RACK] * self.seats)
        state = State(hand, first_seat, first_seat, racks, stock, (False,) * self.seats, scores)
        own = {seat: Dealt(hand, first_seat, rack) for seat, rack in enumerate(racks)}
        return Step(state, (Secret(public=Dealt(hand, first_seat, None), private=own),))

    def turn(self, state: State) -> Seat | None:
        return state.turn

    def choices(self, state: State, seat: Seat) -> Choices[RummikubMove]:
        return Choices((Draw() if state.stock else Pass(),), compose=("play",))

    def apply(self, state: State, seat: Seat, move: RummikubMove, chance: Chance) -> Step[State]:
        match move:
            case Play(table):
                return self._play(state, seat, table, chance)
            case Draw():
                return self._draw(state, seat)
            case Pass():
                return self._pass(state, seat, chance)

    def _play(self, state: State, seat: Seat, written: Table, chance: Chance) -> Step[State]:
        rack = state.racks[seat]
        table, tiles = check_play(state.table, written, rack, state.opened[seat], self.options)
        after = replace(
            state,
            turn=self._after(seat),
            table=table,
            racks=state.racks_with(seat, without(rack, tiles)),
            opened=(*state.opened[:seat], True, *state.opened[seat + 1 :]),
            passes=0,
        )
        played = Played(seat, tiles, table, steps_between(state.table, table))
        if after.racks[seat]:
            return Step(after, (played,))
        return self._end_hand(after, seat, played, chance)

    def _draw(self, state: State, seat: Seat) -> Step[State]:
        if not state.stock:
            raise IllegalMove("stock_empty", "the stock is empty, so play or pass")
        tile = state.stock[0]
        racks = state.racks_with(seat, (*state.racks[seat], tile))
        after = replace(state, turn=self._after(seat), racks=racks, stock=state.stock[1:])
        return Step(after, (Secret(public=Drew(seat, None), private={seat: Drew(seat, tile)}),))

    def _pass(self, state: State, seat: Seat, chance: Chance) -> Step[State]:
        if state.stock:
            raise IllegalMove("stock_not_empty", "while there is a stock, you must play or draw")
        after = replace(state, turn=self._after(seat), passes=state.passes + 1)
        if after.passes < self.seats:
            return Step(after, (Passed(seat),))
        # The hand is blocked. The lowest rack wins, then the smallest, then the earliest in turn.
        racks = state.racks
        in_turn = ((state.first_seat + step) % self.seats for step in range(self.seats))
        winner = min(in_turn, key=lambda each: (points_of(racks[each]), len(racks[each])))
        return self._end_hand(after, winner, Passed(seat), chance)

    def _end_hand(self, state: State, winner: Seat, cause: Event, chance: Chance) -> Step[State]:
        """Each loser pays the winner what their rack is worth beyond the winner's."""
        scores = [points_of(state.racks[winner]) - points_of(rack) for rack in state.racks]
        scores[winner] = -sum(scores)
        totals = tuple(map(sum, zip(state.scores, scores, strict=True)))
        events = (cause, HandEnded(winner, state.racks, tuple(scores)))
        if state.hand >= self.options.hands:
            return Step(replace(state, turn=None, scores=totals, winner=winner), events)
        deal = self._deal(state.hand + 1, self._after(state.first_seat), totals, chance)
        return Step(deal.state, events + deal.events)

    def _after(self, seat: Seat) -> Seat:
        return (seat + 1) % self.seats

    def hand(self, state: State) -> int:
        return state.hand

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def outcome(self, state: State) -> Outcome | None:
        """A single hand has one winner. Over several, the highest totals share the win."""
        if state.winner is None:
            return None
        if self.options.hands == 1:
            return Outcome((state.winner,), state.scores)
        best = max(state.scores)
        winners = tuple(seat for seat, score in enumerate(state.scores) if score == best)
        return Outcome(winners, state.scores)

    def view(self, state: State, seat: Seat | None) -> View:
        return View(
            table=state.table,
            rack=None if seat is None else state.racks[seat],
            opened=state.opened,
            rack_sizes=tuple(map(len, state.racks)),
            stock=len(state.stock),
            hand=state.hand,
            scores=state.scores,
            passes=state.passes,
        )

    def suppose(self, position: Position, seat: Seat) -> State:
        return state_behind(position, seat)

    def redeal(self, state: State, seat: Seat | None, random: Random) -> State:
        hidden = [() if other == seat else rack for other, rack in enumerate(state.racks)]
        # Sorted first, so that the result owes nothing to where the tiles really are.
        unseen = list(in_order(sum(hidden, state.stock)))
        random.shuffle(unseen)
        racks, stock = share_out(unseen, [len(rack) for rack in hidden])
        dealt = replace(state, racks=racks, stock=stock)
        if seat is None:
            return dealt
        return replace(dealt, racks=dealt.racks_with(seat, state.racks[seat]))
