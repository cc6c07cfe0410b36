"""The rules of Heckmeck, in the order of a turn."""

from functools import lru_cache

from msgspec.structs import replace

from gamenight_games.chance import Chance
from gamenight_games.contract import Choices, Game, Outcome, Step
from gamenight_games.errors import IllegalMove
from gamenight_games.heckmeck.events import Busted, HeckmeckEvent, Kept, Rolled, Stole, Took
from gamenight_games.heckmeck.moves import HeckmeckMove, Keep, Roll, Steal, Stop
from gamenight_games.heckmeck.options import PRESETS, HeckmeckOptions
from gamenight_games.heckmeck.pieces import DICE, TILES, face_name, total_of, worms_on
from gamenight_games.heckmeck.state import State
from gamenight_games.heckmeck.view import TYPED, Position, View, state_behind
from gamenight_games.wire import Event, Seat


class Heckmeck(Game[HeckmeckOptions, State, HeckmeckMove, View]):
    id = "heckmeck"
    name = "Heckmeck"
    summary = "Roll eight dice, grab the worms, and steal your friends' tiles."
    victory = "Scores are worms, and the most win. The highest tile held breaks a tie."
    rule_names = (
        "roll_first", "keep_first", "face_kept", "face_not_rolled", "no_dice_left", "no_faces_left",
        "worm_needed", "nothing_to_steal",
    )  # fmt: skip
    min_seats = 2
    max_seats = 7
    presets = PRESETS
    same_view_for_all = True

    options_type = HeckmeckOptions
    state_type = State
    move_type = HeckmeckMove
    view_type = View
    event_type = HeckmeckEvent
    position_type = Position
    typed = TYPED

    def start(self, first_seat: Seat, chance: Chance) -> Step[State]:
        return Step(State(first_seat, center=TILES, stacks=((),) * self.seats))

    def turn(self, state: State) -> Seat | None:
        """The game ends when the centre is empty."""
        return state.turn if state.center else None

    def choices(self, state: State, seat: Seat) -> Choices[HeckmeckMove]:
        if state.rolled:
            return Choices(tuple(map(Keep, state.new_faces)))
        moves: list[HeckmeckMove] = [Roll()] if state.can_roll else []
        if state.has_worm:
            moves.append(Stop())
            if state.victim is not None:
                moves.append(Steal())
        return Choices(tuple(moves))

    def apply(self, state: State, seat: Seat, move: HeckmeckMove, chance: Chance) -> Step[State]:
        if state.rolled and not isinstance(move, Keep):
            raise IllegalMove("keep_first", "keep one face from your roll first")
        match move:
            case Roll():
                return self._roll(state, chance)
            case Keep(face):
                return self._keep(state, face)
            case Stop():
                return self._stop(state)
            case Steal():
                return self._steal(state)

    def _roll(self, state: State, chance: Chance) -> Step[State]:
        if len(state.kept) == DICE:
            raise IllegalMove("no_dice_left", "you have kept all eight dice, so you must stop")
        if not state.can_roll:
            raise IllegalMove("no_faces_left", "you have kept all six faces, so you must stop")
        dice = chance.dice(DICE - len(state.kept))
        return self._go_on(replace(state, rolled=dice), Rolled(state.turn, dice))

    def _keep(self, state: State, face: int) -> Step[State]:
        if not state.rolled:
            raise IllegalMove("roll_first", "roll the dice before you keep any")
        if face in state.kept:
            raise IllegalMove("face_kept", f"you have already kept {face_name(face)}s this turn")
        count = state.rolled.count(face)
        if not count:
            raise IllegalMove("face_not_rolled", f"your roll has no {face_name(face)}")
        after = replace(state, kept=state.kept + (face,) * count, rolled=())
        return self._go_on(after, Kept(state.turn, face, count))

    def _go_on(self, state: State, event: Event) -> Step[State]:
        """A bust that leaves no choice needs no move."""
        return self._bust(state, event) if state.is_bust else Step(state, (event,))

    def _stop(self, state: State) -> Step[State]:
        if not state.has_worm:
            raise IllegalMove("worm_needed", "you need a worm before you can stop")
        tile = state.within_reach
        if tile is None:
            return self._bust(state)
        center = tuple(other for other in state.center if other != tile)
        stacks = list(state.stacks)
        stacks[state.turn] += (tile,)
        return Step(self._next_turn(state, center, stacks), (Took(state.turn, tile),))

    def _steal(self, state: State) -> Step[State]:
        if not state.has_worm:
            raise IllegalMove("worm_needed", "you need a worm before you can steal")
        tile, victim = state.total, state.victim
        if victim is None:
            raise IllegalMove("nothing_to_steal", f"no other player has {tile} on top")
        stacks = list(state.stacks)
        stacks[victim] = stacks[victim][:-1]
        stacks[state.turn] += (tile,)
        after = self._next_turn(state, state.center, stacks)
        return Step(after, (Stole(state.turn, tile, victim),))

    def _bust(self, state: State, *cause: Event) -> Step[State]:
        center, stacks = list(state.center), list(state.stacks)
        returned = flipped = None
        if self.options.bust == "flip":
            flipped = center.pop()
        elif stacks[state.turn]:
            returned = stacks[state.turn][-1]
            stacks[state.turn] = stacks[state.turn][:-1]
            center = sorted([*center, returned])
            if center[-1] != returned or self.options.bust == "return_and_flip":
                flipped = center.pop()
        after = self._next_turn(state, tuple(center), stacks)
        return Step(after, (*cause, Busted(state.turn, returned, flipped)))

    def _next_turn(
        self, state: State, center: tuple[int, ...], stacks: list[tuple[int, ...]]
    ) -> State:
        return State((state.turn + 1) % self.seats, center, tuple(stacks))

    def scores(self, state: State) -> tuple[int, ...]:
        return _worms_in(state.stacks)

    def outcome(self, state: State) -> Outcome | None:
        """Most worms win, and the highest tile breaks a tie."""
        if state.center:
            return None
        worms = self.scores(state)
        ranks = [(worms[seat], max(stack, default=0)) for seat, stack in enumerate(state.stacks)]
        return Outcome.ranked(ranks, worms)

    def view(self, state: State, seat: Seat | None) -> View:
        total, worms = total_of(state.kept), _worms_in(state.stacks)
        return View(state.center, state.stacks, state.kept, state.rolled, total, worms)

    def suppose(self, position: Position, seat: Seat) -> State:
        return state_behind(position, seat)


@lru_cache(maxsize=4096)  # every view shows these, and they change only once in a turn
def _worms_in(stacks: tuple[tuple[int, ...], ...]) -> tuple[int, ...]:
    return tuple(sum(map(worms_on, stack)) for stack in stacks)
