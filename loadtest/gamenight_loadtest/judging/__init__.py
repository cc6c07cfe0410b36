"""What a run comes to, as pure functions of what the generators have reported."""
