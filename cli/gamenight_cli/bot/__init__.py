"""`gamenight bot`: a bot as the arena loads it, in processes of its own, as a player."""
