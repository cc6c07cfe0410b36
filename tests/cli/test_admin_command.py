"""`gamenight admin`, against a real server."""

import json

from typer.testing import CliRunner

from gamenight_cli import app

KEY = "7f3a9c41e0b85d26c7194fa0b3e6d852"


def admin(server, *arguments, key=KEY):
    variables = {"GAMENIGHT_URL": server.url, "GAMENIGHT_ADMIN_KEY": key}
    done = CliRunner().invoke(app, ["admin", *arguments], env=variables)
    return done.exit_code, done.output


def test_an_operator_finds_a_rude_name_closes_its_table_and_blocks_its_maker(start_server):
    server = start_server("--admin-key", f"{KEY}\n")
    server.api.create()
    rude = server.api.create(name="Rude\N{ZERO WIDTH JOINER}one", public=True)
    _, listing = admin(server, "matches", "--name", "rude", key=f" {KEY}\r\n")
    (line,) = listing.splitlines()
    assert line.startswith(rude.match)
    assert line.split()[2:] == ["heckmeck", "playing", "public", "127.0.0.1", r"'Rude\u200done'"]

    code, output = admin(server, "close", "nonsense", rude.match.upper())
    assert (code, "nonsense: there is no such match" in output) == (1, True)
    _, listing = admin(server, "matches", "--status", "finished", "--json")
    assert json.loads(listing)["match"] == rude.match

    server.api.create(title="Ruder still")
    assert "'Ruder still': 'Ada'" in admin(server, "matches", "--name", "ruder")[1]

    assert "blocked 127.0.0.1/32" in admin(server, "block", "127.0.0.1", "--note", "names")[1]
    assert "is off" in admin(server, "advice", "OFF")[1]
    assert "'names'" in admin(server, "orders")[1]
    assert "nobody is blocked" in admin(server, "unblock", "127.0.0.1")[1]
    assert admin(server, "orders", key="wrong") == (
        1,
        "gamenight: this is not the operator's key\n",
    )


def test_a_server_without_a_key_is_named_as_the_cause(server):
    code, output = admin(server, "orders")
    assert (code, "start it with GAMENIGHT_ADMIN_KEY" in output) == (1, True)
