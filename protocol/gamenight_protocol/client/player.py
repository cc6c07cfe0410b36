"""What can be looked up about a player."""

from collections.abc import AsyncGenerator, AsyncIterator

from gamenight_protocol.client.exports import records
from gamenight_protocol.client.rest import Request, Rest, segment
from gamenight_protocol.messages import Record
from gamenight_protocol.players import PastMatch, PastMatches, Profile, RatingCourse, RatingPoint


class Player:
    """Others see only the public and rated matches. With their own key, a player sees all."""

    def __init__(self, rest: Rest, name: str) -> None:
        self._rest = rest
        self._path = f"/v1/players/{segment(name)}"

    async def profile(self) -> Profile:
        return await self._rest.fetch(Request("GET", self._path), Profile)

    def matches(self, *, game: str | None = None) -> AsyncIterator[PastMatch]:
        """Finished matches, newest first. Pages are fetched as they are needed."""
        return self._rest.pages(self._request("matches", game), PastMatches, "matches")

    def records(self, *, game: str | None = None) -> AsyncGenerator[Record, None]:
        """Their records, streamed."""
        return records(self._rest, self._request("records", game))

    async def rating_course(self, game: str, *, seats: int | None = None) -> list[RatingPoint]:
        """The last 500 values of a rating, oldest first."""
        request = Request("GET", f"{self._path}/ratings/{segment(game)}", query={"seats": seats})
        return (await self._rest.fetch(request, RatingCourse)).points

    def _request(self, route: str, game: str | None) -> Request:
        return Request("GET", f"{self._path}/{route}", self._rest.key, query={"game": game})
