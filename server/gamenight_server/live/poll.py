"""A request that waits for its match to change."""

import asyncio
from collections.abc import Callable

from gamenight_protocol.errors import ApiError, BadToken, Forbidden
from gamenight_protocol.requests import Follow
from gamenight_server.live.delivery import Delivery
from gamenight_server.match import access
from gamenight_server.match.model import Digest, Match

Condition = Callable[[Match], bool]


def awaited(query: Follow, start: Match, seat: int | None, moved: bool) -> Condition:
    """What a poll waits for, given the match as the request found it, or left it by a move."""
    if query.until == "prompt":
        return lambda match: match.is_prompted(seat) or match.status == "finished"
    version = start.version if query.after is None else query.after
    # Whoever has just moved shouldn't wait for a change that only their next move can bring.
    nothing_to_wait_for = moved and (start.is_prompted(seat) or start.status == "finished")
    prompt = _open_decision(start, seat)
    return lambda match: (
        nothing_to_wait_for or match.version > version or _open_decision(match, seat) != prompt
    )


def _open_decision(match: Match, seat: int | None) -> int | None:
    return match.answered[seat] + 1 if seat is not None and match.is_prompted(seat) else None


class Poll:
    """Sets `over` when there is reason to read the match again and answer."""

    def __init__(self, token: Digest | None, address: str) -> None:
        self.address = address
        self.over = asyncio.Event()
        self._token = token
        self._condition: Condition | None = None

    def wait_for(self, condition: Condition) -> None:
        """What was offered before this is no newer than the match that it was made from."""
        self._condition = condition

    def offer(self, delivery: Delivery) -> None:
        news = delivery.news
        try:
            access.viewer(news.match, self._token)
        except (BadToken, Forbidden):
            self.over.set()
        if self._condition and (news.reset or self._condition(news.match)):
            self.over.set()

    def dismiss(self, error: ApiError) -> None:
        self.over.set()
