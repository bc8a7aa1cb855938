"""Adds what version 1.1 stores. It only adds columns and tables, so every fact stays as it is."""

from collections import Counter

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
    _add_figures()
    _add_checkpoints()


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


def _add_figures() -> None:
    """Cache each side's place, and in how many of its rounds the xeris are known."""
    for table, place in (("sides", "place"), ("tallies", "places")):
        for column in (place, "xeri_rounds"):
            op.add_column(
                table, sa.Column(column, sa.Integer(), nullable=False, server_default="0")
            )
    op.execute(
        "UPDATE sides SET place = 1 + (SELECT count(*) FROM sides AS other "
        "WHERE other.match_id = sides.match_id AND other.verdict IS NOT NULL "
        "AND (other.verdict <> 'lost', other.margin) > (sides.verdict <> 'lost', sides.margin)) "
        "WHERE verdict IS NOT NULL"
    )
    op.execute("UPDATE sides SET place = 2 WHERE place = 1 AND verdict = 'lost'")
    _count_xeri_rounds()
    _sum_new_figures()


def _count_xeri_rounds() -> None:
    connection = op.get_bind()
    rounds = sa.text("SELECT match_id, body FROM lines WHERE kind = 'round' AND removed_by IS NULL")
    counts = Counter(
        (match, part["side"])
        for match, body in connection.execute(rounds.columns(body=sa.JSON))
        for part in body["sides"]
        if part["xeris"] or part["facts"].get("xeris") is not None
    )
    update = "UPDATE sides SET xeri_rounds = :rounds WHERE match_id = :id AND position = :side"
    if rows := [{"id": match, "side": side, "rounds": n} for (match, side), n in counts.items()]:
        connection.execute(sa.text(update), rows)


def _sum_new_figures() -> None:
    connection = op.get_bind()
    sums = (
        "SELECT rules_id, "
        "CASE WHEN partner_id < player_id THEN partner_id ELSE player_id END AS first_id, "
        "CASE WHEN partner_id > player_id THEN partner_id ELSE player_id END AS second_id, "
        "sum(place) AS places, sum(xeri_rounds) AS xeri_rounds "
        "FROM sides JOIN matches ON matches.id = match_id WHERE verdict IS NOT NULL "
        "GROUP BY 1, 2, 3"
    )
    update = (
        "UPDATE tallies SET places = :places, xeri_rounds = :xeri_rounds "
        "WHERE rules_id = :rules_id AND first_id = :first_id AND second_id = :second_id"
    )
    if rows := [dict(row) for row in connection.execute(sa.text(sums)).mappings()]:
        connection.execute(sa.text(update), rows)


def _add_checkpoints() -> None:
    op.create_index("ix_matches_played_on", "matches", ["played_on"])
    op.create_table(
        "checkpoints",
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("rules", sa.String(), nullable=False),
        sa.Column("first_id", sa.Integer(), nullable=False),
        sa.Column("second_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint(
            "subject", "rules", "first_id", "second_id", "day", name="pk_checkpoints"
        ),
    )
    op.create_index("ix_checkpoints_day", "checkpoints", ["day"])
