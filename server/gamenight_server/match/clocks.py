"""When a player's time for a decision runs out."""

from gamenight_server.match.model import Match


def deadline(match: Match) -> float | None:
    """None if no clock runs. In private it runs for anyone, so as to tell nothing."""
    if not match.settings.turn_seconds:
        return None
    if any(map(match.is_prompted, match.deciders)) or (match.in_private and not match.rests):
        return match.asked_at + match.settings.turn_seconds
    return None
