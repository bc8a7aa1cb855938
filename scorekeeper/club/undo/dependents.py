"""Finds the later changes that rest on a change, and so cannot stay once it is undone."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from sqlmodel import Session, col, select

from scorekeeper.club.records.log import Action
from scorekeeper.club.sheets.rules_lookup import default_rules_name
from scorekeeper.club.undo.touched_rows import WHOLE_ROW, Cell, LoggedChange
from scorekeeper.notation.spelling import fold
from scorekeeper.store.all_tables import all_tables
from scorekeeper.store.journal import Key
from scorekeeper.store.tables import MatchRow, SideRow, TournamentRow

# Whichever of these columns a later change sets, it may have taken a name that is needed again.
_NAME_COLUMNS = ("key", "deleted_by")
_EXISTENCE = "exists"


def with_dependents(
    session: Session, chosen: Collection[int], log: Mapping[int, LoggedChange]
) -> list[LoggedChange]:
    """Return the chosen changes and all that rest on them, oldest first."""
    foundation, chain = _Foundation(session), []
    for change in standing_since(min(chosen), log):
        if change.id in chosen or foundation.carries(change):
            foundation.add(change)
            chain.append(change)
    return chain


def standing_since(first: int, log: Mapping[int, LoggedChange]) -> Iterator[LoggedChange]:
    """Yield a change and the later ones, without the pairs of a change and its undo."""
    for change in log.values():
        cancels_out = change.targets and min(change.targets) > first
        if change.id >= first and not change.row.undone and not cancels_out:
            yield change


def names_taken(session: Session, change: LoggedChange) -> Iterator[tuple[str, int, str]]:
    """Yield the table, id and name of each row that now has a name which an undo needs back."""
    for name in ("players", "tournaments", "seasons"):
        table, rows = all_tables().tables[name], change.journal[name]
        for (own,), earlier in (rows.changed | rows.deleted).items():
            if earlier.keys().isdisjoint(_NAME_COLUMNS):
                continue
            now = session.connection().execute(table.select().where(table.c.id == own)).mappings()
            restored = {**next(iter(now), {}), **earlier}
            if "key" not in restored or restored.get("deleted_by"):
                continue
            namesakes = table.select().where(table.c.key == restored["key"], table.c.id != own)
            for other in session.connection().execute(namesakes).mappings():
                if not other.get("deleted_by") and (other["id"],) not in rows.keys:
                    yield name, other["id"], other["name"]


class _Foundation:
    """Gathers what some changes would take away if they were undone."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._columns = defaultdict[tuple[str, Key], set[str]](set)
        self._reshaped = set[int]()
        """The matches that would go, come back or get other players."""
        self._scored = set[int]()
        """The tournaments whose standings or options would change, and with them the next draw."""

    def add(self, change: LoggedChange) -> None:
        # A player whom others have come to use simply stays.
        new_players = {("players", key, WHOLE_ROW) for key in change.journal["players"].created}
        for table, key, column in (*set(change.cells()) - new_players, *self._needs(change)):
            self._columns[table, key].add(column)
        self._reshaped.update(self._matches_reshaped(change))
        scored = change.written_in
        for match in scored if change.row.action == Action.STOP else scored & {change.row.match_id}:
            self._scored.add(self._session.get_one(MatchRow, match).tournament_id or 0)
        tournaments = change.journal["tournaments"].changed
        self._scored.update(key[0] for key, earlier in tournaments.items() if "options" in earlier)

    def carries(self, later: LoggedChange) -> bool:
        """Tell whether a later change rests on any of those that were added."""
        drawn = later.journal["tournaments"].changed if later.row.action == Action.DRAW else {}
        return (
            any(self._overlaps(*cell) for cell in later.cells())
            or not self._reshaped.isdisjoint(later.written_in)
            or not self._scored.isdisjoint(tournament for (tournament,) in drawn)
        )

    def _overlaps(self, table: str, key: Key, column: str) -> bool:
        ours = self._columns.get((table, key), set())
        return bool(ours) and (column == WHOLE_ROW or not ours.isdisjoint({column, WHOLE_ROW}))

    def _needs(self, change: LoggedChange) -> Iterator[Cell]:
        """Yield what must still be as it was, although the change never touched it."""
        for name, rows in change.journal.items():
            for reference in all_tables().tables[name].foreign_keys:
                for earlier in (*rows.changed.values(), *rows.deleted.values()):
                    if target := earlier.get(reference.parent.name):
                        yield reference.column.table.name, (target,), _EXISTENCE
        for table, holder, _name in names_taken(self._session, change):
            yield from ((table, (holder,), column) for column in _NAME_COLUMNS)
        house_rules = change.journal["house_rules"].created
        if house_rules and (fold(default_rules_name(self._session)),) in house_rules:
            yield "settings", ("rules",), "value"

    def _matches_reshaped(self, change: LoggedChange) -> Iterator[int]:
        matches, journal = change.journal["matches"], change.journal
        voided = (key for key, earlier in matches.changed.items() if "void" in earlier)
        yield from (key[0] for key in (*matches.created, *matches.deleted, *voided))
        yield from (key[0] for key in journal["lines"].deleted)
        if change.row.action != Action.MERGE_PLAYERS:  # It changes a name, and not who played.
            yield from (key[0] for key in journal["sides"].keys)
        for tournament, entrant in journal["entrants"].changed:
            if self._session.get(TournamentRow, tournament):
                yield from self._matches_of(tournament, entrant, change)

    def _matches_of(self, tournament: int, entrant: int, change: LoggedChange) -> set[int]:
        theirs = (col(SideRow.entrant) == entrant) | (col(SideRow.partner_entrant) == entrant)
        query = select(MatchRow.id).join(SideRow).where(MatchRow.tournament_id == tournament)
        found = set(self._session.exec(query.where(theirs)))
        return found - change.matches if change.row.action == Action.MERGE_PLAYERS else found
