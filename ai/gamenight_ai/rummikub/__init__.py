"""Bots for Rummikub."""

from collections.abc import Mapping

from gamenight_ai.contract import AnyBot
from gamenight_ai.rummikub.coach import Coach
from gamenight_ai.rummikub.easy import Easy
from gamenight_ai.rummikub.expert import Expert
from gamenight_ai.rummikub.normal import Normal

BOTS: Mapping[str, type[AnyBot]] = {
    "easy": Easy,
    "normal": Normal,
    "coach": Coach,
    "expert": Expert,
}
