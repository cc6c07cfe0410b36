"""One run of the command: sign in, play until told to stop, and say what happens."""

import asyncio
import hashlib
import logging
import re
import signal
from contextlib import aclosing, suppress
from pathlib import Path

import platformdirs

from gamenight_protocol import BotRunner, State
from gamenight_protocol.errors import (
    ApiError,
    BadToken,
    NameTaken,
    NotConfigured,
    Unreachable,
)
from gamenight_protocol.tournaments import Tournament

log = logging.getLogger("gamenight_protocol")


def usual_key_file(url: str, name: str) -> Path:
    """Outside the working folder, from where it would soon be committed."""
    folded = "".join(name.casefold().split())
    unique = hashlib.sha256(f"{url} {folded}".encode(errors="replace")).hexdigest()[:8]
    readable = re.sub(r"\W+", "-", f"{folded[:32]} {url.partition('://')[2][:64]}")
    return platformdirs.user_config_path("gamenight") / "bots" / f"{readable}-{unique}.json"


def id_in(text: str) -> str:
    """A tournament's id, by itself or in a link."""
    found = re.findall(r"\b[0-9a-f]{2}[a-z2-7]{16}\b", text.lower())
    return found[-1] if found else text


def explain(error: ApiError, key_file: Path) -> str:
    """The refusal, and what to do about it."""
    advice = {
        NameTaken: "choose another --name or, if that bot is yours, give its --key-file",
        NotConfigured: "a bot can't be a player there until it is started with --database-url",
        BadToken: f"the key is in {key_file}. To get a new one with the recovery code there, add "
        "--recover; if the server no longer has this player, delete that file",
        Unreachable: "check --url, or start a server with `gamenight serve`",
    }.get(type(error))
    if error.field == "recovery":
        advice = f"if the server no longer has this player, delete {key_file}"
    return f"{error}; {advice}" if advice else str(error)


async def play(runner: BotRunner, greeting: str) -> None:
    """Ctrl-C lets the matches in hand end. A second one, or SIGTERM, leaves them for a restart."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task

    def wind_down() -> None:
        log.info("Finishing the matches in hand. Press Ctrl-C again to stop now.")
        loop.add_signal_handler(signal.SIGINT, task.cancel)
        runner.finish()

    with suppress(NotImplementedError):  # as on Windows
        loop.add_signal_handler(signal.SIGINT, wind_down)
        loop.add_signal_handler(signal.SIGTERM, task.cancel)
    log.info(greeting)
    async with aclosing(aiter(runner)) as finished:
        async for state in finished:
            print(outcome(state), flush=True)


def standing(tournament: Tournament) -> str:
    for own in tournament.standings:
        if own.entrant == tournament.you:
            return (
                f"{tournament.name!r} is {tournament.status}: place {own.place} of "
                f"{len(tournament.standings)}, with {own.points:g} points from {own.played} tables"
            )
    return f"{tournament.name!r} is {tournament.status}, without this bot"


def outcome(state: State) -> str:
    """Names are quoted and escaped, so that none can steer the terminal or forge a line."""
    assert state.result
    result, seat = state.result, state.seat
    if state.view is None or seat is None:
        return f"{state.match} {state.game}: called off"
    if seat in (result.forfeits or ()):
        how = "forfeited"
    else:
        how = "won" if seat in result.winners else "lost" if result.winners else "ended"
    others = zip(state.seats, result.scores, strict=True)
    against = ", ".join(
        f"{who.name!r} {score}" for n, (who, score) in enumerate(others) if n != seat
    )
    return f"{state.match} {state.game}: {how} with {result.scores[seat]} against {against}"
