"""A match and its log, as they are stored."""

from typing import Any

from msgspec import Struct

from gamenight_games.contract import AnyGame
from gamenight_protocol.messages import BreakInfo, Earlier, Fixture, Result, SeatKind, Status
from gamenight_server.match.persons import player_of

Digest = bytes  # the hash of a token or a key, which are never stored; or a `Person`'s digest


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field from a newer release is refused, since this node's next write would drop it."""


class Answer(Stored, frozen=True, array_like=True, omit_defaults=False):
    """A player's last move, kept so that a repeat can be acknowledged."""

    decision: int
    move: bytes
    version: int  # at which it was made


class Seat(Stored, frozen=True):
    kind: SeatKind
    name: str | None = None
    bot: str | None = None
    token: Digest | None = None
    key: Digest | None = None  # opens the seat while it is reserved, and shows that it was
    invite: Digest | None = None  # opens it once, whoever has it
    kept_for: Digest | None = None  # who had it before a rematch, or is challenged
    since: int = 0  # the version from which the token's holder has had it
    earlier: tuple[Earlier, ...] = ()

    @property
    def is_empty(self) -> bool:
        return self.kind in ("open", "reserved")

    @property
    def has_resigned(self) -> bool:
        """Its bot plays on for somebody who still has their token."""
        return self.kind == "bot" and self.token is not None

    @property
    def is_vacated(self) -> bool:
        """Its bot stands in for a player who has gone."""
        return self.kind == "bot" and bool(self.earlier)

    @property
    def is_persons(self) -> bool:
        return self.kind in ("player", "away")

    @property
    def holder(self) -> Digest | None:
        """Whoever sits here, or is expected to."""
        if self.is_persons:
            return self.token
        return self.kept_for if self.kind == "reserved" else None

    @property
    def player(self) -> str | None:
        return player_of(self.holder)


class TableSettings(Stored, frozen=True):
    turn_seconds: int
    away_after: int
    bot_delay_ms: int
    hints: bool
    public: bool = False
    seeded: bool = False
    quick: bool = False
    title: str | None = None
    call_seconds: int | None = None  # None is `turn_seconds`
    break_seconds: int = 0
    follows: str | None = None  # the match that this is a rematch of
    test: bool = False  # a load test's, whose players are no people
    rated: bool = False
    inviter: str | None = None  # the name of whoever has invited players to it
    inviting_player: str | None = None
    fixture: Fixture | None = None
    organiser: Digest | None = None  # a fixture's, which has no host


class Played(Stored, frozen=True, array_like=True, omit_defaults=False):
    seat: int
    decision: int
    move: Any
    by_player: bool


class Match(Stored, frozen=True):
    id: str
    game: AnyGame
    settings: TableSettings
    seed: str
    created: float
    seats: tuple[Seat, ...]
    creator: str = ""  # an address, whose share of the bots and the store the match uses
    host: Digest | None = None
    fill_at: float | None = None
    status: Status = "waiting"
    first_seat: int | None = None
    result: Result | None = None
    rematch: str | None = None
    asides: int = 0  # versions in which the game didn't move on
    chats: int = 0
    joins: int = 0
    played_in: bool = False  # whether a person has made a move
    pauses: int = 0
    paused: bool = False
    on_break: BreakInfo | None = None
    sealed: bool = False  # while other tables play with its seed
    archived: int | None = None  # the last version in the archive; None if none is owed to it

    # The fields above are its table, which a move seldom changes. The rest are its head.
    version: int = 0
    mark: str = ""
    state: Any = None  # the game's, from the start of play
    drawn: int = 0  # how far the seed's stream has been read
    deciders: tuple[int, ...] = ()
    asked_at: float = 0  # when their time began
    clock_restarted: bool = False
    unlogged: tuple[Played, ...] = ()  # private moves, which the next version's entry takes
    answered: tuple[int, ...] = ()  # each seat's last closed decision
    timeouts: tuple[int, ...] = ()  # each seat's, in a row
    last: tuple[Answer | None, ...] = ()  # each seat's player's
    settled_for: float = 0  # seconds for which the last step, if nobody's move, was held back
    expires: float = 0

    @property
    def has_people(self) -> bool:
        return any(seat.is_persons for seat in self.seats)

    @property
    def is_deserted(self) -> bool:
        """Whether it is waiting, and everybody has left."""
        is_hostless = self.host is None and not self.settings.fixture
        return self.status == "waiting" and is_hostless and not self.has_people

    @property
    def is_listed(self) -> bool:
        return self.settings.public and not self.is_deserted

    @property
    def is_worth_archiving(self) -> bool:
        started_rated = self.settings.rated and self.state is not None
        counts = self.played_in or started_rated or self.settings.fixture is not None
        return self.status == "finished" and counts

    @property
    def awaits_archive(self) -> bool:
        return self.archived is not None and self.archived < self.version

    @property
    def is_attended(self) -> bool:
        """Whether somebody is playing, and not just sitting while their clock runs out."""
        return any(
            seat.kind == "player" and not timeouts
            for seat, timeouts in zip(self.seats, self.timeouts, strict=True)
        )

    @property
    def rests(self) -> bool:
        """Whether every player is away. A tournament's table goes on, as others wait for it."""
        for seat in self.seats:
            if seat.kind == "player":
                return False
        return any(seat.kind == "away" for seat in self.seats) and not self.settings.fixture

    @property
    def in_private(self) -> bool:
        return self.status == "playing" and self.game.in_private(self.state)

    def is_prompted(self, seat: int | None) -> bool:
        return seat in self.deciders and self.seats[seat].kind == "player"


class Entry(Stored, frozen=True, array_like=True, omit_defaults=False):
    """One version in a match's log. Events and moves are plain values, as on the wire."""

    version: int
    time: float
    mark: str
    events: list[dict[str, Any]]  # as spectators see them
    secrets: dict[int, list[dict[str, Any]]]  # all of them again, for each seat that sees more
    moves: tuple[Played, ...]
    stepped: bool  # whether the game itself started or moved on


class Change(Struct, frozen=True):
    """What a command comes to. With the very same match, there is nothing to save."""

    match: Match
    entries: tuple[Entry, ...] = ()
