"""What a real server records, `gamenight verify` accepts."""

import subprocess

import pytest

from gamenight_games import GAMES
from tests.cli.records.records import verify
from tests.harness.matches import short_match
from tests.harness.redis_server import free_port
from tests.harness.server import GAMENIGHT


def url_of(guest):
    return f"{guest.api.url}/v1/matches/{guest.match}"


@pytest.mark.parametrize("game", GAMES)
def test_a_played_match_fits_the_hash_that_was_shown_at_its_start(api, game):
    ada = short_match(api, game)
    noted = ada.get()["setup"]["seed_hash"]
    result = ada.play_out()["result"]
    run = verify(f"{url_of(ada)}/record", "--seed-hash", noted)
    assert run.exit_code == 0, run.output
    assert f"scores {result['scores']}; places {result['places']}" in run.stdout


@pytest.mark.parametrize("game", GAMES)
def test_a_match_that_was_left_or_never_started_holds(api, game):
    left, aborted = short_match(api, game), api.create(game, ["open"] * GAMES[game].min_seats)
    for _ in range(3):
        left.answer(left.get(until="prompt"))
    left.post("/leave")
    aborted.post("/abort")
    for guest in (left, aborted):
        for run in (verify(url_of(guest)), verify(url_of(guest), "--msgpack")):
            assert run.exit_code == 0, run.output
            assert "abandoned" in run.stdout


def test_a_url_with_no_record_behind_it_is_explained(api):
    complaints = {
        url_of(api.create()): "until the match is finished",
        f"{api.url}/v1/matches/nonsense/record": "no such match",
        f"{api.url}/v1/games": "it isn't a record",
        f"http://127.0.0.1:{free_port()}/v1/matches/abc": "can't be fetched",
        "http://127.0.0.1:port/": "can't be fetched",
    }
    for url, complaint in complaints.items():
        run = verify(url)
        assert run.exit_code == 2
        assert complaint in run.stderr


def test_the_installed_command_reads_msgpack_from_a_pipe(api):
    ada = api.create()
    ada.post("/leave")
    packed = api.http.get(f"{url_of(ada)}/record", headers={"Accept": "application/msgpack"})
    run = subprocess.run(
        [GAMENIGHT, "verify", "-", "--msgpack"], input=packed.content, capture_output=True
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert ada.match.encode() in run.stdout
