"""Sets a match up, seats its clients, and lets them play it out."""

import asyncio
import uuid
from random import Random

from gamenight_games import GAMES
from tests.chaos.clients import RestClient, SocketClient, http_client, insist
from tests.chaos.history import History, Witness

MOST_SEATS = 4
CLIENTS = {"rest": RestClient, "socket": SocketClient}
SHORT = {"farkle": {"target": 3000}, "mahjong": {"length": "hand"}}


def draw_setup(number, random):
    """The games take turns. Every other round of them has a bot, and every third a clock.

    Short matches put more starts and ends in the faults' way, so only some go the full length.
    """
    round_, index = divmod(number, len(GAMES))
    game = list(GAMES.values())[index]
    size = random.randint(max(2, game.min_seats), min(MOST_SEATS, game.max_seats))
    seats = ["open"] * size
    if round_ % 2:
        level = "expert" if round_ % 16 == 7 else random.choice(["easy", "normal"])
        seats[random.randrange(size)] = f"bot:{level}"
    return {
        "game": game.id,
        "seats": seats,
        "options": {} if round_ % 11 == 10 else SHORT.get(game.id, {}),
        "turn_seconds": 2 if round_ % 3 == 2 else 0,
        "away_after": 0,
        "bot_delay_ms": 0,
        "hints": True,
        "public": random.random() < 0.5,
    }


async def play_match(url, seed, number, patience, on_ack):
    """Gives up once nobody has seen a new version for `patience` seconds."""
    random = Random(f"{seed}/match {number}")
    setup = draw_setup(number, random)
    async with http_client(url) as http, asyncio.timeout(2 * patience + 60):
        match = (await _post_once(http, "/v1/matches", setup))["match"]
        tickets = [
            await _post_once(http, f"/v1/matches/{match}/join", {"name": f"Player {seat}"})
            for seat, kind in enumerate(setup["seats"])
            if kind == "open"
        ]
    if refusals := [(0, "saw", ticket) for ticket in tickets if "token" not in ticket]:
        return History(match, setup, [Witness(None, None, "rest", refusals)])
    spectator = {"seat": None, "token": None}
    witnesses = [
        Witness(ticket["seat"], ticket["token"], "socket" if (number + place) % 5 else "rest")
        for place, ticket in enumerate([*tickets, spectator])
    ]
    loop = asyncio.get_running_loop()
    try:
        async with asyncio.timeout(patience) as stall, asyncio.TaskGroup() as group:

            def on_progress():
                if not stall.expired():
                    stall.reschedule(loop.time() + patience)

            for witness in witnesses:
                luck = Random(random.random())
                kind = CLIENTS[witness.transport]
                group.create_task(kind(url, match, witness, luck, on_progress, on_ack).play())
    except TimeoutError:
        pass  # the checker says what is missing
    return History(match, setup, witnesses)


async def ask_the_server(url, history):
    """Add the server's own account of a match."""
    path, events, more = f"/v1/matches/{history.match}", [], True
    async with http_client(url) as http:
        while more:
            after = events[-1]["version"] if events else 0
            state = await insist(http, "GET", path, params={"after": after})
            events += state.get("events", ())
            more = state.get("more")
        record = await insist(http, "GET", f"{path}/record")
    history.events, history.record = events, record if "moves" in record else None


async def _post_once(http, path, body):
    key = {"Idempotency-Key": str(uuid.uuid4())}
    return await insist(http, "POST", path, json=body, headers=key)
