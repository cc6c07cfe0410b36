"""Style sheets are written with nested rules, and served without.

Safari 16.4 drops every nested rule, and up to 17.1 those that begin with an element's name. It has
no `@scope` either, so a sheet is kept to a part of the page by its selectors.
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import tinycss2

GROUPING_RULES = {"container", "layer", "media", "supports"}

Scope = Callable[[str], str]  # rewrites each selector that is nested in no other


def everywhere(selector: str) -> str:
    return selector


def within(root: str) -> Scope:
    """The sheet calls that element `:scope` or `:root`. No selector gains weight."""

    def scope(selector: str) -> str:
        rooted, found = re.subn(r"^:(scope|root)\b", f":where({root})", selector)
        return rooted if found else f":where({root}) {selector}"

    return scope


def outside(root: str) -> Scope:
    def scope(selector: str) -> str:
        element, colons, part = selector.partition("::")
        return f"{element}:where(:not({root} *)){colons}{part}"

    return scope


def unnested(sheet: str, scope: Scope = everywhere) -> str:
    rules = tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)
    return "\n".join(_flat(rules, "", scope)) + "\n"


def _flat(nodes: list[Any], parent: str, scope: Scope) -> Iterator[str]:
    """In the order of the source. What can't be parsed is dropped, as a browser would drop it."""
    for kind, run in groupby(nodes, lambda node: node.type):
        if kind == "declaration":
            yield f"{parent} {{ {'; '.join(node.serialize() for node in run)} }}"
        elif kind != "error":
            for rule in run:
                yield from _flat_rule(rule, parent, scope)


def _flat_rule(rule: Any, parent: str, scope: Scope) -> Iterator[str]:
    if rule.type == "qualified-rule":
        yield from _flat(_inside(rule), _selectors(rule.prelude, parent, scope), scope)
    elif rule.lower_at_keyword in GROUPING_RULES and rule.content is not None:
        yield f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{"
        yield from _flat(_inside(rule), parent, scope)
        yield "}"
    else:
        yield rule.serialize()


def _inside(rule: Any) -> Any:
    return tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)


def _selectors(prelude: list[Any], parent: str, scope: Scope) -> str:
    """`&` means `:is(parent)`, and a selector without one begins with it."""
    whole = []
    for is_comma, run in groupby(prelude, lambda token: token == ","):
        if is_comma:
            continue
        tokens = list(run)
        written = tinycss2.serialize(tokens).strip()
        if parent:
            text = _spelt(tokens, f":is({parent})").strip()
            is_relative = text == written or text[0] in ">+~"
            whole.append(f":is({parent}) {text}" if is_relative else text)
        else:
            whole.append(scope(written))
    return ", ".join(whole)


def _spelt(tokens: list[Any], ampersand: str) -> str:
    def spell(token: Any) -> str:
        if token.type == "function":
            return f"{token.name}({_spelt(token.arguments, ampersand)})"
        return ampersand if token == "&" else str(token.serialize())

    return "".join(map(spell, tokens))
