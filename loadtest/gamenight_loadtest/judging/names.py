"""The names under which times and failures are reported, where the verdict goes by them."""

ACK, REST_ACK = "move to ack", "move to ack (REST)"
TO_OTHER_SEATS, TO_SPECTATORS = "move to other seats", "move to spectators"
MOVES = (ACK, REST_ACK, TO_OTHER_SEATS)

LATENESS = "bot lateness"
HINT, ADVICE = "hint", "advice"
SIGN_UP, LEADERBOARD, PLAYERS = "sign up", "leaderboard", "list players"
PROFILE, HISTORY = "profile", "history"
QUERIES = (SIGN_UP, LEADERBOARD, PLAYERS, PROFILE, HISTORY)  # these wait for the database
HEALTH, READINESS = "health check", "readiness check"  # only the second needs Redis
NEW_CONNECTION = "health check, connecting"
LAG = "generator lag"
WHOLE_MATCH = "whole match"
OF_NO_USER = (HEALTH, READINESS, NEW_CONNECTION, LAG)

NO_ANSWER, STALLED, UNANSWERED = "no answer", "stalled match", "unanswered at the end"
TIMEOUTS = (NO_ANSWER, STALLED, UNANSWERED)

RATE_LIMITED, UNAVAILABLE, NO_ADVICE = "rate limited", "unavailable", "no advice"
CLOSED = "closed socket"
# Too much load explains these. Any other failure is a wrong answer, at whatever load.
OVERLOAD = (*TIMEOUTS, RATE_LIMITED, UNAVAILABLE, NO_ADVICE, CLOSED)
