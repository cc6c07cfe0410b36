"""Players who last: their keys, their ratings and the archive of their matches."""
