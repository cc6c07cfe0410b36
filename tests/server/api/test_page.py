import re

import pytest

from gamenight_games import GAMES
from gamenight_server.api.pages import FOLDER


def linked(api):
    return re.findall(r'(?:href|src)="(static/[^"]+)"', api.http.get("/").text)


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
        assert response.content == (FOLDER / address.split("/", 2)[2]).read_bytes()
        assert response.headers["content-type"].startswith(types[address.rpartition(".")[2]])
        assert "immutable" in response.headers["cache-control"]


def test_a_file_for_another_release_is_served_but_not_kept(api):
    response = api.http.get("/static/000000000000/main.js")
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize(("accepted", "sent"), [("gzip, br", "gzip"), ("identity", None)])
def test_files_are_packed_only_for_those_who_can_unpack_them(api, accepted, sent):
    response = api.http.get("/", headers={"Accept-Encoding": accepted})
    assert response.headers.get("content-encoding") == sent
    assert response.text.startswith("<!doctype html>")


@pytest.mark.parametrize("name", ["nothing.js", "types.d.ts", "..%2Fpages.py", "ui"])
def test_nothing_else_is_served(api, name):
    assert api.http.get(f"/static/any/{name}").status_code == 404


def test_every_game_has_a_board(api):
    boards = re.findall(r"games/(\w+)/board\.js", " ".join(linked(api)))
    assert set(boards) == set(GAMES)
