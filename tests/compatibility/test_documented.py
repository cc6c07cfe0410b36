"""The names, routes and flags that a released manual showed still work.

Take one out only with an upgrade step in the changelog.
"""

from importlib import import_module
from operator import attrgetter

import pytest
import typer

from gamenight_cli import app
from gamenight_server.settings import Limits

NAMES = {
    "gamenight_protocol": """ApiError Bot Connection.move Move State
        Client.advice Client.create Client.games Client.is_alive Client.is_ready Client.join
        Client.lobby Client.match Client.quick_match
        Match.abort Match.chat Match.connect Match.hint Match.leave Match.move Match.play
        Match.record Match.rematch Match.replay Match.resume Match.review Match.start
        Match.state""",
    "gamenight_protocol.errors": "IllegalMove Unreachable",
    "gamenight_protocol.messages": "Advice Record State",
    "gamenight_games": """GAMES Chance.dice Choices Event Game IllegalMove InvalidValue Move Options
        Outcome Seat Secret Step find_game""",
    "gamenight_games.playthrough": "Playthrough.play Playthrough.view",
    "gamenight_games.farkle.moves": "Bank Keep Roll",
    "gamenight_games.heckmeck.moves": "Keep Roll Stop",
    "gamenight_games.mahjong": "Mahjong MahjongOptions Round arrange_wall",
    "gamenight_games.mahjong.moves": "Hora MahjongMove NoCall Ryukyoku",
    "gamenight_games.rummikub": "RummikubOptions",
    "gamenight_games.rummikub.moves": "Draw Play",
    "gamenight_ai": "BOTS LEVELS Advice.of Bot.rank Bot.rate Rated",
    "gamenight_ai.rummikub.solver": "best_play",
}
FLAGS = {
    "serve": """--host --port --redis-url --data-dir --redis-memory-mb --workers --bot-processes
        --keep-seconds --origin --trusted-proxy --drain-seconds --limit --no-rate-limits""",
    "arena": "--games --deals --preset --option --max-moves --json",
    "verify": "--seed-hash",
    "mjai": """--url --name --match --seat --key --against --length --seed --dialect --timeout
        --export""",
}
LIMITS = """body_bytes nesting request_seconds hello_seconds stall_seconds bot_seconds advice_queue
    watchers_per_match watchers_per_node watchers_per_address requests_per_second frames_per_second
    matches_per_minute advice_per_minute chats_per_minute bot_only_moves_per_second"""
PAGES = "/ /docs /openapi.json /asyncapi.json /healthz /readyz /metrics /v1/games /v1/matches"
ROUTES = {
    "get": "… …/hint …/review …/replay …/record",
    "post": """/v1/matches /v1/quickmatch /v1/games/{game}/advice …/join …/start …/abort …/leave
        …/resume …/moves …/chat …/rematch""",
}


@pytest.mark.parametrize("module", NAMES)
def test_python_names(module):
    for name in NAMES[module].split():
        assert attrgetter(name)(import_module(module)), name


@pytest.mark.parametrize("command", FLAGS)
def test_flags(command):
    parameters = typer.main.get_command(app).commands[command].params
    assert set(FLAGS[command].split()) <= {flag for each in parameters for flag in each.opts}


def test_limits():
    assert set(LIMITS.split()) <= set(Limits.__struct_fields__)


def test_routes(api):
    assert [page for page in PAGES.split() if api.http.get(page).status_code != 200] == []
    served = api.http.get("/openapi.json").json()["paths"]
    for method, paths in ROUTES.items():
        for path in paths.replace("…", "/v1/matches/{match}").split():
            assert method in served[path], path
