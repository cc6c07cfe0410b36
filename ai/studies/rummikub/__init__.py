"""Checks and benchmarks of the Rummikub solver and bots."""
