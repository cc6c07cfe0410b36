"""Dice as people type them: `1 1 5`, `115` or `⚀⚀⚄`, and a game's own words for a face."""

import re
from collections.abc import Mapping
from unicodedata import normalize

_FACES = {sign: face for signs in ("123456", "⚀⚁⚂⚃⚄⚅") for face, sign in enumerate(signs, 1)}
# A word, or any other sign but those that part dice. Each digit is a die.
_DIE = re.compile(r"[a-z]+|[^\s,;]")


def read_dice(text: str, words: Mapping[str, int] = {}) -> list[int]:
    """Words are in lower case. One of a single letter may be run together, as in `55ww`."""
    known, dice = {**_FACES, **words}, []
    for typed in _DIE.findall(normalize("NFKC", text).lower()):
        signs = [typed] if typed in known else list(typed)
        if not all(sign in known for sign in signs):
            others = f", or {' or '.join(words)}" if words else ""
            raise ValueError(f"{typed[:20]!r} is no die: write 1 to 6{others}")
        dice += [known[sign] for sign in signs]
    return dice
