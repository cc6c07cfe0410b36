"""Players, and rated matches that are given up at once.

They are many, and share few players, so that faults often strike while one is being archived.
"""

import asyncio

from tests.chaos.clients import bearing, http_client, insist, post_once

PLAYERS = 6
REST_SECONDS = 1


async def sign_up(url):
    async with http_client(url) as http:
        names = (f"Regular {letter}" for letter in "ABCDEFGH"[:PLAYERS])
        return [await post_once(http, "/v1/players", {"name": name}) for name in names]


async def duel(url, players, random):
    """Gives the match's id."""
    await asyncio.sleep(random.uniform(0, REST_SECONDS))
    host, guest = (each["key"] for each in random.sample(players, 2))
    rival = random.choice(["open", "open", "bot:easy"])
    setup = {"game": "farkle", "seats": ["open", rival], "rated": True}
    async with http_client(url) as http:
        match = (await post_once(http, "/v1/matches", setup, host))["match"]
        path = f"/v1/matches/{match}"
        if rival == "open":
            assert "token" in await post_once(http, f"{path}/join", {}, guest)
        await insist(http, "POST", f"{path}/resign", headers=bearing(host))
        assert (await insist(http, "GET", path))["result"]
    return match
