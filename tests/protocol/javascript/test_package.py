"""The npm package, as `npm pack` makes it, installed outside the checkout."""

import os
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from starlette.routing import compile_path

from gamenight_server.api.routes import EVERY_OPERATION
from loadtest.nodejs import node_for
from loadtest.servers import ROOT
from tests.compatibility.snapshots import dump_keys, restore_keys
from tests.docs.pages import USUAL_URL, blocks
from tests.harness.databases import Sqlite
from tests.harness.programs import output_of
from tests.harness.proxy import LOOPBACK, Proxy
from tests.harness.waiting import PATIENCE

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

HERE = Path(__file__).parent
COMPILER = ROOT / "tests/server/reference/generated/typescript"
KEY = "7f3a9c41e0b85d26c7194fa0b3e6d852"
ENCODINGS = ["json", "msgpack"]


@pytest.fixture(scope="module")
def node():
    return node_for(COMPILER)


@pytest.fixture(scope="module")
def project(node, tmp_path_factory):
    """A user's folder, with the package installed and the scenarios strictly compiled."""
    folder = tmp_path_factory.mktemp("project")
    variables = os.environ | {"PATH": f"{node.parent}{os.pathsep}{os.environ['PATH']}"}
    run = partial(output_of, cwd=folder, env=variables)
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    archive = run("npm", "pack", "--silent", ROOT / "protocol/javascript").strip()
    run("npm", "install", "--no-audit", "--no-fund", f"./{archive}")
    for name in ("scenarios.ts", "index.html"):
        shutil.copy(HERE / name, folder)
    tools = COMPILER / "node_modules"
    flags = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"]
    run(node, tools / ".bin/tsc", *flags, "--typeRoots", tools / "@types", "scenarios.ts")
    return folder


@pytest.fixture
def scenario(node, project):
    """Runs one to its end, and does the favours that it asks for on the way."""

    def run(name, url, encoding="json", **favours):
        command = [node, "scenarios.js", name, url, encoding, KEY]
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        with subprocess.Popen(command, cwd=project, text=True, **pipes) as process:
            try:
                for line in process.stdout:
                    favour, *words = line.split()
                    favours[favour](*words)
                    print(file=process.stdin, flush=True)
                assert process.wait(PATIENCE) == 0
            finally:
                process.kill()

    return run


@pytest.fixture
def link(server):
    with Proxy(server.port) as proxy:
        proxy.url = f"{LOOPBACK}:{proxy.port}/"
        yield proxy
        assert not proxy.traps


def test_it_has_every_route_in_both_encodings(scenario, start_server, tmp_path):
    database = "--database-url", Sqlite(tmp_path).url
    url = start_server("--no-rate-limits", "--admin-key", KEY, *database).url
    for encoding in ENCODINGS:
        missing = {(each.method, each.path) for each in EVERY_OPERATION}

        def called(method, path, missing=missing):
            missing -= {
                (method, route) for _, route in missing if compile_path(route)[0].match(path)
            }

        scenario("routes", url, encoding, called=called)
        assert missing == set()


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_refusals_are_thrown_with_their_details(scenario, link, encoding):
    scenario("refusals", link.url, encoding, block=link.block)


@pytest.mark.parametrize("mishap", [Proxy.lose_request, Proxy.lose_reply])
def test_each_request_is_carried_out_once_when_it_goes_astray(scenario, link, mishap):
    for marker in (b"POST /v1/matches ", b"/join", b"/start", b"/moves", b"/leave"):
        mishap(link, marker)
    link.lose_reply(b"/chat")
    scenario("requestsAstray", link.url)


def test_a_players_socket_and_export_outlast_a_cut(scenario, link):
    for marker in (b"POST /v1/players ", b"/me/ws ", b"/decline", b"/leave", b"/records"):
        link.lose_reply(marker)
    scenario("playerAstray", link.url, cut=link.cut)


def test_a_bot_is_asked_once_for_each_decision_and_misses_no_event(scenario, link):
    link.lose_reply(b"/ws ")
    link.lose_reply(2)
    for mishap in (Proxy.lose_request, Proxy.lose_reply, Proxy.swallow_reply):
        mishap(link, 4)
    scenario("framesAstray", link.url, "msgpack", cut=link.cut)
    assert link.harm["cut connection"]


def test_a_bot_that_the_clock_has_sent_away_takes_its_seat_back(scenario, server):
    scenario("dozing", server.url)


def test_a_long_history_comes_whole_over_rest_and_over_a_socket(scenario, server):
    scenario("longHistory", server.url)


def test_a_history_that_redis_has_lost_is_a_reset(scenario, own_redis, start_server):
    backups = []

    def back_up():
        backups.append(dump_keys(own_redis.client))

    def restore():
        with own_redis.client.pipeline() as at_once:
            restore_keys(at_once.flushall(), backups.pop())
            at_once.execute()

    scenario("lostHistory", start_server().url, back_up=back_up, restore=restore)


def test_it_plays_under_a_path_and_behind_a_password(scenario, server):
    from tests.deploy.nginx import LOGIN, under_a_path_with_a_password  # the quick tests do without

    with under_a_path_with_a_password(server) as url:
        scenario("password", url.replace("://", f"://{LOGIN}"))


def test_the_manuals_programs_run(node, project, server):
    programs = blocks("docs/javascript.md", "js")
    assert programs
    for program in programs:
        (project / "manual.js").write_text(program.replace(USUAL_URL, server.url))
        assert "completed" in output_of(node, "manual.js", cwd=project)


def test_it_plays_in_a_browser_on_another_origin(project, server):
    from playwright.sync_api import expect, sync_playwright  # the quick tests do without

    from tests.browser.visitor import launch

    files = partial(SimpleHTTPRequestHandler, directory=project)
    with ThreadingHTTPServer((LOOPBACK, 0), files) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            with sync_playwright() as playwright, launch(playwright) as browser:
                page = browser.new_page()
                page.goto(f"http://{LOOPBACK}:{site.server_port}/#{server.url}")
                expect(page.locator("body")).to_have_text("completed", timeout=2000 * PATIENCE)
        finally:
            site.shutdown()
