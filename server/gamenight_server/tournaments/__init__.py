"""Tournaments: who sits with whom in each round, and how the entrants stand."""
