"""What bounds a match's log. Each kind of version has its own, so none can use up another's."""

VERSION_LIMIT = 20_000  # of those in which the game moves on
CHAT_LIMIT = 2000
JOIN_LIMIT = 25_000  # which bounds leaving too
HANDOVER_LIMIT = 64  # of one seat in play, as every state lists them
PAUSE_LIMIT = 1000
