"""Farkle's house rules."""

from typing import Annotated

from msgspec import Meta

from gamenight_games.farkle.pieces import STEP
from gamenight_games.wire import Options

PRESETS: dict[str, dict[str, object]] = {
    "low": {"three_pairs": 750, "four_with_pair": 0, "straight": 1000},
    "simple": {
        "three_pairs": 0,
        "four_with_pair": 0,
        "straight": 0,
        "farkle_penalty": 0,
        "last_round": False,
    },
}


def _points(title: str, description: str, least: int, most: int) -> Meta:
    return Meta(title=title, description=description, ge=least, le=most, multiple_of=STEP)


def _combination(title: str, dice: str) -> Meta:
    return _points(title, f"Points for {dice}. 0 means no such combination.", 0, 10_000)


class FarkleOptions(Options, frozen=True, kw_only=True):
    """House rules for Farkle. All points are multiples of 50."""

    target: Annotated[
        int, _points("Target", "Banking to this score or more ends the game.", 500, 20_000)
    ] = 10_000
    opening_minimum: Annotated[
        int, _points("Opening minimum", "The least that your first bank may be.", 0, 1000)
    ] = 0
    farkle_penalty: Annotated[
        int, _points("Farkle penalty", "What three Farkles in a row cost.", 0, 2000)
    ] = 1000
    last_round: Annotated[
        bool,
        Meta(
            title="Last round",
            description="Once somebody reaches the target, everyone else has one more turn.",
        ),
    ] = True
    three_ones: Annotated[int, _combination("Three 1s", "three 1s")] = 1000
    three_pairs: Annotated[int, _combination("Three pairs", "pairs of three faces")] = 1500
    four_with_pair: Annotated[
        int, _combination("Four with a pair", "four of one face and two of another")
    ] = 1500
    straight: Annotated[int, _combination("Straight", "one of each face")] = 3000
    two_triples: Annotated[int, _combination("Two triples", "two triples in one roll")] = 0
    four_of_a_kind: Annotated[int, _combination("Four of a kind", "four of one face")] = 0
    five_of_a_kind: Annotated[int, _combination("Five of a kind", "five of one face")] = 0
    six_of_a_kind: Annotated[int, _combination("Six of a kind", "six of one face")] = 0
    teams: Annotated[
        tuple[tuple[int, ...], ...] | None,
        Meta(
            title="Teams",
            description="The seats of each team, as in [[0, 2], [1, 3]]. A team shares its score, "
            "and its members take its turns in rotation.",
        ),
    ] = None
