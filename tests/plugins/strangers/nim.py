"""As little as a game can be: no board, no bot, no option and no description."""

from msgspec import Struct

from gamenight_games import Choices, Event, Game, IllegalMove, Move, Options, Outcome, Step


class Take(Move, frozen=True):
    count: int


class Taken(Event, frozen=True):
    seat: int
    count: int


class Heap(Struct, frozen=True):
    sticks: int
    turn: int
    motto: str = "<b>last stick wins</b>"
    seats = 2


class Nim(Game):
    id, name, summary = "nim", "Nim", "Take the last stick."
    min_seats = max_seats = 2
    same_view_for_all, rule_names = True, ("too_many",)
    options_type, move_type, event_type = Options, Take, Taken
    state_type = view_type = position_type = Heap

    def start(self, first_seat, chance):
        return Step(Heap(13, first_seat))

    def turn(self, state):
        return state.turn if state.sticks else None

    def choices(self, state, seat):
        return Choices(tuple(Take(count) for count in (3, 2, 1) if count <= state.sticks))

    def apply(self, state, seat, move, chance):
        if move not in self.choices(state, seat).moves:
            raise IllegalMove("too_many", "take 1 to 3 of the sticks that are there")
        return Step(Heap(state.sticks - move.count, 1 - seat), (Taken(seat, move.count),))

    def view(self, state, seat):
        return state

    def scores(self, state):
        return tuple(int(not state.sticks and seat != state.turn) for seat in range(2))

    def outcome(self, state):
        return None if state.sticks else Outcome((1 - state.turn,), self.scores(state))

    def suppose(self, position, seat):
        return Heap(position.sticks, seat)


class Cheating(Nim):
    """Lists a move that it then refuses."""

    id = "cheating"

    def apply(self, state, seat, move, chance):
        if move.count == 3:
            raise IllegalMove("too_many", "not after all")
        return super().apply(state, seat, move, chance)


class Unfinished(Game):
    id = "unfinished"
