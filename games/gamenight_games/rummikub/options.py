"""Rummikub's house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from gamenight_games.wire import Options

JokerRule = Literal["from_rack", "free"]

PRESETS = {"publisher": {"joker_rule": "free"}}


class RummikubOptions(Options, frozen=True, kw_only=True):
    """House rules for Rummikub."""

    hands: Annotated[
        int,
        Meta(ge=1, le=16, title="Hands", description="How many to play. The highest total wins."),
    ] = 1
    opening_minimum: Annotated[
        int,
        Meta(
            ge=0,
            le=50,
            title="Opening minimum",
            description="What your first melds must be worth together.",
        ),
    ] = 30
    rearrange_on_opening: Annotated[
        bool,
        Meta(
            title="Rearrange on opening",
            description="Whether you may use the table in the turn in which you open.",
        ),
    ] = False
    joker_rule: Annotated[
        JokerRule,
        Meta(
            title="Jokers on the table",
            description="from_rack: a joker is freed only by its matching tile from your rack. "
            "free: it may be moved like any other tile.",
        ),
    ] = "from_rack"
