"""Clients that other people's generators make, with their default flags, compile and play."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from loadtest.nodejs import node_for
from loadtest.release import UV
from tests.harness.api import Guest
from tests.harness.programs import output_of

# With `openapi`, the document has been built before a generator's short timeout begins.
pytestmark = [pytest.mark.slow, pytest.mark.timeout(900), pytest.mark.usefixtures("openapi")]

PLAYERS = Path(__file__).with_name("generated")
JARS = [
    Path("/usr/share/java") / f"{name}.jar"
    for name in ("gson", "okhttp", "okio", "jsr305", "geronimo-annotation-1.3-spec")
]
QUICK_START = "-XX:TieredStopAtLevel=1"
# openapi-generator says the first of any OpenAPI 3.1 document, and the second of any
# `additionalProperties` that is true or false.
ALWAYS_SAID = ("OpenAPI 3.1 support is still in beta", "Failed to get the schema name: null")
# Its templates have raw types and unchecked casts, whatever the document.
JAVA_LINT = "-Xlint:all,-rawtypes,-unchecked"


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    venv = tmp_path_factory.mktemp("generators")
    output_of(UV, "venv", "--quiet", "--python", sys.executable, venv)
    output_of(UV, "pip", "install", "--quiet", "--python", venv, "-r", PLAYERS / "requirements.txt")
    return venv


@pytest.fixture
def from_later_server(api, tmp_path):
    """A file with a state and a lobby that hold things which the document doesn't know."""
    host = api.create("farkle", ["open", "open"], options={"first_seat": "random"}, public=True)
    state = host.get(after=0) | {"mood": "good", "status": "adjourned"}
    state["events"] = [{"type": "cheered", "version": 1, "time": 1.5, "loudly": True}]
    state["setup"]["options"]["jokers"] = 2
    listing = api.call("GET", "/v1/matches", params={"game": "farkle"})["matches"][0]
    path = tmp_path / "later.json"
    lobby = {"matches": [listing, listing | {"game": "go"}], "cursor": None}
    path.write_text(json.dumps({"state": state, "lobby": lobby}))
    return path


def all_said_by(*command, **options):
    """What a command prints on either stream. It must succeed."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert done.returncode == 0, done.stdout[-6000:]
    return done.stdout


def reports_in(output, api):
    """A player's line for each game, once the server has agreed that it was played out."""
    reports = [json.loads(line) for line in output.splitlines()]
    for report, game in zip(reports, ("farkle", "mahjong"), strict=True):
        table = Guest(api, report["match"])
        assert (table.get()["game"], table.get()["result"]["reason"]) == (game, "completed")
        report["events"] = table.history()
    return reports


def check_classes(farkle, mahjong):
    assert farkle["read_as"]["rolled"] == "FarkleRolled"
    assert mahjong["read_as"]["dahai"] == "MahjongDiscarded"
    for report in (farkle, mahjong):
        assert report["read_as"].keys() == {event["type"] for event in report["events"]}
        assert "UnknownEvent" not in report["read_as"].values()


def test_openapi_python_client(server, api, tools, from_later_server, tmp_path):
    path = f"{tools / 'bin'}{os.pathsep}{os.environ['PATH']}"  # it formats with its own ruff
    generate = ["openapi-python-client", "generate", "--url", f"{server.url}/openapi.json"]
    said = all_said_by(*generate, cwd=tmp_path, env=os.environ | {"PATH": path})
    assert len(said.splitlines()) == 1, said

    project, python = tmp_path / "gamenight-rest-api-client", tools / "bin/python"
    shutil.copy(PLAYERS / "play.py", project)
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python]
    output_of(*mypy, "play.py", "gamenight_rest_api_client", cwd=project)
    output = output_of(python, "play.py", server.url, from_later_server, cwd=project)
    check_classes(*reports_in(output, api))


def test_openapi_typescript(server, api, tmp_path):
    folder = PLAYERS / "typescript"
    node, programs = node_for(folder), folder / "node_modules/.bin"
    (tmp_path / "node_modules").symlink_to(folder / "node_modules")
    for name in ("play.ts", "package.json"):
        shutil.copy(folder / name, tmp_path)
    generate = [programs / "openapi-typescript", f"{server.url}/openapi.json", "-o", "schema.d.ts"]
    said = all_said_by(node, *generate, cwd=tmp_path)
    assert len(said.splitlines()) == 2, said

    strictly = ["--strict", "--module", "nodenext", "--target", "es2022"]
    assert all_said_by(node, programs / "tsc", *strictly, "play.ts", cwd=tmp_path) == ""
    farkle, mahjong = reports_in(output_of(node, "play.js", server.url, cwd=tmp_path), api)
    rolls = [event["dice"] for event in farkle["events"] if event["type"] == "rolled"]
    assert farkle["pieces"] == sum(map(len, rolls))
    assert mahjong["pieces"] == sum(event["type"] == "dahai" for event in mahjong["events"])


def test_openapi_generator_for_java(server, api, tools, from_later_server, tmp_path):
    """The libraries are Debian's, not Maven's. Those that it lacks, which do none of the work
    here, have stand-ins, and its OkHttp takes two arguments in the other order."""
    assert all(jar.exists() for jar in JARS), "install the Java packages that .ci/run names"
    (generator,) = tools.glob("lib/*/site-packages/openapi_generator_cli/*.jar")
    generate = ["generate", "-g", "java", "-i", f"{server.url}/openapi.json"]
    said = all_said_by("java", QUICK_START, "-jar", generator, *generate, cwd=tmp_path)
    warnings = re.findall(r"^.*\b(?:WARN|ERROR)\b.*$", said, re.MULTILINE)
    assert [line for line in warnings if not any(each in line for each in ALWAYS_SAID)] == []

    (client,) = tmp_path.glob("src/main/**/ApiClient.java")
    client.write_text(client.read_text().replace("RequestBody.create(", "Bodies.create("))
    sources = [*tmp_path.glob("src/main/**/*.java"), *PLAYERS.glob("java/**/*.java")]
    (tmp_path / "classes").mkdir()
    classes = ["-cp", os.pathsep.join(map(str, [tmp_path / "classes", *JARS]))]
    compiling = ["javac", f"-J{QUICK_START}", JAVA_LINT, "-Werror", "-encoding", "UTF-8"]
    output_of(*compiling, *classes, "-d", tmp_path / "classes", *sources)
    output = output_of("java", QUICK_START, *classes, "Player", server.url, from_later_server)
    check_classes(*reports_in(output, api))
