"""Sets a match up, seats its clients, and lets them play it out."""

import asyncio
from random import Random

from gamenight_games import GAMES
from tests.chaos.clients import RestClient, SocketClient, bearing, http_client, insist, post_once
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


def _as_rated(setup, number):
    """Every third match but for mahjong's, of which only the long ones have the default rules."""
    if setup["options"] if setup["game"] == "mahjong" else number % 3:
        return setup
    # Its clock is long, since a player who let a few run out would forfeit.
    return setup | {
        "rated": True,
        "options": {},
        "hints": False,
        "turn_seconds": 600,
        "away_after": 3,
    }


async def play_match(url, seed, number, players, patience, on_ack):
    """`players` take the rated matches' seats, and half of the others."""
    random = Random(f"{seed}/match {number}")
    setup, keys = draw_setup(number, random), [None] * MOST_SEATS
    if players:
        setup, keys = _as_rated(setup, number), [each["key"] for each in players]
        keys = random.sample(keys if "rated" in setup else keys + [None] * len(keys), MOST_SEATS)
    async with http_client(url) as http, asyncio.timeout(2 * patience + 60):
        hosting = {"sit": False} if keys[0] else {}
        match = (await post_once(http, "/v1/matches", setup | hosting, keys[0]))["match"]
        tickets = []
        for seat, key in enumerate(keys[: setup["seats"].count("open")]):
            guest = {} if key else {"name": f"Player {seat}"}
            ticket = await post_once(http, f"/v1/matches/{match}/join", guest, key)
            tickets.append(
                ticket | {"token": key} if key and seat % 2 and "token" in ticket else ticket
            )
    return await play_out(url, match, setup, tickets, number, random, patience, on_ack)


async def play_out(url, match, setup, tickets, number, random, patience, on_ack, watched=True):
    """Gives up once nobody has seen a new version for `patience` seconds."""
    if refusals := [(0, "saw", ticket) for ticket in tickets if "token" not in ticket]:
        return History(match, setup, [Witness(None, None, "rest", refusals)])
    spectator = {"seat": None, "token": None}
    witnesses = [
        Witness(ticket["seat"], ticket["token"], "socket" if (number + place) % 5 else "rest")
        for place, ticket in enumerate(tickets + [spectator] * watched)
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
    async with http_client(url) as http:
        _, history.events, history.record = await account_of(http, history.match)


async def account_of(http, match, token=None):
    """Its setup, its events as that token is shown them, and its record."""
    path, setup, events, more = f"/v1/matches/{match}", {}, [], True
    while more:
        query = {"after": events[-1]["version"] if events else 0}
        state = await insist(http, "GET", path, params=query, headers=bearing(token))
        setup = setup or state.get("setup", {})
        events += state.get("events", ())
        more = state.get("more") and state["events"]
    record = await insist(http, "GET", f"{path}/record")
    return setup, events, record if "moves" in record else None
