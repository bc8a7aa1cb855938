"""Turns a club's rows into the export's records, a few at a time."""

import json
from collections.abc import Iterator
from typing import Any

from sqlmodel import Session, col, select

from scorekeeper.club.export.seasons import dump_seasons
from scorekeeper.club.sheets.bulk_loading import BulkLoader
from scorekeeper.club.sheets.sheet import Sheet, people_of
from scorekeeper.store.tables import (
    ChangeRow,
    EntrantRow,
    HouseRulesRow,
    JournalRow,
    PlayerRow,
    RulesRow,
    SettingRow,
    TournamentRow,
)

Records = Iterator[dict[str, Any]]

_AT_ONCE = 500


def sections(session: Session) -> dict[str, Records]:
    """Return each section's records, which are read from the database as they are asked for."""
    return {
        "players": _players(session),
        "rule_sets": _rule_sets(session),
        "house_rules": _house_rules(session),
        "settings": _settings(session),
        "tournaments": _tournaments(session),
        "matches": _matches(session),
        "seasons": dump_seasons(session),
        "log": _log(session),
    }


def _players(session: Session) -> Records:
    for row in session.exec(select(PlayerRow).order_by(col(PlayerRow.id))):
        yield {"id": row.id, "name": row.name}


def _rule_sets(session: Session) -> Records:
    for row in session.exec(select(RulesRow).order_by(col(RulesRow.id))):
        yield {"id": row.id, "name": row.name, "definition": json.loads(row.definition)}


def _house_rules(session: Session) -> Records:
    rows = session.exec(select(HouseRulesRow).order_by(col(HouseRulesRow.rules_id)))
    for number, row in enumerate(rows, 1):
        yield {"id": number, "rules": row.rules_id}


def _settings(session: Session) -> Records:
    for number, row in enumerate(session.exec(select(SettingRow).order_by(SettingRow.key)), 1):
        yield {"id": number, "key": row.key, "value": row.value}


def _tournaments(session: Session) -> Records:
    for row in session.exec(select(TournamentRow).order_by(col(TournamentRow.id))).all():
        entered = select(EntrantRow).where(EntrantRow.tournament_id == row.id)
        yield {
            "id": row.id,
            "name": row.name,
            "format": row.format,
            "options": row.options,
            "rules": row.rules_id,
            "target": row.target,
            "max_rounds": row.max_rounds,
            "date": row.played_on and row.played_on.isoformat(),
            "dealer": row.dealer,
            "tables": row.tables,
            "first_table": row.first_table,
            "minutes": row.minutes,
            "seeding": row.seeding,
            "seed": row.seed,
            "deleted_by": row.deleted_by,
            "entrants": [
                {"number": entrant.number, "players": people_of(entrant), "team": entrant.team}
                for entrant in session.exec(entered.order_by(col(EntrantRow.number)))
            ],
            "draws": row.draws,
        }


def _matches(session: Session) -> Records:
    loader = BulkLoader(session)
    for batch in loader.batches_of_ids():
        yield from map(_match, loader.load(batch))


def _match(sheet: Sheet) -> dict[str, Any]:
    row = sheet.row
    place = {
        "tournament": row.tournament_id,
        "fixture": row.fixture,
        "section": row.section,
        "round": row.round,
        "table": row.table_number,
        "stage": row.stage,
        "rounds_to_final": row.rounds_to_final,
        "minutes": row.minutes,
        "seated_at": row.seated_at and row.seated_at.isoformat(),
    }
    return {
        "id": row.id,
        "rules": row.rules_id,
        "date": row.played_on.isoformat(),
        "target": row.target,
        "max_rounds": row.max_rounds,
        "may_draw": row.may_draw,
        "first_dealer": row.first_dealer,
        "second_partner_deals": row.second_partner_deals,
        "voided_by": row.voided_by,
        "source": row.source,
        "place": place if row.tournament_id else None,
        "status": row.status,
        "sides": [
            {
                "players": people_of(side),
                "entrants": list(filter(None, (side.entrant, side.partner_entrant))),
                "total": side.total,
                "verdict": side.verdict,
            }
            for side in sheet.sides
        ],
        "lines": [
            {
                "kind": line.kind,
                "position": line.position,
                "added_by": line.added_by,
                "removed_by": line.removed_by,
                **line.body,
            }
            for line in (each.row for each in sheet.history)
        ],
    }


def _log(session: Session) -> Records:
    in_order = select(ChangeRow, JournalRow.body).outerjoin(JournalRow).order_by(col(ChangeRow.id))
    for row, journal in session.exec(in_order.execution_options(yield_per=_AT_ONCE)):
        yield {
            "id": row.id,
            "at": row.at.isoformat(),
            "action": row.action,
            "typed": row.typed,
            "match": row.match_id,
            "undone": row.undone,
            "author": row.author,
            "journal": (journal or {}) if row.journaled else None,
        }
