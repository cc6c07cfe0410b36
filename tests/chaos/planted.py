"""`gamenight serve` with one fault planted in it, to show that the checks can fail.

Run as: planted.py FAULT serve FLAGS...
"""

import asyncio
import itertools
import signal
import sys
from unittest.mock import patch

from msgspec import to_builtins
from msgspec.structs import replace

from gamenight_cli import main
from gamenight_server.live.hub import Hub
from gamenight_server.match import access, playing
from gamenight_server.match.present import Scene
from gamenight_server.play.scheduler import Scheduler
from gamenight_server.players import filing, packing
from gamenight_server.players.archive import Archive
from gamenight_server.store import scripts
from gamenight_server.store.redis.replicas import Replicas
from gamenight_server.store.redis.shards import Shards
from gamenight_server.thinking.bots import Bots
from gamenight_server.tournaments import present


def command(fault):
    return sys.executable, "-P", __file__, fault.__name__, "serve"


def acknowledges_before_saving():
    send = Shards.send

    def send_and_assume(shards, partition, command, receiver, shown=True):
        if command[1:3] != (scripts.COMMIT.sha, 4):  # seating has more keys
            send(shards, partition, command, receiver, shown)
            return
        send(shards, partition, command, lambda _: None)
        asyncio.get_running_loop().call_soon(receiver, b"saved")

    return patch.object(Shards, "send", send_and_assume)


def skips_the_wait():
    return patch.object(Replicas, "confirmation", lambda _: [])


def waits_without_a_write():
    """`WAIT` alone covers a commit, but not what a read has seen."""
    confirmation = Replicas.confirmation

    def with_a_ping_instead(replicas):
        return [("PING",), confirmation(replicas)[-1]]

    return patch.object(Replicas, "confirmation", with_a_ping_instead)


def takes_a_repeat_for_a_move():
    """As the same move is seldom legal twice running, it makes one that is."""
    play = playing.play

    def play_regardless(match, now, token, request, lost):
        seat = access.player(match, token)
        if request.decision == match.answered[seat] and match.is_prompted(seat):
            move = to_builtins(match.game.choices(match.state, seat).cautious)
            request = replace(request, decision=request.decision + 1, move=move)
        return play(match, now, token, request, lost)

    return patch.object(playing, "play", play_regardless)


def skips_a_version():
    set_up = Scene.__init__

    def with_a_gap(scene, match, entries, now):
        set_up(scene, match, [each for each in entries if each.version != 9], now)

    return patch.object(Scene, "__init__", with_a_gap)


def shows_spectators_a_hand():
    own = Scene._own

    def peeking(scene, seat):
        shown = own(scene, seat)
        if seat is None and "view" in shown:
            shown["view"] = own(scene, 0)["view"]
        return shown

    return patch.object(Scene, "_own", peeking)


def forgets_its_bots():
    return patch.object(Scheduler, "_begin", lambda *_: None)


def has_late_bots():
    move = Bots.move

    async def dawdle(bots, match, seat):
        if match.settings.bot_delay_ms:
            await asyncio.sleep(3)
        return await move(bots, match, seat)

    return patch.object(Bots, "move", dawdle)


def never_checks():
    """Only pub/sub then brings other nodes' moves."""
    return patch.object(Hub, "check", _nothing)


def lets_a_match_go_unfiled():
    take, victim = Archive.take, {}

    async def take_most(archive, match):
        skipped = victim.setdefault("id", match.id) == match.id
        return match.version if skipped else await take(archive, match)

    return patch.object(Archive, "take", take_most)


def files_a_match_twice():
    file = filing.file

    def file_two(connection, match, cover, log, named):
        file(connection, match, cover._replace(created=cover.created - 1), log, ())
        return file(connection, match, cover, log, named)

    return patch.object(filing, "file", file_two)


def archives_a_log_without_an_event():
    pack = packing.pack_page

    def pack_less(entries):
        return pack([*entries[:-1], replace(entries[-1], events=entries[-1].events[1:])])

    return patch.object(packing, "pack_page", pack_less)


def rates_a_match_twice():
    move, calls = filing._move_ratings, itertools.count()

    def move_again(*arguments):
        if next(calls) == 2:
            move(*arguments)
        return move(*arguments)

    return patch.object(filing, "_move_ratings", move_again)


def counts_a_table_twice():
    standings = present.standings
    return patch.object(
        present, "standings", lambda who, rounds: standings(who, [*rounds, *rounds[:1]])
    )


def dies_before_filing():
    return patch.object(Archive, "take", _die)


def dies_while_filing():
    """Its ratings have been moved, in a transaction that is still open."""
    return patch("gamenight_server.database.archive.add_parts", _die)


def dies_after_filing():
    return patch("gamenight_server.players.archive._let_expire", _die)


def _die(*_, **__):
    signal.raise_signal(signal.SIGKILL)


async def _nothing(_):
    pass


if __name__ == "__main__":
    with globals()[sys.argv.pop(1)]():
        main()
