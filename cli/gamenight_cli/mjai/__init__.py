"""The mjai protocol: a bridge that seats other people's mahjong bots, and logs for their tools."""
