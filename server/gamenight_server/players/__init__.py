"""What lasts: players and their keys, ratings, and the archive."""
