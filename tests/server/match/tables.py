"""Matches to run pure commands on, among them one of a toy game with secrets."""

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from gamenight_games import Choices, Event, Game, Move, Options, Outcome, Secret, Step
from gamenight_protocol.requests import NewMatch, Play
from gamenight_server.match import access, chores, opening, playing, seating

TOKENS = [access.digest(f"token {seat}") for seat in range(4)]


def waiting_table(players=2, bots=0, **fields):
    request = NewMatch("heckmeck", ("open",) * players + ("bot",) * bots, **fields)
    return opening.from_request(
        request, 0, match_id="id", seed="seed", token=TOKENS[0], key_for=bytes
    ).match


def table(players=2, bots=0, rules=None, **fields):
    """A match that started at time 0, of Heckmeck unless other `rules` are given."""
    match = waiting_table(players, bots, **fields)
    match = replace(match, game=rules or match.game)
    for seat in range(players):
        match = seating.join(match, 0, f"Player {seat}", TOKENS[seat]).match
    return match


def play(match, seat, move=None, now=0):
    move = move or to_builtins(match.game.choices(match.state, seat).moves[0])
    request = Play(match.answered[seat] + 1, move)
    return playing.play(match, now, TOKENS[seat], request, lost=False)


def do_chore(match, now, recovered_at=0):
    chore = chores.due_now(match, now, recovered_at)
    move = match.game.choices(match.state, chore.seat).moves[0] if chore.needs_move else None
    return chores.do(match, now, chore, move)


def types(change):
    return [event["type"] for entry in change.entries for event in entry.events]


class Claim(Move, frozen=True):
    pass


class Decline(Move, frozen=True):
    pass


class Offered(Event, frozen=True):
    card: str


class Settled(Event, frozen=True):
    claims: tuple[int, ...]


class Offer(Struct, frozen=True):
    asked: tuple[int, ...]
    claims: tuple[int, ...] = ()
    settled: bool = False


class Auction(Game):
    """Some seats are secretly asked at once whether they claim a card."""

    id, name, min_seats, max_seats = "auction", "Auction", 2, 4
    move_type = Claim | Decline

    def __init__(self, seats, asked):
        super().__init__(Options(), seats)
        self.asked = asked

    def start(self, first_seat, chance):
        offered = Secret(Offered("?"), {seat: Offered("ace") for seat in self.asked})
        return Step(Offer(self.asked), (offered,))

    def turn(self, state):
        return None

    def deciders(self, state):
        return state.asked

    def in_private(self, state):
        return not state.settled

    def choices(self, state, seat):
        return Choices((Claim(), Decline()))

    def apply(self, state, seat, move, chance):
        asked = tuple(other for other in state.asked if other != seat)
        return Step(Offer(asked, state.claims + (seat,) * (move == Claim())))

    def advance(self, state, chance):
        return Step(replace(state, settled=True), (Settled(state.claims),))

    def view(self, state, seat):
        return {"settled": state.settled}

    def scores(self, state):
        return (0,) * self.seats

    def outcome(self, state):
        return Outcome(state.claims, self.scores(state)) if state.settled else None

    def suppose(self, position, seat):
        raise NotImplementedError
