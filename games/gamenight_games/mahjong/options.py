"""Mahjong's house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from gamenight_games.wire import Options

Length = Literal["hand", "east", "south"]


class MahjongOptions(Options, frozen=True, kw_only=True):
    """House rules for mahjong. The first seat is the first dealer."""

    variant: Annotated[
        Literal["riichi"],
        Meta(title="Variant", description="riichi: Japanese mahjong, under Tenhou's rules."),
    ] = "riichi"
    length: Annotated[
        Length,
        Meta(
            title="Length",
            description="hand: one deal. east: everyone is the dealer once. south: twice.",
        ),
    ] = "east"
