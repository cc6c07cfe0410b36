"""Somebody at the page."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.harness.waiting import PATIENCE, eventually

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
MODULES = Path(__file__).parents[2] / "node_modules"
AXE = MODULES / "axe-core" / "axe.min.js"
TICKETS, ACCOUNT = "gamenight:tickets", "gamenight:account"
# Chromium draws its own address bar as web pages, in each context, and starts renderers ahead of
# need. That takes more CPU than most tests do.
OWN_PAGES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
)
# Only the last `--disable-features` counts, so ours repeats what we need of Playwright's.
DISTURBANCES = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "DialMediaRouteProvider,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,Translate"
)


def launch(playwright):
    flags = ["--disable-gpu", "--disable-quic", f"--disable-features={OWN_PAGES},{DISTURBANCES}"]
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


class Visitor:
    """Fails on leaving if the page logged an error, called another host or leaked a token."""

    def __init__(self, browser, api, context):
        self.api = api
        self.page = browser.new_context(**{"reduced_motion": "reduce"} | context).new_page()
        self.page.set_default_timeout(1000 * PATIENCE)
        self.excused = []  # parts of the console's complaints that a test provokes
        self._errors, self._addresses = [], []
        self.page.on(
            "console", lambda line: line.type == "error" and self._errors.append(line.text)
        )
        self.page.on("pageerror", lambda error: self._errors.append(error.stack))
        self.page.on("request", lambda request: self._addresses.append(request.url))
        self.page.on("websocket", lambda socket: self._addresses.append(socket.url))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        tokens = [ticket["token"] for ticket in self._tickets()]
        tokens += [account["key"]] if (account := self.account) else []
        addresses = [*self._addresses, self.page.url]
        self.page.context.close()
        errors = [text for text in self._errors if not any(part in text for part in self.excused)]
        assert not errors, errors
        hosts = {url.split("/")[2] for url in addresses}
        assert hosts == {self.api.url.split("/")[2]}, hosts
        leaks = [url for url in addresses if any(token in url for token in tokens)]
        assert not leaks, leaks

    def _tickets(self):
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", TICKETS) or "[]")

    @property
    def account(self):
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", ACCOUNT) or "null")

    def sign_in(self, player, path=""):
        """As a player who was made through the API. It must come before any page is open."""
        account = {"player": player.id, "name": player.name, "key": player.key}
        store = f"localStorage['{ACCOUNT}'] = {json.dumps(json.dumps(account))}"
        self.page.add_init_script(f"if (!localStorage.once) {{ localStorage.once = 1; {store} }}")
        return self.open(path)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def open(self, path=""):
        self.page.goto(f"{self.api.url}/#/{path}")
        return self

    def sit(self, guest, **notes):
        """Go to a match that was made through the API, with its ticket."""
        ticket = {"match": guest.match, "seat": guest.seat, "token": guest.token, **notes}
        self.open("advice")
        store = "([key, value]) => localStorage.setItem(key, value)"
        self.page.evaluate(store, [TICKETS, json.dumps([ticket])])
        return self.open(f"match/{guest.match}")

    @property
    def guest(self):
        """The newest seat that this browser holds, for asking the server what really happened."""
        expect(self.page.locator(".table")).to_be_visible()
        return self.api.guest(self._tickets()[0])

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, name, confirm=False):
        """One of the buttons in the table's dialog."""
        if not self.page.get_by_role("dialog", name="This table").count():
            self.button("Table").click()
        button = self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True)
        button.click()
        if confirm:
            self.page.locator("dialog .danger").click()

    def action(self, key):
        return self.page.locator(f'[data-action="{key}"]')

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text)

    def catch_up(self, state):
        """To that state or beyond it, since the match may have moved on by itself."""
        table = self.page.locator(".table[data-version]")
        eventually(lambda: int(table.get_attribute("data-version")) >= state["version"])

    def hidden(self, selector):
        """Those of these elements, of which there must be some, that are cut off or covered."""
        found = self.page.locator(selector)
        expect(found.first).to_be_attached()
        return found.evaluate_all(
            """all => all.filter(element => {
                const { x, y, width, height } = element.getBoundingClientRect();
                const above = share => document.elementFromPoint(x + width / 2, y + height * share);
                return ![0.1, 0.9].every(share => element.contains(above(share)));
            }).map(element => element.dataset.piece ?? element.className)"""
        )

    def check_width(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], f"the page is {width} px wide"

    def check_screen(self):
        """Nothing scrolls sideways, and axe has no serious finding."""
        self.check_width()
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        serious = [
            (fault["id"], node["target"], node["failureSummary"])
            for fault in found["violations"]
            for node in fault["nodes"]
            if node["impact"] in ("serious", "critical")
        ]
        assert not serious, serious
