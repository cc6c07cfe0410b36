"""A Redis of the server's own, for when it is given no URL."""
