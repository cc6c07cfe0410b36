"""Benchmarks of the mahjong bots."""
