"""A look at the server before the users start, so that a mistake in the command is told as one."""

from contextlib import suppress
from urllib.parse import urlsplit

import gevent

from gamenight_loadtest.crowd.deciding import decide
from gamenight_loadtest.crowd.failures import Failure, Refused
from gamenight_loadtest.crowd.history import Message
from gamenight_loadtest.crowd.seats import Seats
from gamenight_loadtest.crowd.visit import Setting, Visit
from gamenight_loadtest.running.briefing import KEY_VARIABLE

PROBE_LINES = 40  # more chat than a seat may send in a minute
WARM_UP_MOVES, WARM_UP_SECONDS = 12, 15
WARM_UP_TABLES = 2  # for each game, on connections that may reach different workers


def read_host(text: str | None) -> str:
    host = (text or "").strip()
    try:
        parts = urlsplit(host)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        shown = host.rpartition("@")[2]
        raise ValueError(f"--host takes a URL such as http://127.0.0.1:8000, not {shown!r}")
    return host


def games_on(visit: Visit) -> list[Message]:
    """Those to be played. Raises a `ValueError` if the key or an option doesn't suit the server."""
    try:
        games: list[Message] = visit.ask("list games", "/games")["games"]
    except Refused as refusal:
        if refusal.code == "bad_token":
            raise ValueError(
                f"{KEY_VARIABLE} is not this server's key: give both the same, or unset it here"
            ) from None
        raise
    options, known = visit.options, [game["id"] for game in games]
    for flag, named in (("--games", options.games), ("--house-rules", options.house_rules)):
        if unknown := set(named) - set(known):
            raise ValueError(f"{flag} names {min(unknown)}, but the server has {', '.join(known)}")
    levels = dict.fromkeys(level for game in games for level in game["bots"])
    if options.bot not in (*levels, "normal"):
        raise ValueError(f"--bot takes one of {', '.join(levels)}, not {options.bot!r}")
    return [game for game in games if game["id"] in (options.games or known)]


def has_players(visit: Visit) -> bool:
    try:
        visit.ask("list players", "/players", limit=1)
    except Refused as refusal:
        if refusal.code != "not_configured":
            raise
        return False
    return True


def warm_up(setting: Setting, games: list[Message]) -> None:
    """A new server takes seconds to start its bots' processes, which says nothing about load."""
    gevent.joinall(
        [gevent.spawn(_play_a_little, Visit(setting), g) for g in games * WARM_UP_TABLES]
    )


def _play_a_little(visit: Visit, game: Message) -> None:
    seats, visit.game = Seats(visit), game["id"]
    table = visit.options.table(game, ["open"] + ["bot"] * (game["min_seats"] - 1))
    with gevent.Timeout(WARM_UP_SECONDS, False), suppress(Failure):
        ticket = seats.take("warm-up", "/matches", table | {"name": "Ada", "bot_delay_ms": 0})
        path, token = f"/matches/{ticket['match']}", ticket["token"]
        for _ in range(WARM_UP_MOVES):
            state = visit.ask("warm-up", path, token=token, patient=True, until="prompt")
            if not state["prompt"]:
                break
            move = decide(visit, state, state["setup"], token)
            body = {"decision": state["prompt"]["decision"], "move": move}
            visit.ask("warm-up", f"{path}/moves", body, token=token)
    visit.hang_up()
    seats.give_up()
    visit.hang_up()


def has_rate_limits(visit: Visit, game: Message) -> bool:
    """Try the one limit that binds only a seat, and so takes nothing from the users."""
    try:
        table = {"game": game["id"], "seats": ["open"] * game["max_seats"], "name": "Ada"}
        ticket = visit.ask("probe", "/matches", table)
        path, token = f"/matches/{ticket['match']}", ticket["token"]
        try:
            for _ in range(PROBE_LINES):
                visit.ask("probe", f"{path}/chat", {"text": "Hello?"}, token=token)
        finally:
            visit.ask("probe", f"{path}/abort", {}, token=token)
    except Failure as failure:  # the users will meet any other trouble, and report it
        return isinstance(failure, Refused) and failure.code == "rate_limited"
    return False
