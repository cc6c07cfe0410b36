"""Games and bots as other people might write them."""
