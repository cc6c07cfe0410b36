"""The load test. `docs/load-testing.md` explains it.

Importing locust patches the process. `options` and `judging` don't, so tests may use them.
"""
