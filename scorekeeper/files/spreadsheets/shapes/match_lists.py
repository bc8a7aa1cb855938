"""Recognises a table with a row for each match, under any headings or none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations
from statistics import median

from scorekeeper.club.records.layouts import Shape
from scorekeeper.errors import Ambiguous
from scorekeeper.files.spreadsheets.cells import says_won, split_opponents, two_scores
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.headings import Topic, outcome_in, read_heading
from scorekeeper.files.spreadsheets.meanings import DETAIL_ROLES, Meaning, Meanings, Role
from scorekeeper.files.spreadsheets.plans import Plan
from scorekeeper.files.spreadsheets.shapes.entries import holds_entries
from scorekeeper.files.spreadsheets.shapes.sample import (
    NO_HEADER,
    Column,
    Content,
    Sample,
    content_of,
    is_most,
)
from scorekeeper.files.spreadsheets.shapes.score_columns import (
    match_up,
    reach_target,
    scores_by_content,
    scores_by_headings,
)
from scorekeeper.files.spreadsheets.shapes.side_columns import (
    Side,
    groupings_by_content,
    groupings_by_headings,
    leaves_out_players,
    name_columns,
    repeats_a_side,
    share_names,
)
from scorekeeper.files.spreadsheets.tables import Row, Table
from scorekeeper.games.interface import Game
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.spelling import fold

_FIGURES = (Content.NUMBER, Content.TWO_SCORES, Content.DATE)
_MOST_HEADERS_TRIED = 5


class ListFinder:
    """Looks for a list of matches in a table's first rows."""

    def __init__(self, table: Table, top: Sequence[Row], game: Game, target: int | None) -> None:
        self._table = table
        self._top = top
        self._game = game
        self._target = target
        headers = [row for row in top if _has_known_headings(row)][:_MOST_HEADERS_TRIED]
        self._headed = [Sample(header, top) for header in headers]
        self._sample = Sample(_header_by_content(top), top)

    def with_scores(self) -> Plan | None:
        return next(filter(self._has_real_scores, self._plans_with_scores()), None)

    def _has_real_scores(self, plan: Plan) -> bool:
        """In a game to 151, a column of nothing but 1-0 and 0-1 says only who won."""
        both = plan.column(Role.SCORES)
        if both is None or (self._target or 0) < 2:
            return True
        rows = [row for row in self._top if row.number > plan.header.number]
        scores = [row.cell(both) for row in rows if two_scores(row.cell(both))]
        return not scores or any(says_won(cell) is None for cell in scores)

    def _plans_with_scores(self) -> Iterator[Plan]:
        for sample in self._headed:
            groupings = [grouping.sides for grouping in groupings_by_headings(sample)]
            for sides in groupings:
                scores = scores_by_headings(sample, sides)
                if scores and not (_has_letters_for_outcomes(scores.columns[0])):
                    yield self._plan(sample, sides, scores.columns)
            for sides in groupings:
                scores = scores_by_content(sample, sides, self._target)
                if scores and len(sides) == 2 and not self._is_score_sheet(sides):
                    plan = self._plan(sample, sides, scores.columns, is_guess=True)
                    yield plan if scores.is_sure else _unsure(plan)
        yield from self._plans_by_content(self._sample)

    def _plans_by_content(self, sample: Sample) -> Iterator[Plan]:
        names = [each for each in name_columns(sample) if not self._is_score_sheet([[each]])]
        plans = []
        for sides, is_sure in groupings_by_content(sample, names):
            scores = scores_by_headings(sample, sides)
            if scores := scores or scores_by_content(sample, sides, self._target):
                plan = self._plan(sample, sides, scores.columns, is_guess=True)
                is_sure = is_sure and scores.is_sure and self._is_borne_out(plan, sides, scores[0])
                is_sure = is_sure and not leaves_out_players(sample, sides)
                plans.append(plan if is_sure else _unsure(plan))
        yield from sorted(plans, key=lambda plan: plan.question is not None)
        for column in sample.columns:
            if column.content is not Content.TEXT or not is_most(
                map(split_opponents, column.values)
            ):
                continue
            if scores := scores_by_content(sample, [[column], [column]], self._target):
                plan = self._plan(sample, [], scores.columns, is_guess=True)
                plan.meanings[column.index] = Meaning(Role.SIDES)
                yield plan if scores.is_sure else _unsure(plan)

    def _is_score_sheet(self, sides: Sequence[Side]) -> bool:
        """Return whether the supposed names are the entries of rounds, such as ``28 cards``."""
        return all(holds_entries(side[0], self._game, mostly=True) for side in sides)

    def _is_borne_out(self, plan: Plan, sides: Sequence[Side], scores: Sequence[Column]) -> bool:
        """Return whether anything shows these to be results, and not some other list of people."""
        if len(sides) > 2 and not reach_target(scores, self._target):
            return False
        return (
            len(scores) == 1
            or plan.column(Role.DATE) is not None
            or reach_target(scores, self._target)
            or all(score.mentions(Topic.SCORE) for score in scores)
            or any(share_names(*pair) for pair in combinations(chain(*sides), 2))
        )

    def with_winners(self, *, is_asked_for: bool = False) -> Plan | None:
        """Return a plan for a list without scores, which asks if nothing says who won."""
        candidates = [
            (sample, grouping.sides)
            for sample in self._headed
            for grouping in groupings_by_headings(sample)
        ]
        names = name_columns(self._sample)
        candidates += [
            (self._sample, grouping.sides)
            for grouping in groupings_by_content(self._sample, names)
            if grouping.is_sure
        ]
        candidates = [each for each in candidates if not self._is_score_sheet(each[1])]
        for sample, sides in sorted(candidates, key=lambda each: len(each[1]) != 2)[:1]:
            plan = replace(self._plan(sample, sides, []), shape=Shape.WINNERS)
            if plan.column(Role.WINNER) is not None:
                return plan
            if winner := _winner_by_content(sample, sides):
                plan.meanings[winner.index] = Meaning(Role.WINNER)
                return replace(plan, is_guess=True)
            if len(sides) == 2:
                plan.meanings.update(_as_winner_and_loser(*sides))
                return plan if is_asked_for else replace(plan, question=_no_winner())
        return None

    def without_meanings(self) -> Plan:
        """Return a plan that has only the header and the dates, for the user to complete."""
        return self._plan(self._sample, [], [])

    def _plan(
        self, sample: Sample, sides: list[Side], scores: list[Column], is_guess: bool = False
    ) -> Plan:
        sides, scores = match_up(sides, scores)
        meanings = {
            column.index: Meaning(role)
            for topic, role in (*DETAIL_ROLES.items(), (Topic.WINNER, Role.WINNER))
            if (column := sample.first_about(topic))
        }
        if day := date_column(sample, taken={*scores, *chain(*sides)}):
            meanings[day.index] = Meaning(Role.DATE)
        outcomes = [outcome_in(side[0].title) for side in sides]
        has_winner_first = len(sides) == 2 and Topic.WINNER in outcomes
        if has_winner_first and outcomes[0] is not Topic.WINNER:
            sides, scores = sides[::-1], scores[::-1]
        surnames = sample.surnames(list(chain(*sides)))
        for number, side in enumerate(sides, start=1):
            for name in side:
                meanings[name.index] = Meaning(Role.SIDE, number)
                if name in surnames:
                    meanings[surnames[name].index] = Meaning(Role.SURNAME, number)
        if has_winner_first:
            meanings |= _as_winner_and_loser(*sides)
        for number, score in enumerate(scores, start=1):
            is_both = len(scores) == 1
            meanings[score.index] = Meaning(Role.SCORES) if is_both else Meaning(Role.SCORE, number)
        return Plan(self._table, Shape.MATCHES, sample.header, meanings, is_guess)


def date_column(sample: Sample, taken: set[Column]) -> Column | None:
    """Return the column of dates. Day may head the weekdays, and dates may have any heading."""
    if headed := sample.about(Topic.DATE):
        return next((each for each in headed if any(map(is_date, each.values))), headed[0])
    found = [
        column
        for column in sample.about(None, Topic.UNUSED, Topic.ROUND)
        if column.content is Content.DATE and column not in taken
    ]
    # A form records when it was filled in, and may also ask for the day of the match.
    return max(found, key=lambda column: column.mentions(Topic.DATE), default=None)


def _as_winner_and_loser(winner: Side, loser: Side) -> Meanings:
    roles = ((winner, Role.WINNER), (loser, Role.LOSER))
    return {name.index: Meaning(role) for side, role in roles for name in side}


def _is_outcome(column: Column) -> bool:
    return is_most(says_won(cell) is not None for cell in column.values)


def _has_letters_for_outcomes(column: Column) -> bool:
    return column.content is Content.TEXT and _is_outcome(column)


def _winner_by_content(sample: Sample, sides: Sequence[Side]) -> Column | None:
    names = list(chain(*sides))
    for column in sample.about(None, Topic.SCORE):
        # Any column may repeat a name, such as that of whoever dealt first or sent the form.
        names_winner = column.topic is Topic.SCORE and repeats_a_side(column, names)
        if column not in names and (_is_outcome(column) or names_winner):
            return column
    return None


def _unsure(plan: Plan) -> Plan:
    question = Ambiguous(
        _("It is not certain which columns hold the names and which hold the scores."),
        Hint(_("If this reading is right"), HintAction.RETRY, columns=plan.columns_text()),
        _("Otherwise give each column its meaning, from left to right."),
        field="columns",
    )
    return replace(plan, question=question)


def _no_winner() -> Ambiguous:
    return Ambiguous(
        _("The rows have names, but no scores were found, and no column says who won."),
        Hint(_("If the first side of each row won"), HintAction.RETRY, shape=Shape.WINNERS),
        field="shape",
    )


def _has_known_headings(row: Row) -> bool:
    contents = [content_of(cell) for cell in row.filled]
    known = sum(read_heading(cell).topic is not None for cell in row.filled)
    figures = sum(content in _FIGURES for content in contents)
    return known > max(1, figures) and Content.TWO_SCORES not in contents


def _header_by_content(top: Sequence[Row]) -> Row:
    """Return the fullest row of words above the first row of figures, if it is no result."""
    wide = [row for row in top if len(row.filled) > 1]
    usual = median(len(row.filled) for row in wide) if wide else 0
    above: list[Row] = []
    for row in wide:
        if not any(content_of(cell) in _FIGURES for cell in row.filled):
            above.append(row)
        elif 2 * len(row.filled) > usual and not row.filled[0].endswith(":"):
            break
    else:
        return _header_among_words(wide)
    header = max(reversed(above), key=lambda row: len(row.filled), default=NO_HEADER)
    is_fixture = not _has_known_headings(header) and _recurs(header, wide) == len(header.filled)
    return NO_HEADER if is_fixture else header


def _header_among_words(rows: Sequence[Row]) -> Row:
    """In a table without figures, only the header has known headings or no name that recurs."""
    for row in rows[:_MOST_HEADERS_TRIED]:
        if any(read_heading(cell).topic and not cell[-1].isdigit() for cell in row.filled):
            return row
    if len(rows) > 2 and not _recurs(rows[0], rows) and all(_recurs(row, rows) for row in rows[1:]):
        return rows[0]
    return next(filter(_has_known_headings, rows[:1]), NO_HEADER)


def _recurs(row: Row, rows: Sequence[Row]) -> int:
    """Count the row's cells that stand in other rows too."""
    elsewhere = {fold(cell) for other in rows if other.cells != row.cells for cell in other.cells}
    return sum(fold(cell) in elsewhere for cell in row.filled)
