"""One row of a list of results, read and checked."""

import json
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from sqlmodel import Session, col, select

from engine.errors import RuleError
from engine.match import Ending, Terms, leaders_among
from scorekeeper.club.imports.duplicates import (
    Marks,
    dated_marks,
    is_export_key,
    score_mark,
    side_key,
)
from scorekeeper.club.imports.result_lines import Finish, written_up
from scorekeeper.club.records.imports import UNCHECKED, ImportOptions, ResultRow
from scorekeeper.club.sheets.create import agreed_terms
from scorekeeper.club.sheets.player_lookup import refuse_repeats
from scorekeeper.club.sheets.refusals import refusal_for
from scorekeeper.errors import Impossible, NotFound, Refusal, Unreadable, quoted
from scorekeeper.games.rule_sets import DEFAULT_RULES, RuleSet, load_rules, restore_rules
from scorekeeper.i18n import _, one_of
from scorekeeper.notation.entries import read_points
from scorekeeper.notation.names import Lineup, find_side, read_lineup, read_name, sides_called
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import RulesRow

_REMEMBERED = 50_000
_ENDINGS = (*Ending, UNCHECKED)


class Result(NamedTuple):
    rules: tuple[str, str]
    """Their name and definition."""
    on: date | None
    lineups: Sequence[Lineup]
    finish: Finish
    marks: Marks
    slip: Refusal | None


class ResultReader:
    def __init__(self, session: Session, options: ImportOptions) -> None:
        self._session = session
        self._options = options
        self._usual = load_rules(options.rules or DEFAULT_RULES)
        agreed_terms(self._usual.game.terms, options.target, None)
        # A long list says the same few things again and again.
        self._side = lru_cache(_REMEMBERED)(_read_side)
        self._points = lru_cache(_REMEMBERED)(read_points)
        self._setting = lru_cache(_REMEMBERED)(self._read_setting)

    def read(self, row: ResultRow) -> Result:
        rules, terms = self._setting(row.rules, row.house_rules, row.target, row.max_rounds)
        lineups, keys = zip(*map(self._side, row.sides), strict=True)
        people = "+".join(keys).split("+")
        if len(set(people)) < len(people):  # The keys are at hand; folding names again is slow.
            refuse_repeats(lineups)
        left, absent = _named(row.left, lineups), _named(row.absent, lineups)
        rules.game.check_sides([each for side, each in enumerate(lineups) if side not in left])
        ending = _read_ending(row.ending, absent)
        totals = self._totals(row, may_be_blank=bool(absent))
        if row.winner and not absent:
            _check_winner(row.winner, lineups, dict(enumerate(totals)), left, terms)
        finish = terms, totals, ending, absent, left
        try:
            slip = written_up(*finish).slip()
        except RuleError as error:  # Not even unchecked can it be kept.
            raise refusal_for(error) from None
        marks = self._marks(row, score_mark(zip(keys, totals, strict=True)))
        day = row.on or self._options.on
        return Result((rules.name, rules.definition), day, lineups, finish, marks, slip)

    def _marks(self, row: ResultRow, mark: str) -> Marks:
        marks = dated_marks(mark, row.on, self._options.on)
        if is_export_key(row.key):
            return Marks([row.key, *marks.kept], [row.key, *marks.sought])
        return marks

    def _totals(self, row: ResultRow, may_be_blank: bool) -> tuple[int, ...]:
        for name, score in zip(row.sides, row.scores, strict=True):
            if not (score or may_be_blank):
                raise Unreadable(_("The score of {name} is missing.").format(name=quoted(name)))
        return tuple([self._points(score or "0") for score in row.scores])

    def _read_setting(
        self, name: str, definition: str, target: str, max_rounds: str
    ) -> tuple[RuleSet, Terms]:
        rules = _house_rules(name, definition) if definition else self._rules_called(name)
        return rules, agreed_terms(
            rules.game.terms,
            read_points(target) if target else self._options.target,
            read_points(max_rounds) if max_rounds else None,
        )

    def _rules_called(self, name: str) -> RuleSet:
        """A cell may name rules, but never makes us open a file."""
        key = fold(name)
        if key in ("", fold(self._usual.name)):
            return self._usual
        if key in preset_names():
            return load_rules(key)
        for stored in self._session.exec(select(RulesRow).order_by(col(RulesRow.id).desc())):
            if fold(stored.name) == key:
                return restore_rules(stored.name, stored.definition)
        raise NotFound(
            _("There are no rules called {name}. Give their file with --rules.").format(
                name=quoted(name)
            )
        )


def _read_side(text: str) -> tuple[Lineup, str]:
    lineup = read_lineup(text)
    return lineup, side_key(lineup)


def _house_rules(name: str, definition: str) -> RuleSet:
    try:
        keys = json.loads(definition)
    except (ValueError, RecursionError):
        keys = None
    if not isinstance(keys, dict):
        raise Unreadable(
            _("{text} is not a rule set as xeri exports it. Empty that cell.").format(
                text=quoted(definition)
            )
        )
    return restore_rules(read_name(name), json.dumps(keys, ensure_ascii=False))


def _named(cell: str, lineups: Sequence[Lineup]) -> tuple[int, ...]:
    return tuple(sorted({find_side(name, lineups) for name in cell.split("|")})) if cell else ()


def _read_ending(cell: str, absent: Sequence[int]) -> str:
    ending = Ending.STOPPED if fold(cell) == "διακοπη" else fold(cell)
    if ending and ending not in _ENDINGS:
        raise Unreadable(
            _("{text} is not an ending. Write {endings}, or nothing.").format(
                text=quoted(cell), endings=one_of(_ENDINGS)
            )
        )
    if ending in (Ending.WALKOVER, Ending.WITHDRAWAL) and not absent:
        raise Unreadable(_("Name who did not come, in a column called Absent."))
    return ending


def _check_winner(
    cell: str, lineups: Sequence[Lineup], totals: dict[int, int], left: Sequence[int], terms: Terms
) -> None:
    """A cell that names no side, such as ``1`` or ``draw``, tells nothing."""
    try:
        named = sides_called(cell, lineups, prefixes=False)
    except Refusal:
        return
    if named and leaders_among(totals.keys() - left, totals, terms).isdisjoint(named):
        raise Impossible(
            _("{name} is named as the winner, but the scores say otherwise.").format(
                name=quoted(cell)
            )
        )
