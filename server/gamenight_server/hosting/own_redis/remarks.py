"""Picks out the warnings among the lines that Redis prints."""

import re

_STAMP = re.compile(r"\d+:(?:[A-Z] \d+ \w+ \d+ [\d:.]+ (?P<level>\S)|signal-handler \(\d+\)) ")
# Redis marks these as warnings too, though it prints them whenever it starts or stops.
_ROUTINE = re.compile(
    r"oO0OoO0|just started|Configuration loaded|Server initialized|requested shutdown|bye bye"
    r"|does not require authentication"  # only this user can open its socket
    r"|overcommit|Transparent Huge Pages|TCP backlog"  # a rewrite that does fail has its own line
)
_ADVICE = re.compile(r"[:.] (?:make a backup|You can).*|\S*(?:redis|valkey)-check-.*", re.I)


def warning_in(line: str) -> str | None:
    """Without its advice, which is about tools and settings that the user doesn't have."""
    stamp = _STAMP.match(line)
    if (stamp and stamp["level"] != "#") or _ROUTINE.search(line):
        return None
    return _ADVICE.sub("", line[stamp.end() if stamp else 0 :]).strip() or None
