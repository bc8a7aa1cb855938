"""A match's rows, loaded together: the working copy that a use case reads and changes."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Integer, bindparam
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from engine.errors import RuleError
from engine.match import MatchState, Terms
from scorekeeper.club.records.matches import Kind, Status
from scorekeeper.club.sheets.lines import (
    Figures,
    NewLine,
    figures_of,
    for_engine,
    past_round,
    status_of,
)
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import NotFound
from scorekeeper.games.interface import Turn
from scorekeeper.games.rule_sets import RuleSet, restore_rules
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, side_name
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import (
    EntrantRow,
    LineRow,
    MatchRow,
    PlayerRow,
    RulesRow,
    SideRow,
    TournamentRow,
)

_LARGEST_ID = 2**31 - 1


class Sheet:
    def __init__(self, row: MatchRow, rules: RuleSet, tournament: str | None) -> None:
        self.row = row
        self.rules = rules
        self.tournament = tournament
        self.sides: list[SideRow] = []
        self.lineups: list[Lineup] = []
        self.history: list[LineRow] = []
        """Every line ever written, the removed ones too."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def names(self) -> list[str]:
        return [side_name(lineup) for lineup in self.lineups]

    @property
    def lines(self) -> list[LineRow]:
        standing = (line for line in self.history if line.removed_by is None)
        return sorted(standing, key=lambda line: line.position)

    @property
    def rounds(self) -> list[LineRow]:
        return [line for line in self.lines if line.kind == Kind.ROUND]

    @property
    def opening_terms(self) -> Terms:
        row = self.row
        return self.rules.game.terms._replace(
            target=row.target, max_rounds=row.max_rounds, may_draw=row.may_draw
        )

    def start(self) -> MatchState:
        """The match before its first line."""
        newcomers = sum(line.kind == Kind.JOIN and line.body["newcomer"] for line in self.history)
        return MatchState(self.opening_terms, len(self.sides) - newcomers)

    def race(self) -> MatchState:
        race = self.start()
        for line in self.lines:
            race.add(for_engine(line))
        return race

    def misfits(self) -> list[tuple[LineRow, RuleError]]:
        """The lines that cannot stand where they are, as after a change to an earlier one."""
        race, found = self.start(), []
        for line in self.lines:
            try:
                race.add(for_engine(line))
            except RuleError as error:
                found.append((line, error))
        return found

    def turn(self, race: MatchState) -> Turn:
        if race.outcome or not self.sides:
            return Turn()
        last = past_round(self.rounds[-1]) if race.rounds else None
        return self.rules.game.next_turn(sorted(race.playing), last, self.row.first_dealer)

    def write(
        self, transaction: Transaction, line: NewLine, replacing: LineRow | None = None
    ) -> LineRow:
        if replacing:
            replacing.removed_by = transaction.log()
        end = max((old.position for old in self.history), default=-1) + 1
        position = replacing.position if replacing else end
        row = LineRow(
            match_id=self.id, position=position, added_by=transaction.log(), **line._asdict()
        )
        transaction.session.add(row)
        self.history.append(row)
        return row

    def cached_values(self) -> tuple[Status, str | None, list[Figures]]:
        """What the match's status and ending, and each side's figures, should be."""
        race, standing = self.race(), self.lines
        figures = figures_of(race, standing, len(self.sides))
        if self.row.void:
            return Status.VOID, None, [each._replace(verdict=None) for each in figures]
        status = status_of(race, standing)
        if status is Status.READY and self.row.status == Status.WAITING:
            status = Status.WAITING  # Only its tournament can call a match to the table.
        return status, race.outcome and race.outcome.ending, figures

    def settle(self, session: Session) -> None:
        """Bring everything cached into step with the lines."""
        self.row.status, self.row.ending, figures = self.cached_values()
        totals = TotalsUpdate()
        for side, new in zip(self.sides, figures, strict=True):
            if new != (old := stored_figures(side)):
                totals.discount(self.row.rules_id, people_of(side), old)
                totals.count(self.row.rules_id, people_of(side), new)
                side.total, side.against, side.margin, side.xeris, side.verdict = new
        totals.write(session)


def people_of(side: SideRow | EntrantRow) -> People:
    return (side.player_id,) if side.partner_id is None else (side.player_id, side.partner_id)


def stored_figures(side: SideRow) -> Figures:
    return Figures(side.total, side.against, side.margin, side.xeris, side.verdict)


_ids = bindparam("ids", type_=Integer, expanding=True)
_partner = aliased(PlayerRow)
_MATCHES = (
    select(MatchRow, RulesRow.name, RulesRow.definition, TournamentRow.name)
    .select_from(MatchRow)
    .join(RulesRow)
    .outerjoin(TournamentRow, col(TournamentRow.id) == MatchRow.tournament_id)
    .where(col(MatchRow.id).in_(_ids))
)
_SIDES = (
    select(SideRow, PlayerRow.name, _partner.name)
    .join(PlayerRow, col(PlayerRow.id) == SideRow.player_id)
    .outerjoin(_partner, col(_partner.id) == SideRow.partner_id)
    .where(col(SideRow.match_id).in_(_ids))
    .order_by(col(SideRow.match_id), col(SideRow.position))
)
_LINES = select(LineRow).where(col(LineRow.match_id).in_(_ids))


def load_sheets(session: Session, ids: Iterable[int]) -> Iterator[Sheet]:
    """Those that exist, in the order asked for, and only a batch in memory at a time."""
    for some in batches(ids):
        sheets = _load(session, some)
        yield from (sheets[match] for match in some if match in sheets)


def load_sheet(session: Session, match_id: int) -> Sheet:
    if 0 < match_id <= _LARGEST_ID and (sheet := _load(session, [match_id]).get(match_id)):
        return sheet
    raise NotFound(_("There is no match {id}. To list them: xeri matches").format(id=match_id))


def _load(session: Session, ids: Sequence[int]) -> dict[int, Sheet]:
    wanted = {"ids": ids}
    sheets = {
        row.id: Sheet(row, restore_rules(rules, definition), tournament)
        for row, rules, definition, tournament in session.exec(_MATCHES, params=wanted)
    }
    for side, player, partner in session.exec(_SIDES, params=wanted):
        sheets[side.match_id].sides.append(side)
        sheets[side.match_id].lineups.append((player, partner) if partner else (player,))
    for line in session.exec(_LINES, params=wanted):
        sheets[line.match_id].history.append(line)
    return sheets
