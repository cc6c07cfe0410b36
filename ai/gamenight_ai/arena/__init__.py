"""Plays bots against each other, with no server, and measures them."""

from gamenight_ai.arena.entrants import BadBot
from gamenight_ai.arena.report import Report, Standing
from gamenight_ai.arena.series import run_arena

__all__ = ["BadBot", "Report", "Standing", "run_arena"]
