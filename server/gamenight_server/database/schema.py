"""The tables as they are now. Each change to them is a new file in `migrations/versions/`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "2"

metadata = MetaData()
Number = BigInteger().with_variant(Integer, "sqlite")  # which counts up only for that very type

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    # The next four are null once a player has left. Their id stays, so that ratings still add up.
    Column("name", Text),
    Column("folded", Text, unique=True),
    Column("looks", Text, unique=True),
    Column("recovery", LargeBinary, unique=True),
    Column("bot", Boolean, nullable=False),
    Column("banned", Boolean, nullable=False),
    Column("created", Double, nullable=False),
    Column("renamed", Double, nullable=False),
    Index("players_by_kind", "bot", "folded"),
)

devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),  # the hash of its key
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("label", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("revoked", Boolean, nullable=False),
    Column("edition", Integer, nullable=False),
    Column("published", Boolean, nullable=False, index=True),  # whether Redis has this edition
)

links = Table(
    "links",
    metadata,
    Column("code", LargeBinary, primary_key=True),  # its hash
    Column("device", Text, nullable=False, unique=True),
    Column("label", Text, nullable=False),
    Column("expires", Double, nullable=False, index=True),
)

matches = Table(
    "matches",
    metadata,
    Column("number", Number, primary_key=True),  # the order in which they have moved ratings
    Column("id", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("finished", Double, nullable=False, index=True),
    Column("version", Integer, nullable=False),
    Column("summary", LargeBinary, nullable=False),
    # A repeated request can make an id again, once Redis has dropped its match.
    Index("matches_by_id", "id", "created", unique=True),
    sqlite_autoincrement=True,
)

states = Table(
    "states",
    metadata,
    Column("match", ForeignKey("matches.number", ondelete="CASCADE"), primary_key=True),
    Column("state", LargeBinary, nullable=False),
)

pages = Table(
    "pages",
    metadata,
    Column("match", ForeignKey("matches.number", ondelete="CASCADE"), primary_key=True),
    Column("last", Integer, primary_key=True),  # version
    Column("first", Integer, nullable=False),
    Column("entries", LargeBinary, nullable=False),
)

# A player's part in a match. Whoever it only names, such as an invited player, has one too.
parts = Table(
    "parts",
    metadata,
    Column("match", ForeignKey("matches.number", ondelete="CASCADE"), primary_key=True),
    Column("player", ForeignKey("players.id"), primary_key=True),
    Column("game", Text, nullable=False),
    Column("seats", Integer, nullable=False),
    Column("audience", Integer, nullable=False),  # who finds it in their history: an `Audience`
    Column("outdated", Boolean, nullable=False),  # whether the match still has an old name
    Column("rating", Double),
    Column("deviation", Double),
    Column("change", Double),
    Index("parts_by_player", "player", "match"),
    Index("parts_by_game", "player", "game", "match"),
    Index("parts_outdated", "outdated", "match"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("player", ForeignKey("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("seats", Integer, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    Column("settled", Boolean, nullable=False),
    # These two repeat the player's, so that a page of a leaderboard is one stretch of an index.
    Column("bot", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Index("ratings_ranked", "game", "seats", "settled", "hidden", "rating", "player"),
    Index("ratings_by_kind", "game", "seats", "settled", "hidden", "bot", "rating", "player"),
)

duties = Table(
    "duties",
    metadata,
    Column("name", Text, primary_key=True),
    Column("due", Double, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("number", Number, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("organiser", ForeignKey("players.id"), nullable=False),
    Column("public", Boolean, nullable=False),
    Column("finished", Double, index=True),
    Column("revision", Integer, nullable=False),
    Column("due", Double, index=True),  # when its tables must next be looked after
    Column("listing", LargeBinary, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("tournaments_listed", "public", "number"),
    Index("tournaments_by_organiser", "organiser", "finished"),
    sqlite_autoincrement=True,
)

rounds = Table(
    "rounds",
    metadata,
    Column("tournament", ForeignKey("tournaments.number", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("tables", LargeBinary, nullable=False),
)

# The players who organise a tournament or have entered it.
attendance = Table(
    "attendance",
    metadata,
    Column("tournament", ForeignKey("tournaments.number", ondelete="CASCADE"), primary_key=True),
    Column("player", ForeignKey("players.id"), primary_key=True),
    Index("attendance_by_player", "player", "tournament"),
)
