"""Reads and checks one row of a list of results."""

import json
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from sqlmodel import Session, col, select

from engine.errors import RuleError
from engine.match import Ending, Terms, leaders_among
from scorekeeper.club.imports.duplicates import (
    Fingerprints,
    Scores,
    is_export_key,
    keyed_scores,
    score_fingerprint,
    side_key,
    with_dates,
)
from scorekeeper.club.imports.endings import FinalState, sheet_contents
from scorekeeper.club.records.imports import UNCHECKED, ImportOptions, ResultRow
from scorekeeper.club.sheets.create import agreed_terms
from scorekeeper.club.sheets.player_lookup import known_names, refuse_repeats
from scorekeeper.club.sheets.refusals import refusal_for
from scorekeeper.club.sheets.rules_lookup import house_rules, rules_named_or_in_file
from scorekeeper.errors import Impossible, NotFound, Refusal, Unreadable, quoted
from scorekeeper.games.rule_sets import (
    RuleSet,
    restore_rules,
    rules_by_name,
)
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, one_of
from scorekeeper.notation.entries import read_points
from scorekeeper.notation.names import Lineup, find_side, read_name, sides_called
from scorekeeper.notation.partners import PartnerReader
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import RulesRow

_CACHE_SIZE = 50_000
_ENDINGS = (*Ending, UNCHECKED)


class CheckedRow(NamedTuple):
    rules: tuple[str, str]
    """Their name and their definition."""
    on: date | None
    lineups: Sequence[Lineup]
    final_state: FinalState
    scores: Scores
    fingerprints: Fingerprints
    failed_check: Refusal | None


class RowChecker:
    def __init__(self, session: Session, options: ImportOptions) -> None:
        self._session = session
        self._options = options
        self._default_rules = rules_named_or_in_file(session, options.rules)
        agreed_terms(self._default_rules.game.terms, options.target, None)
        is_known = known_names(session)
        self.partners = PartnerReader(is_known, options.whole_names)
        self._exported_partners = PartnerReader(is_known, whole_names=True)
        # A long list says the same few things again and again.
        self._side = lru_cache(_CACHE_SIZE)(self._read_side)
        self._points = lru_cache(_CACHE_SIZE)(read_points)
        self._rules_and_terms = lru_cache(_CACHE_SIZE)(self._read_rules_and_terms)

    def check(self, row: ResultRow) -> CheckedRow:
        """Return the row as a result. Raises a refusal if not even ``unchecked`` could keep it."""
        rules, terms = self._rules_and_terms(row.rules, row.house_rules, row.target, row.max_rounds)
        lineups, keys = zip(*[self._side(side, row.is_export) for side in row.sides], strict=True)
        people = "+".join(keys).split("+")
        if len(set(people)) < len(people):  # The keys are at hand; folding names again is slow.
            refuse_repeats(lineups)
        left, absent = _sides_named(row.left, lineups), _sides_named(row.absent, lineups)
        rules.game.check_sides([each for side, each in enumerate(lineups) if side not in left])
        ending = _read_ending(row.ending, absent)
        has_only_winner = ending == Ending.WINNER or (row.winner and not any(row.scores))
        winner = _winner(row, lineups) if has_only_winner and not absent else None
        totals = self._totals(row, may_be_blank=bool(absent) or winner is not None)
        if row.winner and not absent and winner is None:
            _check_winner(row, lineups, dict(enumerate(totals)), left, terms)
        final_state = terms, totals, ending, absent, left, winner
        try:
            failed_check = sheet_contents(*final_state).failed_check()
        except RuleError as error:
            raise Impossible(refusal_for(error).text) from None
        scores, given = keyed_scores(keys, totals, winner), self._options.on or row.default_day
        stored, sought = with_dates(score_fingerprint(scores), row.on, given)
        if row.key and is_export_key(row.key):
            stored, sought = [row.key, *stored], [row.key, *sought]
        return CheckedRow(
            (rules.name, rules.definition),
            row.on or given,
            lineups,
            final_state,
            scores,
            Fingerprints(stored, sought),
            failed_check,
        )

    def _read_side(self, text: str, is_export: bool) -> tuple[Lineup, str]:
        lineup = (self._exported_partners if is_export else self.partners).read(text)
        return lineup, side_key(lineup)

    def _totals(self, row: ResultRow, may_be_blank: bool) -> tuple[int, ...]:
        for name, score in zip(row.sides, row.scores, strict=True):
            if not (score or may_be_blank):
                raise Unreadable(_("The score of {name} is missing.").format(name=quoted(name)))
        return tuple([self._points(score or "0") for score in row.scores])

    def _read_rules_and_terms(
        self, name: str, definition: str, target: str, max_rounds: str
    ) -> tuple[RuleSet, Terms]:
        rules = _house_rules(name, definition) if definition else self._rules_called(name)
        return rules, agreed_terms(
            rules.game.terms,
            read_points(target) if target else self._options.target,
            read_points(max_rounds) if max_rounds else None,
        )

    def _rules_called(self, name: str) -> RuleSet:
        """Return a preset or rules that the club has used. A cell never makes us open a file."""
        key = fold(name)
        if key in ("", fold(self._default_rules.name)):
            return self._default_rules
        if key in preset_names():
            return rules_by_name(key)
        if own := house_rules(self._session).get(key):
            return own
        for stored in self._session.exec(select(RulesRow).order_by(col(RulesRow.id).desc())):
            if fold(stored.name) == key:
                return restore_rules(stored.name, stored.definition)
        raise NotFound(
            _("There are no rules called {name}.").format(name=quoted(name)),
            Hint(_("To give their file"), HintAction.RETRY, rules=None),
        )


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


def _sides_named(cell: str, lineups: Sequence[Lineup]) -> tuple[int, ...]:
    return tuple(sorted({find_side(name, lineups) for name in cell.split("|")})) if cell else ()


def _read_ending(cell: str, absent: Sequence[int]) -> str:
    word = cell and fold(cell)
    ending = Ending.STOPPED if word == "διακοπη" else word
    if ending and ending not in _ENDINGS:
        raise Unreadable(
            _("{text} is not an ending. Write {endings}, or nothing.").format(
                text=quoted(cell), endings=one_of(_ENDINGS)
            )
        )
    if ending in (Ending.WALKOVER, Ending.WITHDRAWAL) and not absent:
        raise Unreadable(_("Name who did not come, in a column called Absent."))
    return ending


def _winner(row: ResultRow, lineups: Sequence[Lineup]) -> int:
    return (
        row.sides.index(row.winner) if row.winner in row.sides else find_side(row.winner, lineups)
    )


def _check_winner(
    row: ResultRow,
    lineups: Sequence[Lineup],
    totals: dict[int, int],
    left: Sequence[int],
    terms: Terms,
) -> None:
    """Refuse a winner who lost on points. A cell that names no side, such as ``1``, is ignored."""
    try:
        is_a_side = row.winner in row.sides
        named = [_winner(row, lineups)] if is_a_side else sides_called(row.winner, lineups, False)
    except Refusal:
        return
    if named and leaders_among(totals.keys() - left, totals, terms).isdisjoint(named):
        raise Impossible(
            _("{name} is named as the winner, but the scores say otherwise.").format(
                name=quoted(row.winner)
            )
        )
