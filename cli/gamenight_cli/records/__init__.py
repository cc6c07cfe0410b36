"""Fetches, reads and checks the record of a finished match. None of it needs a server."""
