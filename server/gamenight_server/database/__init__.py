"""SQL and its migrations, and nothing else. A query is a plain function of a connection."""
