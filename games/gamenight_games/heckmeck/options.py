"""Heckmeck's house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from gamenight_games.wire import Options

BustRule = Literal["flip", "return", "return_and_flip"]

PRESETS = {"publisher": {"bust": "return"}, "short": {"bust": "return_and_flip"}}


class HeckmeckOptions(Options, frozen=True, kw_only=True):
    """House rules for Heckmeck."""

    bust: Annotated[
        BustRule,
        Meta(
            title="After a bust",
            description="flip: the highest centre tile is turned down. return: your top tile goes "
            "back, then the highest is turned down unless it is that one. return_and_flip: it is "
            "turned down even then.",
        ),
    ] = "flip"
