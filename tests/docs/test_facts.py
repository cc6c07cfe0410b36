"""The manual's links lead somewhere, and its tables say what the code does."""

import re

import pytest
import typer
from prometheus_client.metrics import MetricWrapperBase

from gamenight_cli import app
from gamenight_games import GAMES
from gamenight_loadtest import options
from gamenight_server import metrics
from gamenight_server.api.routes import OPERATIONS
from gamenight_server.settings import Limits
from tests.docs.pages import BLOCK, PAGES, ROOT, rows, text_of
from tests.loadtest.flags import parsed


def links(page):
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', BLOCK.sub("", text_of(page)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_is_linked_to():
    targets = {
        (page.parent / link.partition("#")[0]).resolve() for page in PAGES for link in links(page)
    }
    assert set(PAGES[1:]) <= targets


def test_every_limit_is_listed_with_its_default():
    listed = {name: float(default) for name, default in rows("docs/limits.md").items()}
    assert listed == {name: getattr(Limits(), name) for name in Limits.__struct_fields__}


def test_every_flag_and_metric_of_the_server_is_listed():
    flags = {each.opts[0] for each in typer.main.get_command(app).commands["serve"].params}
    kinds = [each for each in vars(metrics).values() if isinstance(each, MetricWrapperBase)]
    names = {each.describe()[0].name for each in kinds}
    listed = {name.removesuffix("_total") for name in rows("docs/operating.md")}
    orders = set(typer.main.get_command(app).commands["admin"].commands)
    assert {each.split()[0] for each in listed} == flags | names | orders | {"/healthz", "/readyz"}


def test_every_flag_of_the_bot_command_is_listed():
    flags = {each.opts[0] for each in typer.main.get_command(app).commands["bot"].params}
    assert rows("docs/write-a-bot.md").keys() == flags - {"bot"}


def test_every_flag_and_user_of_the_load_test_is_listed():
    flags = {f"--{name.replace('_', '-')}" for name in vars(parsed())} - {"--own-server"}
    assert rows("docs/load-testing.md").keys() == flags | set(options.KINDS)


def test_every_route_of_the_api_is_in_the_tour():
    tour = text_of("docs/api.md").replace("…", "/v1/matches/{match}") + text_of("docs/players.md")
    tour += text_of("docs/tournaments.md").replace("…", "/v1/tournaments/{tournament}")
    routes = [f"`{each.method} {each.path}`" for each in OPERATIONS if "/v1/" in each.path]
    assert [route for route in routes if route not in tour] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_that_a_refusal_names_is_declared_and_on_its_games_page(game):
    source = "".join(map(text_of, (ROOT / "games/gamenight_games" / game.id).glob("*.py")))
    assert set(re.findall(r'IllegalMove\(\s*"(\w+)"', source)) <= set(game.rule_names)
    page = text_of(f"docs/games/{game.id}.md")
    assert [name for name in game.rule_names if f"`{name}`" not in page] == []
