"""The manual's pages, and their blocks of code."""

import re

from loadtest.servers import ROOT

PAGES = [
    *(ROOT / name for name in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md")),
    *sorted((ROOT / "docs").rglob("*.md")),
]
USUAL_URL = "http://127.0.0.1:8000"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return [code for kind, code in BLOCK.findall(text_of(page)) if kind == language]


def rows(page):
    """Table rows that start with a name in code: the name, and the next cell."""
    return dict(re.findall(r"^\| `([^`]+)` \|([^|]*)\|", text_of(page), re.MULTILINE))
