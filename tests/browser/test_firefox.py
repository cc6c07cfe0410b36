"""A match of each game in Firefox as it ships, which Playwright drives over WebDriver BiDi."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.clicks import play
from tests.harness.matches import short_match

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.fail("these tests need `firefox-esr` or `firefox` on PATH", pytrace=False)
    options = {"channel": "moz-firefox", "firefox_user_prefs": {"ui.prefersReducedMotion": 1}}
    with (
        sync_playwright() as playwright,
        playwright.firefox.launch(executable_path=program, **options) as browser,
    ):
        yield browser


@pytest.mark.timeout(600)  # hundreds of clicks, each of which waits for a frame
@pytest.mark.parametrize("game", ["heckmeck", "farkle", "rummikub", "mahjong"])
def test_a_whole_match_is_played_in_firefox(visit, api, game):
    ada = visit({"viewport": {"width": 360, "height": 640}})
    ada.sit(short_match(api, game, seed="firefox"))
    assert "Firefox" in ada.page.evaluate("navigator.userAgent")
    assert play(ada)["result"]["reason"] == "completed"
    ada.sees("won", ".result h2")
    ada.check_width()
    ada.page.get_by_role("link", name="Review").click()
    expect(ada.page.locator(".review .board")).to_be_visible()
