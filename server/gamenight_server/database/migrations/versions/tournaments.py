"""Tournaments."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "2", "1"

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("number", NUMBER, primary_key=True),
        sa.Column("id", sa.Text(), nullable=False, unique=True),
        sa.Column("organiser", sa.Text(), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("finished", sa.Double(), index=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("due", sa.Double(), index=True),
        sa.Column("listing", sa.LargeBinary(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.Index("tournaments_listed", "public", "number"),
        sa.Index("tournaments_by_organiser", "organiser", "finished"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "rounds",
        _tournament(),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("tables", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "attendance",
        _tournament(),
        sa.Column("player", sa.Text(), sa.ForeignKey("players.id"), primary_key=True),
        sa.Index("attendance_by_player", "player", "tournament"),
    )


def _tournament() -> sa.Column[int]:
    reference = sa.ForeignKey("tournaments.number", ondelete="CASCADE")
    return sa.Column("tournament", NUMBER, reference, primary_key=True)
