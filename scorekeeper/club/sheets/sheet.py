"""A match's rows, loaded together: the working copy that a use case reads and changes."""

from functools import cached_property
from operator import attrgetter

from sqlmodel import Session

from engine.errors import RuleError
from engine.match import MatchState, Terms
from scorekeeper.club.records.matches import Kind, Status
from scorekeeper.club.sheets.lines import JoinLine, Line, RoundLine, read_line
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.summary import Figures, Summary, summary_of
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.transaction import Transaction
from scorekeeper.games.interface import Turn
from scorekeeper.games.rule_sets import RuleSet
from scorekeeper.notation.names import Lineup, side_name
from scorekeeper.store.tables import EntrantRow, LineRow, MatchRow, SideRow

_figures_of = attrgetter(*Figures._fields)


class StoredLine:
    """A line's row, which says where it stands and who wrote it, and what the line says."""

    def __init__(self, row: LineRow) -> None:
        self.row = row

    @cached_property
    def content(self) -> Line:
        return read_line(self.row.kind, self.row.body)


class Replay:
    """The outcome of applying a sheet's lines in order."""

    def __init__(self, state: MatchState) -> None:
        self.state = state
        self.applied: list[tuple[Line, dict[int, int]]] = []
        """Each line that fits, with the sides' totals after it."""
        self.invalid: list[tuple[StoredLine, RuleError]] = []
        """The lines that cannot stand where they are, as after a change to an earlier one."""

    def apply(self, line: StoredLine) -> None:
        try:
            self.state.add(line.content.for_engine())
        except RuleError as error:
            self.invalid.append((line, error))
        else:
            self.applied.append((line.content, dict(self.state.totals)))


class Sheet:
    """Change its lines only through its methods, which keep ``replay`` up to date."""

    def __init__(self, row: MatchRow, rules: RuleSet, tournament: str | None) -> None:
        self.row = row
        self.rules = rules
        self.tournament = tournament
        self.sides: list[SideRow] = []
        self.lineups: list[Lineup] = []
        self.teams: dict[int, str] = {}
        """The team name of each side that has one."""
        self.history: list[StoredLine] = []
        """Every line ever written, including those that were removed."""
        self._replay: Replay | None = None

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def names(self) -> list[str]:
        return [side_name(lineup) for lineup in self.lineups]

    @property
    def labels(self) -> list[str]:
        """What each side is called: its team's name, or else its players'."""
        return [self.teams.get(side, name) for side, name in enumerate(self.names)]

    @property
    def lines(self) -> list[StoredLine]:
        """The lines that have not been removed, in order."""
        standing = (line for line in self.history if line.row.removed_by is None)
        return sorted(standing, key=lambda line: line.row.position)

    @property
    def round_lines(self) -> list[StoredLine]:
        return [line for line in self.lines if line.row.kind == Kind.ROUND]

    @property
    def rounds(self) -> list[RoundLine]:
        return [line.content for line in self.lines if isinstance(line.content, RoundLine)]

    @property
    def opening_terms(self) -> Terms:
        row = self.row
        return self.rules.game.terms._replace(
            target=row.target, max_rounds=row.max_rounds, may_draw=row.may_draw
        )

    @property
    def replay(self) -> Replay:
        if self._replay is None:
            replay = Replay(self.opening_state())
            for line in self.lines:
                replay.apply(line)
            self._replay = replay
        return self._replay

    @property
    def state(self) -> MatchState:
        """The match as it stands after its last line."""
        return self.replay.state

    def opening_state(self) -> MatchState:
        """Return the match as it stood before its first line."""
        contents = (line.content for line in self.history)
        newcomers = sum(isinstance(line, JoinLine) and line.newcomer for line in contents)
        return MatchState(self.opening_terms, len(self.sides) - newcomers)

    def next_turn(self) -> Turn:
        """Return who would deal and who would start if another round were played."""
        if not self.sides:
            return Turn()
        last = self.rounds[-1].for_game() if self.state.rounds else None
        return self.rules.game.next_turn(sorted(self.state.playing), last, self.row.first_dealer)

    def round_number(self, line: StoredLine) -> int:
        return 1 + sum(other.row.position < line.row.position for other in self.round_lines)

    def append(self, transaction: Transaction, line: Line) -> None:
        end = max((old.row.position for old in self.history), default=-1) + 1
        stored = self._store(transaction, line, end)
        if self._replay:
            self._replay.apply(stored)

    def replace(self, transaction: Transaction, old: StoredLine, new: Line) -> None:
        self.remove(transaction, old)
        self._store(transaction, new, old.row.position)

    def remove(self, transaction: Transaction, line: StoredLine) -> None:
        """Mark a line as removed by this change. It stays in the history, for an undo."""
        line.row.removed_by = transaction.log()
        self._replay = None

    def reverse(self, transaction: Transaction, change: int) -> None:
        """Remove the lines that an earlier change added, and bring back those that it removed."""
        for line in self.history:
            if line.row.added_by == change:
                line.row.removed_by = transaction.log()
            elif line.row.removed_by == change:
                line.row.removed_by = None
        self._replay = None

    def repair(self, line: StoredLine, right: Line) -> None:
        """Overwrite a line whose stored scores are not those of its entries."""
        line.row.body, line.content = right.body, right
        self._replay = None

    def summary(self) -> Summary:
        """Return what the cached status, ending and figures should be."""
        lines = [line for line, _totals in self.replay.applied]
        summary = summary_of(self.state, lines, len(self.sides))
        if self.row.void:
            figures = [each._replace(verdict=None, place=0) for each in summary.figures]
            return Summary(Status.VOID, None, figures)
        # Only its tournament can call a waiting match to the table.
        if summary.status is Status.READY and self.row.status == Status.WAITING:
            return summary._replace(status=Status.WAITING)
        return summary

    def update_cache(self, session: Session) -> None:
        """Store the summary, and change the standings' totals by the difference."""
        self.store_summary(totals := TotalsUpdate())
        totals.write(session)

    def store_summary(self, totals: TotalsUpdate) -> None:
        """Store the summary, and leave it to the caller to write the totals of many sheets."""
        self.row.status, self.row.ending, figures = self.summary()
        rules_id, day = self.row.rules_id, self.row.played_on
        for side, new in zip(self.sides, figures, strict=True):
            if new != (old := stored_figures(side)):
                totals.subtract(rules_id, people_of(side), old, day)
                totals.add(rules_id, people_of(side), new, day)
                store_figures(side, new)
            elif new.verdict:
                totals.note_change_on(day)

    def _store(self, transaction: Transaction, line: Line, position: int) -> StoredLine:
        row = LineRow(
            match_id=self.id,
            position=position,
            kind=line.kind,
            body=line.body,
            added_by=transaction.log(),
        )
        transaction.session.add(row)
        self.history.append(stored := StoredLine(row))
        return stored


def people_of(side: SideRow | EntrantRow) -> People:
    return (side.player_id,) if side.partner_id is None else (side.player_id, side.partner_id)


def stored_figures(side: SideRow) -> Figures:
    return Figures._make(_figures_of(side))


def store_figures(side: SideRow, figures: Figures) -> None:
    side.total, side.against, side.margin, side.xeris = figures[:4]
    side.verdict, side.place, side.xeri_rounds = figures[4:]
