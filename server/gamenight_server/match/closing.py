"""The operator's command."""

from msgspec.structs import replace

from gamenight_server.match.draft import Draft
from gamenight_server.match.model import Change, Match


def close(match: Match, now: float) -> Change:
    """End a match and unlist it. A result that it already has stands."""
    if match.status == "finished" and not match.settings.public:
        return Change(match)
    draft = Draft(match, now)
    rated = match.settings.rated and match.status == "finished"
    draft.update(settings=replace(match.settings, public=False, rated=rated))
    if match.status != "finished":
        draft.call_off("abandoned")
    return draft.done()
