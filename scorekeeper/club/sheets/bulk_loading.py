"""Loads all of a club's sheets quickly, for checking or exporting. They cannot be saved."""

from collections.abc import Iterator, Sequence

from sqlmodel import Session, col, select

from scorekeeper.club.sheets.player_lookup import player_names
from scorekeeper.club.sheets.sheet import Sheet, StoredLine, people_of
from scorekeeper.games.rule_sets import restore_rules
from scorekeeper.store.batches import batches
from scorekeeper.store.plain_rows import read_plain
from scorekeeper.store.tables import LineRow, MatchRow, RulesRow, SideRow, TournamentRow

_SHEETS_AT_ONCE = 500


class BulkLoader:
    """Reads sheets of plain rows, a batch at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._players = player_names(session)
        self._rules = {row.id: (row.name, row.definition) for row in session.exec(select(RulesRow))}
        named = select(TournamentRow.id, TournamentRow.name)
        self._tournaments: dict[int | None, str] = dict(session.exec(named).all())

    def batches_of_ids(self) -> Iterator[list[int]]:
        """Yield the ids of all the matches in order, a few hundred at a time."""
        ids = self._session.exec(select(MatchRow.id).order_by(col(MatchRow.id))).all()
        return batches(ids, _SHEETS_AT_ONCE)

    def load(self, batch: Sequence[int]) -> list[Sheet]:
        """Return the sheets of one of those batches, each with its lines in the order written."""
        connection, span = self._session.connection(), (batch[0], batch[-1])
        sheets = {
            row.id: Sheet(
                row,
                restore_rules(*self._rules[row.rules_id]),
                self._tournaments.get(row.tournament_id),
            )
            for row in read_plain(connection, MatchRow, col(MatchRow.id).between(*span))
        }
        name_of = self._players.__getitem__
        for side in read_plain(connection, SideRow, col(SideRow.match_id).between(*span)):
            sheet = sheets[side.match_id]
            sheet.sides.append(side)
            sheet.lineups.append(tuple(map(name_of, people_of(side))))
        for line in read_plain(connection, LineRow, col(LineRow.match_id).between(*span)):
            sheets[line.match_id].history.append(StoredLine(line))
        return list(sheets.values())
