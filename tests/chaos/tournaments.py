"""Runs a tournament, and judges its rounds and standings by its tables' records."""

import asyncio
from collections import Counter
from fractions import Fraction
from random import Random
from typing import NamedTuple

from tests.chaos.checker import Breach
from tests.chaos.clients import RETRY_SECONDS, bearing, http_client, insist, post_once
from tests.chaos.tables import play_out

ROUNDS = 3
GUESTS = ["Ada", "Grace", "Edsger", "Barbara"]


class Held(NamedTuple):
    """What the entrants were told as it went on."""

    id: str
    seatings: list  # for each round, `(match, entrants)` for each table
    tickets: dict  # `(match, seat)`, by round and entrant


async def hold(url, seed, number, players, patience, on_ack, on_history):
    """Two players, four guests and a bot: at tables of three or, with a bye, of two."""
    random = Random(f"{seed}/tournament {number}")
    organiser, *entrants = (each["key"] for each in random.sample(players, 3))
    rules = {"game": "farkle", "options": {"target": 1000}, "turn_seconds": 0, "bot_delay_ms": 0}
    setup = rules | {
        "name": f"Night {number}",
        "rounds": ROUNDS,
        "table_size": random.choice([2, 3]),
        "pairing": random.choice(["mixed", "swiss"]),
        "auto": number % 2 == 0,
        "duplicate": number % 3 == 1,
        "wait_seconds": 3600,
    }
    async with http_client(url) as http:
        opened = await post_once(http, "/v1/tournaments", setup, organiser)
        held, keys = Held(opened["tournament"], [], {}), {}
        path = f"/v1/tournaments/{held.id}"
        entries = [({}, key) for key in entrants] + [({"names": GUESTS}, organiser)]
        for body, key in [*entries, ({"bot": "easy"}, organiser)]:
            for each in (await post_once(http, f"{path}/entrants", body, key))["entrants"]:
                if "bot" not in body:
                    keys[each["entrant"]] = each.get("key") or key

        async def play(round_, table, luck):
            tickets = []
            for entrant in filter(keys.get, table["entrants"]):
                ticket = await insist(http, "POST", f"{path}/seat", headers=bearing(keys[entrant]))
                held.tickets[round_, entrant] = ticket.get("match"), ticket.get("seat")
                tickets.append(ticket)
            playing = number, luck, patience, on_ack, not setup["duplicate"]
            on_history(await play_out(url, table["match"], rules, tickets, *playing))

        try:
            for round_ in range(ROUNDS):
                async with asyncio.timeout(patience):
                    if not (round_ and setup["auto"]):
                        await _until(http, path, _has_all_results)
                        await insist(http, "POST", f"{path}/rounds", headers=bearing(organiser))
                    shown = await _until(http, path, lambda it: it["rounds"][round_:])  # noqa: B023
                held.seatings.append(_seating(shown["rounds"][round_]))
                tables = shown["rounds"][round_]["tables"]
                await asyncio.gather(*(play(round_, it, Random(random.random())) for it in tables))
            async with asyncio.timeout(patience):
                await _until(http, path, _has_all_results)
        except TimeoutError:
            pass  # the checker says what is missing
    return held


async def _until(http, path, wanted):
    while not wanted(shown := await insist(http, "GET", path)):  # noqa: ASYNC110
        await asyncio.sleep(5 * RETRY_SECONDS)
    return shown


def _has_all_results(shown):
    return all(table["scores"] for each in shown["rounds"] for table in each["tables"])


def _seating(round_):
    return [(table["match"], table["entrants"]) for table in round_["tables"]]


async def check(url, held):
    async with http_client(url) as http:
        shown = await insist(http, "GET", f"/v1/tournaments/{held.id}")
        records = {
            match: await insist(http, "GET", f"/v1/matches/{match}/record")
            for each in shown["rounds"]
            for match, _ in _seating(each)
        }
    if shown["status"] != "finished" or not all("moves" in each for each in records.values()):
        return [Breach("unfinished", "the tournament was not played to its end")]
    return [*_rounds(held, shown, records), *_standings(shown, records)]


def _rounds(held, shown, records):
    names = {each["entrant"]: each["name"] for each in shown["entrants"]}
    if len(names) != len(GUESTS) + 3:
        yield Breach("seating", f"it has {len(names)} entrants")
    if list(map(_seating, shown["rounds"])) != held.seatings:
        yield Breach("seating", "its rounds are not those that were played")
    for number, round_ in enumerate(shown["rounds"]):
        seated = [each for table in round_["tables"] for each in table["entrants"]]
        if sorted(filter(None, [*seated, round_.get("bye")])) != sorted(names):
            yield Breach("seating", f"round {number + 1} doesn't have each entrant once")
        for match, entrants in _seating(round_):
            for seat, entrant in enumerate(entrants):
                told = held.tickets.get((number, entrant), (match, seat))
                if (told, records[match]["seats"][seat]["name"]) != ((match, seat), names[entrant]):
                    yield Breach("seating", f"{names[entrant]} didn't have seat {seat} of {match}")


def _standings(shown, records):
    points, scores, played = Counter(), Counter(), Counter()
    for round_ in shown["rounds"]:
        points[round_.get("bye")] += Fraction(1, 2)
        for table in round_["tables"]:
            result = records[table["match"]]["result"]
            if table["scores"] != result["scores"]:
                yield Breach("standings", f"{table['match']} doesn't have its match's scores")
            places = result["places"]
            for entrant, place, score in zip(
                table["entrants"], places, result["scores"], strict=True
            ):
                halves = sum(2 * (place < each) + (place == each) for each in places) - 1
                points[entrant] += Fraction(halves, 2 * (len(places) - 1))
                scores[entrant] += score
                played[entrant] += 1
    merit = {
        it["entrant"]: (points[it["entrant"]], scores[it["entrant"]]) for it in shown["entrants"]
    }
    due = {
        entrant: (
            1 + sum(each > own for each in merit.values()),
            float(own[0]),
            own[1],
            played[entrant],
        )
        for entrant, own in merit.items()
    }
    fields = "place", "points", "score", "played"
    lines = {it["entrant"]: tuple(it[name] for name in fields) for it in shown["standings"]}
    if lines != due or list(lines.values()) != sorted(lines.values(), key=lambda it: it[0]):
        yield Breach("standings", f"they are {lines}, and the records give {due}")
