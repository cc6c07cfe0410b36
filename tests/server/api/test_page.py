import re

import pytest

from gamenight_games.registry import GAMES, folder_of
from gamenight_server.api.pages import FOLDER, TRANSPORT
from gamenight_server.api.styles import unnested


def linked(api):
    return re.findall(r'(?:href|src)="(static/[^"]+)"', api.http.get("/").text)


def source_of(address):
    name = address.split("/", 2)[2]
    if board := re.fullmatch(r"boards/(\w+)/(.+)", name):
        return folder_of(GAMES[board[1]]) / "board" / board[2]
    return (TRANSPORT.parent if name.startswith("transport/") else FOLDER) / name


def test_the_page_may_run_only_its_own_files(api):
    response = api.http.get("/")
    policy = dict(
        part.split(maxsplit=1) for part in response.headers["content-security-policy"].split("; ")
    )
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert policy["require-trusted-types-for"] == "'script'"
    assert response.headers["referrer-policy"] == "no-referrer"
    assert response.headers["x-content-type-options"] == "nosniff"
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=|://", response.text)


def test_the_page_is_checked_every_time_and_its_files_are_kept(api):
    assert api.http.get("/").headers["cache-control"] == "no-cache"
    types = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
    for address in linked(api):
        response = api.http.get(address)
        source = source_of(address).read_text()
        assert response.text == (unnested(source) if address.endswith(".css") else source)
        assert response.headers["content-type"].startswith(types[address.rpartition(".")[2]])
        assert "immutable" in response.headers["cache-control"]


def test_a_file_for_another_release_is_served_but_not_kept(api):
    response = api.http.get("/static/000000000000/main.js")
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize(
    ("accepted", "sent"),
    [("gzip, br", "gzip"), ("*", "gzip"), ("identity", None), ("gzip;q=0, *", None)],
)
def test_files_are_packed_only_for_those_who_can_unpack_them(api, accepted, sent):
    response = api.http.get("/", headers={"Accept-Encoding": accepted})
    assert response.headers.get("content-encoding") == sent
    assert response.text.startswith("<!doctype html>")


@pytest.mark.parametrize(
    "name", ["nothing.js", "types.d.ts", "..%2Fpages.py", "ui", "boards/farkle/..%2Frules.py"]
)
def test_nothing_else_is_served(api, name):
    assert api.http.get(f"/static/any/{name}").status_code == 404


def test_the_page_is_told_of_every_games_board(api):
    boards = re.findall(r'/boards/(\w+)/game\.js" data-board="\1"', api.http.get("/").text)
    assert boards == list(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_a_board_imports_only_its_own_modules_and_the_shared_parts(game):
    modules = (folder_of(GAMES[game]) / "board").glob("*.js")
    imported = {name for path in modules for name in re.findall(r'from "(.+)"', path.read_text())}
    assert {name for name in imported if not name.startswith("./")} == {"../../parts.js"}


def test_the_pages_own_files_name_no_game():
    named = re.compile("|".join(GAMES), re.IGNORECASE)
    assert [path for path in FOLDER.rglob("*.*") if named.search(path.read_text())] == []
