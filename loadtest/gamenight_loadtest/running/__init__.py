"""What happens around the users, in the processes that run them and the one that leads."""
