"""A working sheet, frozen into the ``Match`` that callers get."""

from collections.abc import Sequence

from engine.match import MatchState
from scorekeeper.club.records.matches import Kind, Match, Placing, Score, SheetLine, Side, Status
from scorekeeper.club.records.notices import Notices
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.sheet import Sheet


def snapshot(sheet: Sheet, notices: Notices | None = None) -> Match:
    names, race, shown = sheet.names, sheet.start(), []
    for line in sheet.lines:
        race.add(lines.for_engine(line))
        shown.append(_sheet_line(line, race, names))
    row, turn = sheet.row, sheet.turn(race)
    return Match(
        id=row.id,
        rules=sheet.rules.name,
        date=row.played_on,
        terms=race.terms,
        status=Status(row.status),
        ending=race.outcome.ending if race.outcome and not row.void else None,
        sides=tuple(
            Side(names[side], total, side in race.playing, None if row.void else race.verdict(side))
            for side, total in race.totals.items()
        ),
        lines=tuple(shown),
        dealer=_name(names, turn.dealer),
        starter=_name(names, turn.starter),
        placing=Placing(sheet.tournament, row.section, row.round, row.table_number)
        if sheet.tournament
        else None,
        game=sheet.rules.game,
        notices=notices or Notices(),
    )


def _sheet_line(line: lines.Line, race: MatchState, names: Sequence[str]) -> SheetLine:
    kind, body = Kind(line.kind), line.body
    if "sides" in body:
        scores = [
            Score(
                names[part["side"]],
                part["total"] if kind is Kind.ROUND else None,
                race.totals[part["side"]],
                part.get("facts", {}),
                part.get("entry"),
            )
            for part in body["sides"]
        ]
    else:
        sides = [body["side"]] if "side" in body else body.get("absent", [])
        scores = [Score(names[side], body.get("points"), race.totals[side]) for side in sides]
    return SheetLine(
        kind,
        tuple(scores),
        number=race.rounds if kind is Kind.ROUND else None,
        dealer=_name(names, body.get("dealer")),
        unchecked=body.get("unchecked", False),
        note=body.get("note"),
    )


def _name(names: Sequence[str], side: int | None) -> str | None:
    return None if side is None else names[side]
