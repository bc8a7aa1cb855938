"""Turns a loaded sheet into the frozen ``Match`` that callers get."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import Session

from scorekeeper.club.records.matches import OPEN, Match, Placing, Score, SheetLine, Side, Status
from scorekeeper.club.records.notices import Notices
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.dealing import dealing_player
from scorekeeper.club.sheets.rematches import wins_tonight
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.games.interface import Turn
from scorekeeper.store.tables import MatchRow


def snapshot(sheet: Sheet, notices: Notices | None = None) -> Match:
    row, names, state = sheet.row, sheet.names, sheet.state
    turn = Turn() if state.outcome else sheet.next_turn()
    return Match(
        id=row.id,
        rules=sheet.rules.name,
        date=row.played_on,
        terms=state.terms_in_force,
        status=Status(row.status),
        ending=state.outcome.ending if state.outcome and not row.void else None,
        sides=tuple(
            Side(
                names[side],
                total,
                side in state.playing,
                None if row.void else state.verdict(side),
                sheet.teams.get(side),
            )
            for side, total in state.totals.items()
        ),
        lines=tuple(_sheet_lines(sheet, names)),
        dealer=_name(names, turn.dealer),
        starter=_name(names, turn.starter),
        placing=Placing(sheet.tournament, row.section, row.round, row.table_number)
        if sheet.tournament
        else None,
        game=sheet.rules.game,
        notices=notices or Notices(),
        dealing_player=dealing_player(sheet, turn.dealer),
        stage=row.stage,
        rounds_to_final=row.rounds_to_final,
        minutes=row.minutes,
        deadline=_deadline(row),
    )


def _deadline(row: MatchRow) -> datetime | None:
    if row.seated_at and row.minutes and row.status in OPEN:
        return row.seated_at + timedelta(minutes=row.minutes)
    return None


def snapshot_with_tonight(session: Session, sheet: Sheet, notices: Notices | None = None) -> Match:
    """Return the match with the wins of the evening, which lists of matches do without."""
    match = snapshot(sheet, notices)
    return replace(match, tonight=wins) if (wins := wins_tonight(session, sheet)) else match


def _sheet_lines(sheet: Sheet, names: Sequence[str]) -> Iterator[SheetLine]:
    rounds = 0
    for line, totals in sheet.replay.applied:
        scores = tuple(_scores(line, totals, names))
        match line:
            case lines.RoundLine():
                rounds += 1
                yield SheetLine(
                    line.kind, scores, rounds, _name(names, line.dealer), line.unchecked
                )
            case lines.ResultLine():
                yield SheetLine(line.kind, scores, unchecked=line.unchecked)
            case lines.AdjustmentLine():
                yield SheetLine(line.kind, scores, note=line.note)
            case _:
                yield SheetLine(line.kind, scores)


def _scores(line: lines.Line, totals: Mapping[int, int], names: Sequence[str]) -> list[Score]:
    match line:
        case lines.RoundLine(parts):
            return [
                Score(names[part.side], part.total, totals[part.side], part.facts, part.entry)
                for part in parts
            ]
        case lines.AdjustmentLine(side, points):
            return [Score(names[side], points, totals[side])]
        case lines.JoinLine(side) | lines.LeaveLine(side):
            return [Score(names[side], None, totals[side])]
        case lines.ResultLine(sides) | lines.WalkoverLine(sides):
            return [Score(names[side], None, totals[side]) for side in sides]
    return []


def _name(names: Sequence[str], side: int | None) -> str | None:
    return None if side is None else names[side]
