"""Clients that take all that the limits allow, each from a loopback address of its own."""

import asyncio
import itertools
import json
import math
from collections import Counter
from contextlib import suppress

REST_SECONDS = 60  # between one abuser's bouts
WAIT = 30  # seconds for an answer
OPENING = {"scores": [0, 0], "farkles": [0, 0], "turn_points": 0, "dice_left": 6, "rolled": []}

_rules = itertools.cycle(
    {"farkle_penalty": penalty, "straight": straight}
    for straight in range(1000, 3000, 100)
    for penalty in range(0, 2000, 100)
)


class Abuser:
    """Speaks bare HTTP, as hundreds of requests at once would keep a full client busy."""

    def __init__(self, port, address, scale):
        self.answers = Counter()  # by status
        self._port, self._address, self._scale = port, address, scale

    def many(self, count):
        return range(math.ceil(count * self._scale))

    async def ask(self, method, path, token=None, **body):
        """The status and the body. No answer at all counts as 503."""
        content = json.dumps(body) if method == "POST" else ""
        head = [f"{method} /v1{path} HTTP/1.0", f"Content-Length: {len(content)}"]
        head += [f"Authorization: Bearer {token}"] if token else []
        with suppress(OSError):
            status, answer = await self._exchange("\r\n".join([*head, "", content]).encode())
            self.answers[status] += 1
            return status, answer
        return 503, b""

    async def insist(self, method, path, token=None, again=(503,), **body):
        """The answer, once its status is none of `again`."""
        while True:
            status, answer = await self.ask(method, path, token, **body)
            with suppress(ValueError):  # cut short by a fault
                if status not in again:
                    return None if status == 204 else json.loads(answer)
            await asyncio.sleep(0.5)

    async def create(self, game, seats, **fields):
        name = {"name": "Pest"} if "open" in seats else {}
        body = {"game": game, "seats": seats, "bot_delay_ms": 0, **name, **fields}
        return await self.insist("POST", "/matches", again=(429, 503), **body)

    async def post(self, ticket, route, **body):
        await self.insist("POST", f"/matches/{ticket['match']}{route}", ticket["token"], **body)

    async def _exchange(self, request):
        async with asyncio.timeout(WAIT):
            source = self._address, 0
            reader, writer = await asyncio.open_connection(
                "127.0.0.1", self._port, local_addr=source
            )
            try:
                writer.write(request)
                head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
            finally:
                writer.close()
        if not head:
            raise ConnectionResetError
        return int(head.split()[1]), answer


async def chats(abuser):
    """In matches that are over, too."""
    for number in abuser.many(20):
        ticket = await abuser.create("heckmeck", ["open", "open"])
        if number % 2:
            await abuser.post(ticket, "/abort")
        for _ in range(35):
            await abuser.post(ticket, "/chat", text="\N{GAME DIE}" * 500)


async def makes_bots_learn_house_rules(abuser):
    seats = ["bot:expert"] * 2
    await asyncio.gather(
        *(abuser.create("farkle", seats, options=next(_rules)) for _ in abuser.many(12))
    )


async def asks_for_advice_on_house_rules(abuser):
    path = "/games/farkle/advice"
    await asyncio.gather(
        *(abuser.ask("POST", path, view=OPENING, options=next(_rules)) for _ in abuser.many(32))
    )


async def reads_all_at_once(abuser):
    """Lobby pages, and the history and record of a whole match."""
    match = f"/matches/{(await abuser.create('heckmeck', ['bot:easy'] * 2))['match']}"
    await abuser.insist("GET", f"{match}/record", again=(409, 429, 503))
    paths = itertools.cycle(["/matches?limit=100", f"{match}?after=0", f"{match}/record"])
    await asyncio.gather(*(abuser.ask("GET", next(paths)) for _ in abuser.many(600)))


async def joins_and_leaves(abuser):
    host = await abuser.create("heckmeck", ["open"] * 7, public=True)
    for _ in abuser.many(300):
        ticket = await abuser.insist("POST", f"/matches/{host['match']}/join", name="Pest")
        if "token" in ticket:
            await abuser.post(ticket, "/leave")


async def keeps_idle_seats(abuser):
    """On the shortest clock. The matches are short, so that those of two bouts don't add up."""
    for _ in abuser.many(200):
        await abuser.create(
            "farkle", ["open", "bot:easy"], turn_seconds=1, options={"target": 1000}
        )


ABUSES = (
    chats,
    makes_bots_learn_house_rules,
    asks_for_advice_on_house_rules,
    reads_all_at_once,
    joins_and_leaves,
    keeps_idle_seats,
)


class Mob:
    """All of them at once. `scale` is a share of the full size of each bout."""

    def __init__(self, port, scale, rest=REST_SECONDS):
        self._rest = rest
        self.bouts = Counter({abuse.__name__: 0 for abuse in ABUSES if scale})
        self._abusers = {
            abuse: Abuser(port, f"127.0.3.{number}", scale)
            for number, abuse in enumerate(ABUSES, 1)
            if scale
        }

    @property
    def answers(self):
        return sum((abuser.answers for abuser in self._abusers.values()), Counter())

    async def run(self):
        """Until it is cancelled."""
        await asyncio.gather(*map(self._keep_at, self._abusers))

    async def _keep_at(self, abuse):
        while True:
            await abuse(self._abusers[abuse])
            self.bouts[abuse.__name__] += 1
            await asyncio.sleep(self._rest)
