"""`gamenight serve` with one fault planted in it, to show that the checks can fail.

Run as: planted.py FAULT serve FLAGS...
"""

import asyncio
import sys
from contextlib import suppress
from unittest.mock import patch

from msgspec import to_builtins
from msgspec.structs import replace

from gamenight_cli import main
from gamenight_protocol.errors import ApiError
from gamenight_server.live.hub import Hub
from gamenight_server.match import access, playing
from gamenight_server.match.present import Scene
from gamenight_server.play.scheduler import Scheduler
from gamenight_server.store import scripts
from gamenight_server.store.redis.shards import Shards


def command(fault):
    return sys.executable, "-P", __file__, fault.__name__, "serve"


def acknowledges_before_saving():
    run, unsaved = Shards.run, set()

    async def save(*call):
        with suppress(ApiError):
            await run(*call)

    async def run_later(shards, partition, script, keys, *arguments):
        if script is not scripts.COMMIT or len(keys) > 4:  # seating has more keys
            return await run(shards, partition, script, keys, *arguments)
        unsaved.add(asyncio.create_task(save(shards, partition, script, keys, *arguments)))
        return b"saved"

    return patch.object(Shards, "run", run_later)


def takes_a_repeat_for_a_move():
    """As the same move is seldom legal twice running, it makes one that is."""
    play = playing.play

    def play_regardless(match, now, token, request, lost):
        seat = access.player(match, token)
        if request.decision == match.seats[seat].answered and match.is_prompted(seat):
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
    state = Scene.state

    def peeking(scene, seat, *flags, **named):
        shown = state(scene, seat, *flags, **named)
        return shown if seat is not None else replace(shown, view=state(scene, 0).view)

    return patch.object(Scene, "state", peeking)


def forgets_its_bots():
    return patch.object(Scheduler, "_begin", lambda *_: None)


def never_checks():
    """Only pub/sub then brings other nodes' moves."""
    return patch.object(Hub, "check", _nothing)


async def _nothing(_):
    pass


if __name__ == "__main__":
    with globals()[sys.argv.pop(1)]():
        main()
