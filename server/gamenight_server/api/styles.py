"""Style sheets are written with nested rules, and served without.

Safari 16.4 drops every nested rule, and up to 17.1 those that begin with an element's name.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import tinycss2

GROUPING_RULES = {"container", "layer", "media", "supports"}


def unnested(sheet: str) -> str:
    rules = tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)
    return "\n".join(_flat(rules, "")) + "\n"


def _flat(nodes: list[Any], parent: str) -> Iterator[str]:
    """In the order of the source. What can't be parsed is dropped, as a browser would drop it."""
    for kind, run in groupby(nodes, lambda node: node.type):
        if kind == "declaration":
            yield f"{parent} {{ {'; '.join(node.serialize() for node in run)} }}"
        elif kind != "error":
            for rule in run:
                yield from _flat_rule(rule, parent)


def _flat_rule(rule: Any, parent: str) -> Iterator[str]:
    if rule.type == "qualified-rule":
        yield from _flat(_inside(rule), _selectors(rule.prelude, parent))
    elif rule.lower_at_keyword in GROUPING_RULES and rule.content is not None:
        yield f"@{rule.at_keyword}{tinycss2.serialize(rule.prelude)}{{"
        yield from _flat(_inside(rule), parent)
        yield "}"
    else:
        yield rule.serialize()


def _inside(rule: Any) -> Any:
    return tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)


def _selectors(prelude: list[Any], parent: str) -> str:
    """`&` means `:is(parent)`, and a selector without one begins with it."""
    if not parent:
        return str(tinycss2.serialize(prelude).strip())
    whole = []
    for is_comma, run in groupby(prelude, lambda token: token == ","):
        if not is_comma:
            tokens = list(run)
            text = _spelt(tokens, f":is({parent})").strip()
            is_relative = text == tinycss2.serialize(tokens).strip() or text[0] in ">+~"
            whole.append(f":is({parent}) {text}" if is_relative else text)
    return ", ".join(whole)


def _spelt(tokens: list[Any], ampersand: str) -> str:
    def spell(token: Any) -> str:
        if token.type == "function":
            return f"{token.name}({_spelt(token.arguments, ampersand)})"
        return ampersand if token == "&" else str(token.serialize())

    return "".join(map(spell, tokens))
