"""A tournament, as it is stored. Players' names are filled in as it is read."""

import hmac

from msgspec import Struct

from gamenight_protocol.messages import Status
from gamenight_protocol.tournaments import Announcement, TournamentSetup
from gamenight_server.match.persons import Person
from gamenight_server.store import keys
from gamenight_server.tournaments.rounds import Round


class Entrant(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A player, one of the server's bots, or a guest."""

    id: str
    name: str
    player: Person | None = None
    bot: str | None = None
    key: bytes | None = None  # the hash of a guest's
    renewals: int = 0  # of that key
    withdrawn: bool = False
    gone: bool = False  # a player who is banned, or has left for good; never stored

    @property
    def is_present(self) -> bool:
        return not (self.withdrawn or self.gone)

    @property
    def claim(self) -> bytes | None:
        """What their seat is kept for. A guest's is the hash of no token."""
        if self.player:
            return self.player.digest
        return self.key and hmac.digest(self.key, b"claim", "sha256")[:16]


class Tournament(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    name: str
    game: str
    setup: TournamentSetup
    seed: str
    created: float
    organiser: Person
    address: str  # the organiser's, whose share of the store its tables use
    entrants: tuple[Entrant, ...] = ()
    entered: int = 0  # how many ever have, so that no id is given twice
    paused: bool = False
    ended: bool = False  # early, by the organiser
    announcements: tuple[Announcement, ...] = ()
    rounds: tuple[Round, ...] = ()
    revision: int = 0

    @property
    def status(self) -> Status:
        if self.ended or (len(self.rounds) == self.setup.rounds and not self.has_open_round):
            return "finished"
        return "playing" if self.rounds else "waiting"

    @property
    def has_open_round(self) -> bool:
        return self.is_open(len(self.rounds))

    def is_open(self, number: int) -> bool:
        """Whether a round, counted from 1, still waits for a result."""
        tables = self.rounds[number - 1].tables if 0 < number <= len(self.rounds) else ()
        return not self.ended and any(table.result is None for table in tables)

    def match_id(self, number: int, table: int) -> str:
        """Every node derives the same, so seating a table twice makes one match."""
        entrants = ",".join(self.rounds[number - 1].tables[table - 1].entrants)
        return keys.make_id(self._derive(f"match {number} {table} {entrants}"))

    def seed_for(self, number: int, table: int) -> str:
        return self._derive(f"seed {number} {0 if self.setup.duplicate else table}").hex()

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self.seed.encode(), purpose.encode(), "sha256")
