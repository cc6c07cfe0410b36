"""What `gamenight mjai` does on a server: sit down, play, and fetch the log."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

from gamenight_cli.mjai.bridge import Bridge
from gamenight_cli.mjai.log import log_of
from gamenight_games.mahjong import Mahjong
from gamenight_protocol import ApiError, Client, Match, State
from gamenight_protocol.errors import InvalidRequest

LEAVING_SECONDS = 5


async def watch(client: Client, match: str) -> Match:
    """A spectator's way in, once it is known to be mahjong."""
    watched = client.match(match)
    if (game := (await watched.state()).game) != Mahjong.id:
        raise InvalidRequest(f"mjai is for mahjong, and match {match} is {game}")
    return watched


async def play(match: Match, bridge: Bridge, say: Callable[[str], None]) -> State:
    """If it is interrupted, the seat is given up, so that the table needn't wait for it."""
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # as on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    say(f"Match {match.id}, seat {match.seat}")
    try:
        return await bridge.play(match)
    except asyncio.CancelledError:
        with suppress(ApiError, TimeoutError):
            await asyncio.wait_for(match.leave(), LEAVING_SECONDS)
            say("Left the match.")
        raise


async def fetch_log(match: Match) -> str:
    return log_of(await match.record())
