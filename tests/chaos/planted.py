"""`gamenight serve` with one fault planted in it, to show that the checks can fail.

Run as: planted.py FAULT serve FLAGS...
"""

import asyncio
import sys
from unittest.mock import patch

from msgspec import to_builtins
from msgspec.structs import replace

from gamenight_cli import main
from gamenight_server.live.hub import Hub
from gamenight_server.match import access, playing
from gamenight_server.match.present import Scene
from gamenight_server.play.scheduler import Scheduler
from gamenight_server.store import scripts
from gamenight_server.store.redis.replicas import Replicas
from gamenight_server.store.redis.shards import Shards
from gamenight_server.thinking.bots import Bots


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


async def _nothing(_):
    pass


if __name__ == "__main__":
    with globals()[sys.argv.pop(1)]():
        main()
