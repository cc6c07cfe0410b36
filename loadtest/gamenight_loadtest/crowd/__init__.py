"""What the users are made of."""
