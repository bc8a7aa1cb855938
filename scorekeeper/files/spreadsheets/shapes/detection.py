"""Chooses a table's shape from its contents, unless the user has given it."""

from dataclasses import replace

from scorekeeper.club.records.layouts import Shape
from scorekeeper.errors import Refusal, Unreadable
from scorekeeper.files.spreadsheets.meanings import GivenColumns, Meaning, Role
from scorekeeper.files.spreadsheets.plans import Plan
from scorekeeper.files.spreadsheets.shapes.cross_tables import find_cross_table
from scorekeeper.files.spreadsheets.shapes.match_lists import ListFinder
from scorekeeper.files.spreadsheets.shapes.player_columns import PlayerColumns
from scorekeeper.files.spreadsheets.tables import Table
from scorekeeper.games.interface import Game
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _

_LISTS = (Shape.MATCHES, Shape.WINNERS)


class Detector:
    """Makes the plan for one table. The game and the target tell rounds from final scores."""

    def __init__(self, table: Table, game: Game, target: int | None) -> None:
        self._table = table
        self._top = table.top()
        self._lists = ListFinder(table, self._top, game, target)
        self._players = PlayerColumns.find(table, self._top, game, target)

    def plan(self, shape: Shape | None = None, columns: GivenColumns | None = None) -> Plan:
        """Return the plan. One that cannot be followed yet carries a question."""
        plan = self._for_shape(shape) if shape else self._guess()
        if columns:
            plan = self._with_columns(plan, columns, shape)
        elif shape:
            plan = replace(plan, is_guess=plan.is_guess and shape is Shape.MATCHES)
        if fault := _missing_columns(plan):
            return replace(plan, question=fault)
        return plan

    def _guess(self) -> Plan:
        scored = self._lists.with_scores()
        if scored and not scored.is_guess:
            return scored
        if cross := find_cross_table(self._table, self._top, is_asked_for=False):
            return cross
        if scored and not scored.question:
            return scored
        winners = None if scored else self._lists.with_winners()
        if winners and not winners.question:
            return winners
        players = self._players.best_plan() if self._players else None
        # An uncertain list gives way only to a sheet whose rows are known to be rounds.
        if players and not (players.is_guess and (scored or winners)):
            return players
        return scored or winners or self._lists.without_meanings()

    def _for_shape(self, shape: Shape) -> Plan:
        match shape:
            case Shape.MATCHES:
                plan = self._lists.with_scores()
            case Shape.WINNERS:
                plan = self._lists.with_winners(is_asked_for=True)
            case Shape.CROSS:
                plan = find_cross_table(self._table, self._top, is_asked_for=True)
            case Shape.PEOPLE:
                plan = self._players.as_people() if self._players else None
            case Shape.SHEET:
                plan = self._players.as_sheet() if self._players else None
        return plan or replace(self._lists.without_meanings(), shape=shape)

    def _with_columns(self, plan: Plan, columns: GivenColumns, shape: Shape | None) -> Plan:
        """Apply the user's meanings. Without a given shape, they also tell which it is."""
        roles = {
            meaning.role for meaning in columns.applied_to(plan.meanings, plan.header).values()
        }
        if shape is None or shape in _LISTS:
            if roles & {Role.SCORE, Role.SCORES}:
                shape = Shape.MATCHES
            elif Role.WINNER in roles and Role.PLAYER not in roles:
                shape = Shape.WINNERS
        if shape is None and Role.PLAYER in roles:
            likelier = self._players and self._players.best_plan()
            shape = Shape.CROSS if Role.NAMES in roles else likelier.shape if likelier else None
        shape = shape or plan.shape
        if shape is not plan.shape and {shape, plan.shape} != set(_LISTS):
            plan = self._for_shape(shape)  # Each shape finds its header in its own way.
        return Plan(self._table, shape, plan.header, columns.applied_to(plan.meanings, plan.header))


def _missing_columns(plan: Plan) -> Refusal | None:
    """Return the refusal for a plan that lacks a column which its shape needs."""
    players = [index for index in plan.columns(Role.PLAYER) if plan.header.cell(index)]
    if plan.shape in _LISTS:
        if _is_whole_list(plan):
            return None
        fault = _("A list of results has the headings Date, Side 1, Side 2, Score 1 and Score 2.")
    elif plan.shape is Shape.CROSS:
        if players and plan.column(Role.NAMES) is not None:
            return None
        fault = _("A cross table has the same names down the left and across the top.")
    else:
        if len(players) == len(plan.columns(Role.PLAYER)) > 1:
            return None
        fault = _("This shape has each side's name above its scores.")
    return Unreadable(
        _("The columns that hold the sides and their scores were not all found."),
        fault,
        Hint(
            _("To give each column's meaning, such as date,side1,score1,side2,score2"),
            HintAction.RETRY,
            columns=None,
        ),
        field="columns",
    )


def _is_whole_list(plan: Plan) -> bool:
    has_winner = plan.column(Role.WINNER) is not None
    has_two_sides = plan.column(Role.SIDES) is not None or (
        has_winner and plan.column(Role.LOSER) is not None
    )
    sides = plan.sides or ([1, 2] if has_two_sides else [])
    if len(sides) < 2:
        return False
    if plan.shape is Shape.WINNERS:
        return has_winner
    scores = sorted(meaning for meaning in plan.meanings.values() if meaning.role is Role.SCORE)
    if plan.column(Role.SCORES) is not None:
        return len(sides) == 2 and not scores
    return scores == [Meaning(Role.SCORE, side) for side in sides]
