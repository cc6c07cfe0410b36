"""The Python client's routes for tournaments, and bots that compete in one."""

import asyncio
import secrets

import pytest

from gamenight_protocol import BotRunner, Client, errors
from tests.harness.players import sign_up
from tests.harness.waiting import PATIENCE
from tests.protocol import contest
from tests.protocol.test_client import QUICK_FARKLE, cautious


async def test_the_routes_of_a_tournament(client, link):
    await client.account.sign_up(f"Club {secrets.token_hex(4)}")
    link.lose_reply(b"POST /v1/tournaments ")
    cup = await client.create_tournament("Cup", "farkle", rounds=3, table_size=2, **QUICK_FARKLE)
    assert [each.tournament async for each in client.tournaments(mine=True)] == [cup.id]
    link.lose_reply(b"/entrants ")
    zoe, typo = (await cup.enter(names="Zoë\r\n\r\nTypo\r\n")).entrants
    link.lose_reply(b"DELETE ")
    await cup.withdraw(typo.entrant)
    await cup.enter(bot="easy")
    await cup.next_round()
    assert [each.status for each in (await cup.attendance()).tables] == ["waiting"]
    assert (await cup.pause()).paused
    assert not (await cup.unpause()).paused
    assert (await cup.announce("Tea")).announcements[0].text == "Tea"
    guest = client.tournament(cup.id, (await cup.renew_key(zoe.entrant)).key)
    now = await guest.state(last_rounds=0)
    assert (now.you, now.rounds) == (zoe.entrant, [])
    last = await (await guest.seat()).play(cautious)
    while not (now.rounds and now.rounds[0].tables[0].scores):
        now = await guest.state(mark=now.mark, wait=30)
    (table,) = now.rounds[0].tables
    assert table.scores == last.result.scores
    assert [each.match async for each in cup.records()] == [table.match]
    await cup.next_round()
    await cup.start(1)
    assert (await cup.settle(1, 1, [7, 7])).rounds[0].tables[0].scores == (7, 7)
    assert (await cup.end()).status == "finished"
    assert "Zoë" in (await cup.standings_csv()).decode("utf-8-sig")


@pytest.mark.slow
async def test_bots_play_duplicate_rounds_unattended_and_the_standings_are_right(server):
    async with asyncio.timeout(4 * PATIENCE):
        tournament, records, seen = await contest.hold(server.url, bots=6, rounds=4, target=1000)
    contest.check(tournament, records)
    assert seen == [4] * 6


@pytest.mark.slow
async def test_a_bot_that_comes_late_takes_its_table_over(server, api):
    async with (
        Client(server.url, key=sign_up(api).key) as teacher,
        Client(server.url, key=sign_up(api, bot=True).key) as client,
    ):
        cup = await teacher.create_tournament(
            "Cup", "farkle", rounds=1, table_size=2, **QUICK_FARKLE
        )
        with pytest.raises(errors.InvalidRequest, match="game is farkle"):
            await anext(aiter(BotRunner(client, cautious, "heckmeck", tournament=cup.id)))
        await client.tournament(cup.id).enter()
        (ada,) = (await cup.enter(names=["Ada"])).entrants
        await cup.next_round()
        table = await teacher.tournament(cup.id, ada.key).seat()
        await cup.start()

        async def compete():
            return [it async for it in BotRunner(client, cautious, "farkle", tournament=cup.id)]

        async with asyncio.timeout(PATIENCE), table.connect() as watch:
            competing = asyncio.create_task(compete())
            while any(seat.kind == "bot" for seat in (await watch.receive()).seats):
                pass
            last = await table.play(cautious)
            (seen,) = await competing
        assert (seen.result, last.result.forfeits) == (last.result, ())
