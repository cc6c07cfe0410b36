"""Players, their devices and ratings, and the archive."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "1", None

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "duties",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "links",
        sa.Column("code", sa.LargeBinary(), nullable=False),
        sa.Column("device", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("code"),
        sa.UniqueConstraint("device"),
    )
    op.create_index("ix_links_expires", "links", ["expires"])
    op.create_table(
        "matches",
        sa.Column("number", NUMBER, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("finished", sa.Double(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("summary", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("number"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_matches_finished", "matches", ["finished"])
    op.create_index("matches_by_id", "matches", ["id", "created"], unique=True)
    op.create_table(
        "players",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("folded", sa.Text()),
        sa.Column("looks", sa.Text()),
        sa.Column("recovery", sa.LargeBinary()),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("renamed", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("folded"),
        sa.UniqueConstraint("looks"),
        sa.UniqueConstraint("recovery"),
    )
    op.create_index("players_by_kind", "players", ["bot", "folded"])
    op.create_table(
        "devices",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("revoked", sa.Boolean(), nullable=False),
        sa.Column("edition", sa.Integer(), nullable=False),
        sa.Column("published", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["players.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_devices_player", "devices", ["player"])
    op.create_index("ix_devices_published", "devices", ["published"])
    op.create_table(
        "pages",
        sa.Column("match", NUMBER, nullable=False),
        sa.Column("last", sa.Integer(), nullable=False),
        sa.Column("first", sa.Integer(), nullable=False),
        sa.Column("entries", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["match"], ["matches.number"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("match", "last"),
    )
    op.create_table(
        "parts",
        sa.Column("match", NUMBER, nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("audience", sa.Integer(), nullable=False),
        sa.Column("outdated", sa.Boolean(), nullable=False),
        sa.Column("rating", sa.Double()),
        sa.Column("deviation", sa.Double()),
        sa.Column("change", sa.Double()),
        sa.ForeignKeyConstraint(["match"], ["matches.number"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player"], ["players.id"]),
        sa.PrimaryKeyConstraint("match", "player"),
    )
    op.create_index("parts_by_game", "parts", ["player", "game", "match"])
    op.create_index("parts_by_player", "parts", ["player", "match"])
    op.create_index("parts_outdated", "parts", ["outdated", "match"])
    op.create_table(
        "ratings",
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["players.id"]),
        sa.PrimaryKeyConstraint("player", "game", "seats"),
    )
    op.create_index(
        "ratings_by_kind",
        "ratings",
        ["game", "seats", "settled", "hidden", "bot", "rating", "player"],
    )
    op.create_index(
        "ratings_ranked", "ratings", ["game", "seats", "settled", "hidden", "rating", "player"]
    )
    op.create_table(
        "states",
        sa.Column("match", NUMBER, nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["match"], ["matches.number"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("match"),
    )
    op.execute("INSERT INTO duties (name, due) VALUES ('intake', 0), ('discarded', 0)")
