"""The page under a path and behind a password, with the manual's lines for nginx."""

import pytest

from tests.browser.clicks import play
from tests.deploy.nginx import LOGIN, PASSWORD, USER, under_a_path_with_a_password
from tests.harness.api import Api

pytestmark = pytest.mark.slow


@pytest.fixture
def proxied(server):
    with under_a_path_with_a_password(server) as url, Api(url) as api:
        yield api


def test_a_match_is_played_with_a_hint_after_the_browser_has_asked_for_the_password(
    proxied, visit, api
):
    ada = visit(api=proxied, http_credentials={"username": USER, "password": PASSWORD}).open()
    ada.page.get_by_role("button", name="Heckmeck").click()
    ada.button("Play").click()
    ada.api = api  # the test's own questions go straight to the node
    play(ada, until=lambda state: state["prompt"]["decision"] > 2)
    with ada.page.expect_response("**/games/v1/matches/*/hint*") as hint:
        ada.button("Hint").click()
    assert hint.value.status == 200
    ada.api = proxied


def test_a_link_that_holds_the_password_works(browser, proxied):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(proxied.url.replace("://", f"://{LOGIN}") + "/")
        page.get_by_role("button", name="Heckmeck").click()
        page.get_by_role("button", name="Play", exact=True).click()
        page.locator(".board").wait_for()
