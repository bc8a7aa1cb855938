"""Adds what version 1.1 stores. It only adds columns and tables, so every row stays as it is."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("changes", sa.Column("author", sa.String(), nullable=True))
    op.add_column(
        "changes", sa.Column("journaled", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "journals",
        sa.Column("change_id", sa.Integer(), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["change_id"], ["changes.id"], name="fk_journals_change_id"),
        sa.PrimaryKeyConstraint("change_id", name="pk_journals"),
    )

    op.create_table(
        "settings",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_settings"),
    )
    op.create_table(
        "house_rules",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("rules_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["rules_id"], ["rule_sets.id"], name="fk_house_rules_rules_id"),
        sa.PrimaryKeyConstraint("key", name="pk_house_rules"),
    )

    op.add_column("tournaments", sa.Column("minutes", sa.Integer(), nullable=True))
    op.add_column("tournaments", sa.Column("first_table", sa.Integer(), nullable=True))
    op.add_column("entrants", sa.Column("team", sa.String(), nullable=True))
    op.add_column("matches", sa.Column("stage", sa.Integer(), nullable=True))
    op.add_column("matches", sa.Column("seated_at", sa.DateTime(timezone=True), nullable=True))
