"""The Python client's routes for players."""

import asyncio
import json
import secrets
import stat
from contextlib import aclosing

import pytest

from gamenight_protocol import Client, errors
from gamenight_protocol.client.key_file import BadKeyFile
from tests.harness.players import sign_up


@pytest.fixture
def name():
    return f"Zoë #{secrets.token_hex(4)}?"


async def all_of(items):
    return [item async for item in items]


async def test_a_player_links_recovers_revokes_and_leaves(client, server, link, name):
    for marker in (b"POST /v1/players ", b"/recovery", b"DELETE /v1/me/devices", b"DELETE /v1/me "):
        link.lose_reply(marker)
    zoe = await client.account.sign_up(name, label="Laptop")
    async with Client(server.url) as phone:
        with pytest.raises(errors.BadToken, match="sign up"):
            await phone.me()
        asked = await phone.account.open_link(label="Phone")
        assert await phone.account.collect(asked) is None
        device = await client.account.approve(asked.code)
        assert (
            (await phone.account.collect(asked)).player == (await phone.me()).player == zoe.player
        )
        assert [each.label for each in await client.account.devices()] == ["Laptop", "Phone"]
        with pytest.raises(errors.NotFound):
            await client.account.revoke("..")  # which is not `DELETE /v1/me`
        async with aclosing(phone.follow()) as changes:
            await anext(changes)
            await client.account.revoke(device.device)
            with pytest.raises(errors.BadToken, match="revoked"):
                await anext(changes)
        await phone.account.recover(await client.account.renew_recovery())
        assert (await phone.player(name).profile()).player == (await phone.me()).player
        await client.account.delete()
        with pytest.raises(errors.NotFound):
            await phone.player(name).profile()


async def test_a_challenge_is_followed_through_a_cut_and_played_with_the_key(
    client, api, link, name
):
    await client.account.sign_up(name, bot=True)
    grace = sign_up(api)
    async with aclosing(client.follow()) as changes:
        assert (await anext(changes)).invitations == []
        await asyncio.to_thread(link.cut)
        declined = grace.create(seats=["open", f"player:{name}"])
        assert [each.match for each in (await anext(changes)).invitations] == [declined.match]
        assert name in [each.name async for each in client.players(bot=True, online=True)]
    link.lose_reply(b"/decline")
    await client.decline(declined.match, "Not now")
    assert declined.history()[-1]["reason"] == "Not now"

    own = await client.create("farkle", ["open", f"player:{grace.name}"], rated=True)
    grace.join(own.id)
    assert own.token.startswith("gnt_")
    again = client.match(own.id)
    assert (again.token, (await again.state()).seat) == (None, own.seat)
    link.lose_reply(b"/leave")
    await again.leave()
    await asyncio.to_thread(grace.history, 1)
    (past,) = await all_of(client.player(name).matches(game="farkle"))
    (point,) = await client.player(name).rating_course("farkle", seats=2)
    assert (past.match, point.match, past.rating_change < 0) == (own.id, own.id, True)
    assert "expert" in [each.name async for each in client.leaderboard("farkle", bot=True)]


async def test_an_export_that_is_cut_gives_each_record_once(server, api):
    ada = sign_up(api)
    played = []
    for _ in range(3):
        table = ada.create(seats=["open", "open"], options={"target": 500})
        table.invite("Line\u2028break")
        table.answer()
        table.post("/resign")
        played.append(table.match)
    ada.history(3)
    headers = {"Authorization": f"Bearer {ada.key}"}
    whole = api.http.get(f"{ada.path}/records", headers=headers).content
    lengths = [whole.index(b"\n") + 20, 5, len(whole)]

    async def cut_short(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        head = f"HTTP/1.1 200 OK\r\nContent-Length: {len(whole)}\r\n\r\n"
        writer.write(head.encode() + whole[: lengths.pop(0)])
        writer.close()

    async with await asyncio.start_server(cut_short, "127.0.0.1") as stand_in:
        for url in (server.url, f"127.0.0.1:{stand_in.sockets[0].getsockname()[1]}"):
            async with Client(url, key=f"{ada.key}\n") as client:
                records = await all_of(client.player(ada.name).records())
            assert [record.match for record in records] == played[::-1]
    assert not lengths


async def test_a_key_file_is_private_and_outlasts_a_sign_up_that_is_cut_off(
    server, link, tmp_path, name
):
    file = tmp_path / "keys/bot.json"
    link.lose_reply(b"POST /v1/players ")
    async with Client(f"127.0.0.1:{link.port}", patience=0) as client:
        with pytest.raises(errors.Unreachable):
            await client.account.sign_in(file, name, bot=True)
        assert (await client.player(name).profile()).bot
        me = await client.account.sign_in(file, name, bot=True)
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert json.loads(file.read_text()).keys() == {"url", "name", "key", "recovery"}
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
        assert await client.account.sign_in(file, "Any") == me
        with pytest.raises(errors.NameTaken):
            await client.account.sign_in(tmp_path / "keys/other.json", name)
        assert list(file.parent.iterdir()) == [file]
    async with Client(server.url) as client:
        with pytest.raises(BadKeyFile, match=f"is for http://127.0.0.1:{link.port}"):
            await client.account.sign_in(file, name)
        file.write_text("def bot(state): ...")
        with pytest.raises(BadKeyFile, match="not a key file"):
            await client.account.sign_in(file, name)
        assert file.read_text() == "def bot(state): ..."
