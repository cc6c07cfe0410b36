"""The rules of riichi mahjong, in the order of a hand."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from gamenight_games.chance import Chance
from gamenight_games.contract import Choices, Game, Outcome, Step
from gamenight_games.mahjong import calls, draws, flow, furiten, riichi, rounds
from gamenight_games.mahjong.events import Ending, HandDrawn, HandEnded, MahjongEvent
from gamenight_games.mahjong.moves import (
    Ankan,
    Dahai,
    Hora,
    Kakan,
    MahjongMove,
    NoCall,
    Reach,
)
from gamenight_games.mahjong.notation import TYPED
from gamenight_games.mahjong.options import MahjongOptions
from gamenight_games.mahjong.position import state_behind
from gamenight_games.mahjong.redeal import redealt
from gamenight_games.mahjong.refusals import refusal
from gamenight_games.mahjong.settlement import settle_wins
from gamenight_games.mahjong.state import State
from gamenight_games.mahjong.table import SEATS, Round
from gamenight_games.mahjong.tiles import FULL_SET, Tile
from gamenight_games.mahjong.turn import moves_on_turn
from gamenight_games.mahjong.view import Position, View, view_of
from gamenight_games.mahjong.wall import read_wall
from gamenight_games.wire import Seat


class Mahjong(Game[MahjongOptions, State, MahjongMove, View]):
    id = "mahjong"
    name = "Mahjong"
    summary = "Japanese riichi: build a winning hand, and don't discard the tile that others need."
    victory = (
        "The most points win, and take any riichi sticks left. A tie goes to the earlier dealer."
    )
    rule_names = (
        "call_or_pass", "nothing_to_call", "discard_first", "wrong_actor", "wrong_tile",
        "not_listed", "not_in_hand", "tsumogiri", "not_a_meld", "no_pon", "chi_from_left",
        "swap_call", "kan_tile", "last_tile", "fifth_kan", "in_riichi", "open_hand", "no_points",
        "no_draw_left", "not_ready", "not_a_win", "no_yaku", "furiten", "not_first_turn",
        "too_few_orphans",
    )  # fmt: skip
    min_seats = SEATS
    max_seats = SEATS

    options_type = MahjongOptions
    state_type = State
    move_type = MahjongMove
    view_type = View
    event_type = MahjongEvent
    position_type = Position
    typed = TYPED

    def __init__(
        self,
        options: MahjongOptions,
        seats: int = SEATS,
        *,
        walls: Iterable[Iterable[Tile | int]] = (),
        opening: Round | None = None,
    ) -> None:
        """To replay a recorded game, give its first hands' `walls`, and where it starts."""
        super().__init__(options, seats)
        self._walls = tuple(map(read_wall, walls))
        self._opening = opening

    def start(self, first_seat: Seat, chance: Chance) -> Step[State]:
        return flow.deal(self._opening or Round(oya=first_seat), self._wall(0, chance))

    def _wall(self, deals: int, chance: Chance) -> Sequence[Tile]:
        return self._walls[deals] if deals < len(self._walls) else chance.shuffled(FULL_SET)

    def turn(self, state: State) -> Seat | None:
        return None if state.over else state.turn

    def in_private(self, state: State) -> bool:
        return state.offer is not None

    def deciders(self, state: State) -> tuple[Seat, ...]:
        return calls.still_asked(state.claims) if state.offer else super().deciders(state)

    def choices(self, state: State, seat: Seat) -> Choices[MahjongMove]:
        if state.offer:
            return Choices((*calls.calls_for(state, state.offer, seat), NoCall()))
        return Choices(tuple(moves_on_turn(state)))

    def apply(self, state: State, seat: Seat, move: MahjongMove, chance: Chance) -> Step[State]:
        legal = self.choices(state, seat).moves
        if move.actor not in (None, seat) or move not in legal:
            raise refusal(state, seat, move)
        move = legal[legal.index(move)]  # with every field filled in
        if state.offer:
            claims = (replace(c, answer=move) if c.seat == seat else c for c in state.claims)
            return Step(replace(state, claims=tuple(claims)))
        match move:
            case Dahai():
                return flow.discard(state, move)
            case Reach():
                return riichi.declare(state)
            case Ankan():
                return flow.closed_kan(state, move)
            case Kakan():
                return flow.add_to_pon(state, move)
            case Hora(str(tile)):
                return self._won(state, [seat], tile, chance)
            case _:
                return self._drawn(state, draws.abortive(state, "kyushukyuhai", [seat]), chance)

    def unanswered(self, state: State, seat: Seat) -> MahjongMove:
        """A win is taken, and any other call is passed."""
        strongest = self.choices(state, seat).moves[0]
        return strongest if isinstance(strongest, Hora) else NoCall()

    def hand(self, state: State) -> int:
        return state.deals

    def advance(self, state: State, chance: Chance) -> Step[State]:
        """Settle the tile on offer: ron, then pon or kan, then chi, and else play goes on."""
        offer, claims = state.offer, state.claims
        if not offer:
            raise ValueError("no tile is on offer")
        winners = calls.winners(claims)
        if len(winners) == 3:
            return self._drawn(state, draws.abortive(state, "sanchaho", winners), chance)
        if winners:
            return self._won(state, winners, offer.pai, chance)
        state = furiten.let_pass(replace(state, offer=None, claims=()), offer)
        if offer.kan:
            return flow.finish_kan(state)
        passed = riichi.accept(state)
        if call := calls.prevailing(claims):
            return flow.then(passed, lambda state: flow.take_discard(state, *call))
        if drawn := draws.after_discard(passed.state):
            return flow.then(passed, lambda state: self._drawn(state, drawn, chance))
        return flow.then(passed, flow.draw_next)

    def _won(self, state: State, winners: list[Seat], tile: Tile, chance: Chance) -> Step[State]:
        settled, wins = settle_wins(state, winners, tile)
        following = rounds.next_round(settled, self.options.length, "won", winners)
        return self._end_hand(replace(state, round=settled), tuple(wins), following, chance)

    def _drawn(self, state: State, drawn: HandDrawn, chance: Chance) -> Step[State]:
        settled = replace(state.round, scores=drawn.scores)
        ready = [seat for seat in range(SEATS) if drawn.tenpais[seat]]
        how: rounds.HowEnded = "exhausted" if drawn.reason in draws.EXHAUSTIVE else "aborted"
        following = rounds.next_round(settled, self.options.length, how, ready)
        return self._end_hand(replace(state, round=settled), (drawn,), following, chance)

    def _end_hand(
        self, state: State, endings: tuple[Ending, ...], following: Round | None, chance: Chance
    ) -> Step[State]:
        events = (*endings, HandEnded())
        if following is None:
            last = replace(state, round=rounds.closed(state.round), offer=None, claims=())
            return Step(replace(last, endings=endings, over=True), events)
        dealt = flow.deal(following, self._wall(state.deals, chance))
        after = replace(dealt.state, endings=endings, deals=state.deals + 1)
        return Step(after, events + dealt.events)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.round.scores

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        order = rounds.places(state.round)
        return Outcome.ranked(
            [-order.index(seat) for seat in range(self.seats)], self.scores(state)
        )

    def view(self, state: State, seat: Seat | None) -> View:
        return view_of(state, seat)

    def suppose(self, position: Position, seat: Seat) -> State:
        return state_behind(position, seat, self.options.length)

    def redeal(self, state: State, seat: Seat | None, random: Random) -> State:
        return redealt(state, seat, random)
