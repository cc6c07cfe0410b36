"""What the referee is asked to do to a match."""

from collections.abc import Callable, Sequence

from gamenight_protocol.requests import Play
from gamenight_server.match import playing
from gamenight_server.match.model import Change, Digest, Match
from gamenight_server.store.commits import Swap
from gamenight_server.store.news import News

Command = Callable[[Match, float], Change]
Swaps = Callable[[Match], Sequence[Swap]]
Then = Callable[[News | Exception], None]


class Errand:
    """`then` is called once, before any watcher is told, with the match as saved or a refusal."""

    swaps: Swaps | None = None
    mark: str | None = None  # one to look up in the log, whenever the match is loaded
    mark_is_known = False
    attempts = 0

    def __init__(self, match_id: str, command: Command, address: str, then: Then) -> None:
        self.match_id = match_id
        self._command = command
        self.address = address  # of whoever asks; empty for the server's own chores
        self.then = then

    def decide(self, match: Match, now: float) -> Change:
        return self._command(match, now)


class MoveErrand(Errand):
    """A player's move. The `mark` and `after` say what history they made it on."""

    def __init__(
        self,
        match_id: str,
        token: Digest | None,
        play: Play,
        after: int | None,
        address: str,
        then: Then,
    ) -> None:
        self.match_id = match_id
        self.mark = play.mark
        self.address = address
        self.then = then
        self._token = token
        self._play = play
        self._after = after or 0

    def decide(self, match: Match, now: float) -> Change:
        known = self.mark_is_known or self.mark is None or self.mark == match.mark
        lost = not known or self._after > match.version
        return playing.play(match, now, self._token, self._play, lost)
