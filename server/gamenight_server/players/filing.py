"""The transactions that write the archive."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection

from gamenight_server.database import archive, standings
from gamenight_server.database.archive import Audience, Cover, Member, Page
from gamenight_server.match import present, rated
from gamenight_server.match.model import Match
from gamenight_server.match.persons import player_of
from gamenight_server.match.renaming import Renaming
from gamenight_server.players import packing, ratings
from gamenight_server.players.ratings import Rating

NOTICE_SECONDS = 2  # for which a node may still seat a player under their old name


def cover_of(match: Match, finished: float) -> Cover:
    summary, state = packing.pack_summary(match, finished), packing.pack_state(match)
    return Cover(match.id, match.created, finished, match.version, summary, state)


def file(
    connection: Connection, match: Match, cover: Cover, log: Sequence[Page], named: Collection[str]
) -> bool:
    """Archive a match and move its ratings, unless another node has just done so."""
    members = {each.id: each for each in archive.lock_members(connection, named)}
    number = archive.file(connection, cover, log)
    if number is None:
        return False
    moved = _move_ratings(connection, match, members)
    unmoved = dict.fromkeys(("rating", "deviation", "change"))
    parts = [
        {
            "match": number,
            "player": member.id,
            "game": match.game.id,
            "seats": len(match.seats),
            "audience": _audience(match, member.id).value,
            "outdated": member.renamed > match.created - NOTICE_SECONDS,
            **moved.get(member.id, unmoved),
        }
        for member in members.values()
    ]
    archive.add_parts(connection, parts)
    return True


def _audience(match: Match, player: str) -> Audience:
    played = any(
        player in (seat.player, *(each.player for each in seat.earlier)) for seat in match.seats
    )
    if played and (match.settings.public or match.settings.rated):
        return Audience.ANYBODY
    return Audience.THEMSELF if played or player == player_of(match.host) else Audience.NOBODY


def _move_ratings(
    connection: Connection, match: Match, members: Mapping[str, Member]
) -> dict[str, dict[str, float]]:
    places = rated.places(match)
    if places is None:
        return {}
    table = game, seats = match.game.id, len(match.seats)
    found = standings.ratings_of(connection, members)
    known = {each.player: each for each in found if (each.game, each.seats) == table}
    fixed = ratings.anchors(game, seats)

    def rating_of(entrant: rated.Entrant) -> Rating:
        if own := known.get(entrant.player or ""):
            return Rating(own.rating, own.deviation)
        return fixed.get(entrant.bot or "") or ratings.first(game, seats)

    entrants = list(map(rated.entrant, match.seats))
    before = list(map(rating_of, entrants))
    after = ratings.rate(game, before, places, present.result(match).forfeits or ())
    moved = {}
    for (player, _), old, new in zip(entrants, before, after, strict=True):
        if player is not None and player in members:
            count = known[player].matches + 1 if player in known else 1
            settled = ratings.is_settled(game, seats, new, count)
            row = standings.Rated(player, game, seats, new.rating, new.deviation, count, settled)
            standings.put_rating(connection, members[player], row)
            change = new.rating - old.rating
            moved[player] = {"rating": new.rating, "deviation": new.deviation, "change": change}
    return moved


def rename(connection: Connection, number: int) -> None:
    """Give a match's players their present names, and take out those who have left."""
    names = archive.take_present_names(connection, number)
    state = archive.state_of(connection, number)
    if state is None:
        return
    match = packing.unpack_state(state)
    renaming = Renaming(match, names)
    for page in archive.pages_between(connection, number, 0, match.version):
        entries = list(renaming.entries(packing.unpack_page(page, match)))
        archive.put_page(connection, number, packing.pack_page(entries))
    cover = cover_of(renaming.match(), archive.finished_at(connection, number))
    archive.put_cover(connection, number, cover.summary, cover.state)
