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
    op.add_column("matches", sa.Column("second_partner_deals", sa.Boolean(), nullable=True))
    op.add_column("matches", sa.Column("stage", sa.Integer(), nullable=True))
    op.add_column("matches", sa.Column("rounds_to_final", sa.Integer(), nullable=True))
    op.add_column("matches", sa.Column("seated_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("matches", sa.Column("minutes", sa.Integer(), nullable=True))
    _label_earlier_rounds()

    _add_seasons()
    _add_access()


def _label_earlier_rounds() -> None:
    """Give the matches of existing tournaments their stage and their distance from the final."""
    op.execute("UPDATE matches SET stage = 1 WHERE tournament_id IS NOT NULL")
    op.execute(
        "UPDATE matches SET stage = 2 WHERE section NOT IN ('main', 'group') AND tournament_id IN "
        "(SELECT id FROM tournaments WHERE format IN ('groups', 'tables'))"
    )
    op.execute("UPDATE matches SET rounds_to_final = 0 WHERE section = 'final'")
    op.execute(
        "UPDATE matches SET rounds_to_final = (SELECT max(finals.round) FROM matches AS finals "
        "WHERE finals.tournament_id = matches.tournament_id AND finals.void = matches.void "
        "AND finals.fixture >= 'F' AND finals.fixture < 'G' AND finals.section = 'final') - round "
        "WHERE section = 'winners' AND tournament_id IN "
        "(SELECT id FROM tournaments WHERE format IN ('single', 'groups'))"
    )


def _add_seasons() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("attend", sa.Integer(), nullable=False),
        sa.Column("best", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_seasons"),
        sa.UniqueConstraint("key", name="uq_seasons_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "nights",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=True),
        sa.Column("name", sa.String(), nullable=True),
        sa.Column("played_on", sa.Date(), nullable=True),
        sa.Column("places", sa.JSON(), nullable=True),
        sa.ForeignKeyConstraint(["season_id"], ["seasons.id"], name="fk_nights_season_id"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_nights_tournament_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_nights"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_nights_tournament_id", "nights", ["tournament_id"])
    op.create_table(
        "placings",
        sa.Column("night_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("partner_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["night_id"], ["nights.id"], name="fk_placings_night_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_placings_player_id"),
        sa.ForeignKeyConstraint(["partner_id"], ["players.id"], name="fk_placings_partner_id"),
        sa.PrimaryKeyConstraint("night_id", "number", name="pk_placings"),
    )


def _add_access() -> None:
    op.add_column(
        "tokens", sa.Column("role", sa.String(), nullable=False, server_default="organiser")
    )
    op.execute("UPDATE tokens SET role = 'match' WHERE match_id IS NOT NULL")
    op.add_column("tokens", sa.Column("tournament_id", sa.Integer(), nullable=True))
    op.add_column("tokens", sa.Column("table_number", sa.Integer(), nullable=True))
    op.add_column("tokens", sa.Column("name", sa.String(), nullable=True))
    op.add_column("tokens", sa.Column("browser", sa.String(), nullable=True))
    op.add_column(
        "tokens", sa.Column("single_use", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("tokens", sa.Column("issued_at", sa.DateTime(timezone=True), nullable=True))
    op.create_table(
        "sign_ups",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("entrant", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sign_ups"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "check_ins",
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("entrant", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("tournament_id", "entrant", name="pk_check_ins"),
    )
    op.create_table(
        "saved_answers",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("answer", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_saved_answers"),
    )
    op.create_index("ix_saved_answers_at", "saved_answers", ["at"])
