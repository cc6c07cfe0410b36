"""How well the times of mahjong's events tell that a discard could be called, and what it costs
to hide that. The last release and this checkout play the same deals at once, in real time.

    python -m loadtest.tells [HANDS]
"""

import asyncio
import math
import random
import sys
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median, quantiles
from typing import Any, NamedTuple

import httpx2
from msgspec import convert

from gamenight_games.mahjong import Mahjong, MahjongOptions
from gamenight_games.mahjong.moves import MahjongMove
from gamenight_games.playthrough import Playthrough
from loadtest.release import released_command
from loadtest.servers import clean_up_on_sigterm, gamenight

PEOPLE = (1, 2, 4)  # at a table; bots have the other seats
# A model of people: the normal bot's moves, after log-normal times with these medians in seconds.
TURN, CALL, SPREAD = 2.0, 1.5, 0.5
BINS = 16  # of equally many discards, by the time that they took to settle
SHORT_PAUSE = (0.7, 2.7)
STAGGER = 24  # seconds between two hands of a kind, so that the servers are mostly idle

Json = dict[str, Any]


class Discard(NamedTuple):
    settled_in: float
    callable: bool


class Hand(NamedTuple):
    discards: list[Discard]
    seconds_a_discard: float


async def call(http: httpx2.AsyncClient, path: str, body: Json | None = None) -> Any:
    return (
        (await (http.post(path, json=body) if body else http.get(path))).raise_for_status().json()
    )


async def person(http: httpx2.AsyncClient, ticket: Json, seed: str) -> None:
    path, seat = f"/matches/{ticket['match']}", ticket["seat"]
    headers = {"Authorization": f"Bearer {ticket['token']}"}
    while True:
        answer = await http.get(path, params={"until": "prompt"}, headers=headers)
        state = answer.raise_for_status().json()
        if state["result"]:
            return
        if not (prompt := state["prompt"]):
            continue
        usual = CALL if state["view"]["offer"] else TURN
        dice = random.Random(f"{seed} {seat} {prompt['decision']}")
        advice, _ = await asyncio.gather(
            call(
                http,
                "/games/mahjong/advice",
                {"view": state["view"], "seat": seat, "bot": "normal"},
            ),
            asyncio.sleep(dice.lognormvariate(math.log(usual), SPREAD)),
        )
        move = {"decision": prompt["decision"], "move": advice["moves"][0]["move"]}
        answer = await http.post(f"{path}/moves", json=move, headers=headers)
        if answer.status_code != httpx2.codes.CONFLICT:  # a stronger call came first
            answer.raise_for_status()


def callers(record: Json) -> Iterator[tuple[int, ...]]:
    """The truth about each discard, which no spectator has until the match is over."""
    table = Playthrough(Mahjong(MahjongOptions(length="hand")), record["seed"])
    for made in record["moves"]:
        table.play(made["seat"], convert(made["move"], MahjongMove))
        if made["move"]["type"] == "dahai":
            yield table.deciders if table.state.offer else ()


async def play_hand(url: str, people: int, number: int) -> Hand:
    seed = f"tells {people} {number}"
    await asyncio.sleep(STAGGER * (number + random.Random(seed).random()))
    async with httpx2.AsyncClient(base_url=f"{url}/v1", timeout=120, trust_env=False) as http:
        seats = ["open"] * people + ["bot:normal"] * (4 - people)
        setup = {"game": "mahjong", "seats": seats, "seed": seed, "options": {"length": "hand"}}
        tickets = [await call(http, "/matches", setup | {"name": "Host"})]
        path = f"/matches/{tickets[0]['match']}"
        tickets += [await call(http, f"{path}/join", {"name": "Guest"}) for _ in range(1, people)]
        await asyncio.gather(*(person(http, ticket, seed) for ticket in tickets))
        record = await call(http, f"{path}/record")
        events: list[Json] = []
        more = True
        while more:
            page = await call(http, f"{path}?after={events[-1]['version'] if events else 0}")
            events, more = events + page["events"], page.get("more", False)
    discarded = {event["version"] for event in events if event["type"] == "dahai"}
    times = {event["version"]: event["time"] for event in events}
    waits = [times[after] - times[at] for at, after in pairwise(times) if at in discarded]
    # A person among bots knows their own hand, and asks about the other discards.
    discards = [
        Discard(wait, bool(seats))
        for wait, seats in zip(waits, callers(record), strict=True)
        if people > 1 or 0 not in seats
    ]
    dealt = next(event["time"] for event in events if event["type"] == "start_kyoku")
    return Hand(discards, (events[-1]["time"] - dealt) / len(waits))


def right_guesses(learnt: Sequence[Discard], asked: Sequence[Discard]) -> int:
    """Guess what was true of most of the discards that took about as long."""
    edges = quantiles([each.settled_in for each in learnt], n=BINS)
    seen = Counter((bisect(edges, wait), truth) for wait, truth in learnt)
    guesses = [seen[place, True] > seen[place, False] for place in range(BINS)]
    return sum(guesses[bisect(edges, wait)] == truth for wait, truth in asked)


def share(part: int, whole: int) -> str:
    if not whole:
        return "none"
    return f"{part / whole:.0%} ± {196 * math.sqrt(part * (whole - part) / whole**3):.0f}"


def summary(hands: Sequence[Hand]) -> str:
    """Each half of the hands is guessed from the other."""
    even, odd = ([each for hand in hands[half::2] for each in hand.discards] for half in (0, 1))
    both = even + odd
    pauses = [truth for wait, truth in both if SHORT_PAUSE[0] <= wait <= SHORT_PAUSE[1]]
    medians = (median(wait for wait, truth in both if truth == kind) for kind in (False, True))
    cells = (
        len(both),
        f"{fmean(not each.callable for each in both):.0%}",
        share(right_guesses(even, odd) + right_guesses(odd, even), len(both)),
        share(sum(pauses), len(pauses)),
        " / ".join(f"{1000 * seconds:.0f}" for seconds in medians),
        f"{fmean(hand.seconds_a_discard for hand in hands):.2f}",
    )
    return " | ".join(map(str, cells))


async def compare(urls: dict[str, str], count: int) -> None:
    async with asyncio.TaskGroup() as group:
        tables = {
            (people, name): [group.create_task(play_hand(url, people, n)) for n in range(count)]
            for people in PEOPLE
            for name, url in urls.items()
        }
    print(
        "| People | Server | Discards | Base rate | Guessed right | Callable, of short pauses "
        "| Median ms, if not callable / if so | Seconds a discard |"
    )
    for (people, name), tasks in tables.items():
        print(f"| {people} | {name} | {summary([task.result() for task in tasks])} |")


if __name__ == "__main__":
    clean_up_on_sigterm()
    with gamenight(program=released_command()) as release, gamenight() as checkout:
        servers = {"release": release.url, "now": checkout.url}
        asyncio.run(compare(servers, int(sys.argv[1]) if sys.argv[1:] else 20))
