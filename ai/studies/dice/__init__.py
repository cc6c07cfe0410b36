"""Benchmarks of the Farkle and Heckmeck experts."""
