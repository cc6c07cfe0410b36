"""Examples of the messages about tournaments, from a small one under the real commands."""

from collections.abc import Iterator

from msgspec import Struct

from gamenight_games.contract import AnyGame
from gamenight_protocol import tournaments as wire
from gamenight_protocol.messages import Fixture, SeatInfo
from gamenight_server.match.persons import Person
from gamenight_server.play.credentials import Credentials
from gamenight_server.reference.player_examples import PLAYER
from gamenight_server.store import keys
from gamenight_server.tournaments import entering, present, running
from gamenight_server.tournaments.pairing import pair


def tournament_examples(game: AnyGame, now: float) -> Iterator[Struct]:
    secrets, ada = Credentials("Ada's key", "tournament", None), Person(PLAYER, "Ada", bot=False)
    request = wire.NewTournament("Club night", game.id, rounds=3, table_size=game.max_seats)
    guests, settlement = wire.Enter(("Grace", "", "Edsger")), wire.Settle(1, 1, (12, 9))
    made = keys.make_long_id(secrets.derive("id"))
    it = running.opened(request, ada, "", now, id=made, seed=secrets.token)
    it = entering.enter_guests(it, guests.names or (), bytes)
    paired = pair(running.format_of(it), running.to_be_paired(it), (), it.seed)
    it = running.settle(running.with_round(it, it, paired), settlement)
    it = running.announce(it, wire.Announcement(now, "Round 2 starts at eight."))
    yield from (request, guests, settlement, wire.StartTables(1), Fixture(it.id, 1, 1))
    yield present.whole(it)
    seats = [SeatInfo("player", "Grace"), SeatInfo("reserved", "Edsger")]
    yield wire.Attendance(now, [wire.OpenTable(it.match_id(1, 1), "waiting", seats, now + 900)])
    yield wire.Tournaments([present.listing(it)], None)
    admitted = wire.Admitted("e1", "Grace", wire.GUEST_PREFIX + secrets.token)
    yield wire.Admissions([admitted], (entering.skipped(1, ""),))
