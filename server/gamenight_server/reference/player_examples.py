"""Examples of the messages about players."""

from collections.abc import Iterator

from msgspec import Struct

from gamenight_protocol import accounts, players, requests
from gamenight_server.match import access, present
from gamenight_server.match.model import Match
from gamenight_server.play.credentials import Credentials
from gamenight_server.players import codes
from gamenight_server.store import keys

_SECRETS = Credentials("Ada's key", "sign up", None)
PLAYER = keys.make_long_id(_SECRETS.derive("player"))


def player_examples(finished: Match, now: float) -> Iterator[Struct]:
    yield from _accounts(now)
    match, game, seats = finished.id, finished.game.id, len(finished.seats)
    yield requests.Decline("Only rated matches, please.")
    own = players.OpenMatch(match, game, "playing", 0, True, now + 60)
    invitation = players.Invitation(match, game, 1, "Grace")
    yield players.Me(PLAYER, "Ada", False, "3f9c1a7be0d24c58", [own], [invitation])
    rating = players.PlayerRating(game, seats, 1562.5, 61.0, 34, True)
    yield players.Profiles([players.Profile(PLAYER, "Ada", False, True, [rating])], None)
    ending = present.seats(finished), present.result(finished)
    yield players.PastMatches([players.PastMatch(match, game, now, *ending, False)], None)
    yield players.RatingCourse([players.RatingPoint(match, now, 1562.5, 61.0)])
    yield players.Leaderboard([players.Ranked(PLAYER, "Ada", False, 1562.5, 61.0, 34)], None)


def _accounts(now: float) -> Iterator[Struct]:
    key = accounts.KEY_PREFIX + _SECRETS.text("key")
    recovery = codes.make(_SECRETS.derive("recovery"), codes.RECOVERY_LENGTH)
    code = codes.make(_SECRETS.derive("code"), codes.LINK_LENGTH)
    yield from (accounts.SignUp("Ada"), accounts.SignedUp(PLAYER, "Ada", key, recovery))
    yield from (accounts.Recover(recovery), accounts.Recovery(recovery))
    yield from (accounts.NewLink("Phone"), accounts.Link(code, _SECRETS.token, now + 600))
    yield from (accounts.Approve(code), accounts.Collect(_SECRETS.token))
    yield accounts.Collected(accounts.SignedIn(PLAYER, "Ada", key))
    yield accounts.Devices([accounts.Device(access.digest(key).hex(), "Phone", now, True)])
