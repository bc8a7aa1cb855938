"""Checks the rounds of a score sheet, whose numbers are each round's scores or running totals."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.match import MatchState, Terms
from scorekeeper.club.imports.row_errors import another_target
from scorekeeper.club.records.imports import Place, RoundRow, ScoreSheet, SheetNumbers
from scorekeeper.club.sheets import lines
from scorekeeper.errors import Ambiguous, Conflict, Impossible, Refusal, Unreadable
from scorekeeper.games.interface import Game
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.entries import read_entries, read_points
from scorekeeper.notation.names import Lineup, find_side, side_name

_DASHES = ("-", "–", "—")


class RowFault(NamedTuple):
    place: Place
    refusal: Refusal
    is_failed_check: bool = False
    """Whether the row was read and failed the check, so that ``unchecked`` can keep it."""


class SheetRound(NamedTuple):
    place: Place
    line: lines.RoundLine
    warnings: Sequence[str]

    @property
    def totals(self) -> list[int]:
        return list(self.line.totals.values())


class CheckedRounds:
    """A sheet's rounds and faults, with its numbers taken as scores or as running totals."""

    def __init__(
        self,
        sheet: ScoreSheet,
        lineups: Sequence[Lineup],
        game: Game,
        terms: Terms,
        totals: SheetNumbers,
    ) -> None:
        self.is_running = totals == "running"
        self.rounds: list[SheetRound] = []
        self.faults: list[RowFault] = []
        self.totals_row: RoundRow | None = None
        """The last row, if it has no label and turned out to hold the totals."""
        self._lineups = lineups
        self._names = dict(enumerate(map(side_name, lineups)))
        self._game = game
        self._state = MatchState(terms, len(lineups))
        self._above = [0] * len(lineups)
        for row in sheet.rows:
            try:
                self._add_row(row, may_be_totals=row is sheet.rows[-1] and not sheet.totals)
            except Refusal as refusal:
                self.faults.append(RowFault(row.place, refusal))
        if sheet.totals and all(fault.is_failed_check for fault in self.faults):
            self._check_totals(sheet.totals)

    @property
    def fault_counts(self) -> tuple[int, int]:
        return len(self.faults), sum(not fault.is_failed_check for fault in self.faults)

    def _add_row(self, row: RoundRow, may_be_totals: bool) -> None:
        is_totals = may_be_totals and len(self.rounds) > 1 and self._holds_the_totals(row)
        if is_totals and (self._state.outcome or self.is_running):
            self.totals_row = row
            return
        if self._state.outcome:
            raise Conflict(
                _("The match was over after round {number}.").format(number=len(self.rounds)),
                another_target(),
            )
        texts = self._differences(row) if self.is_running else self._entries(row)
        dealer = find_side(row.dealer, self._lineups) if row.dealer else None
        try:
            line, warnings = lines.checked_round(self._game, self._names, texts, dealer)
        except (Impossible, Ambiguous) as refusal:
            if is_totals:
                self.totals_row = row
                return
            line, warnings = self._unchecked_round(texts, dealer, refusal), ()
            self.faults.append(RowFault(row.place, refusal, is_failed_check=True))
        self._state.add(line.for_engine())
        self.rounds.append(SheetRound(row.place, line, warnings))

    def _unchecked_round(
        self, texts: dict[int, str], dealer: int | None, refusal: Refusal
    ) -> lines.RoundLine:
        try:
            return lines.checked_round(self._game, self._names, texts, dealer, unchecked=True)[0]
        except Refusal:
            raise refusal from None

    def _entries(self, row: RoundRow) -> dict[int, str]:
        texts = {}
        for side, cell in enumerate(row.cells):
            if cell:
                entries = read_entries([f"{self._names[side]}: {'0' if cell in _DASHES else cell}"])
                if len(entries) > 1:
                    raise Unreadable(_("A cell holds the entry of one side only."))
                texts[side] = entries[0].text
        if self._state.terms.lowest_wins and len(texts) == len(row.cells) - 1 and _numbers(row):
            # Where penalties are counted, people write nothing for whoever won the round.
            return {side: texts.get(side, "0") for side in self._names}
        return texts

    def _differences(self, row: RoundRow) -> dict[int, str]:
        above = self._above
        self._above = [
            old if cell in ("", *_DASHES) else read_points(cell)
            for old, cell in zip(above, row.cells, strict=True)
        ]
        gains = {side: new - above[side] for side, new in enumerate(self._above)}
        if fallen := [self._names[side] for side, gain in gains.items() if gain < 0]:
            raise Impossible(_("The running total of {names} falls.").format(names=all_of(fallen)))
        return {side: str(gain) for side, gain in gains.items()}

    def _holds_the_totals(self, row: RoundRow) -> bool:
        return _numbers(row) == self._state.totals

    def _check_totals(self, row: RoundRow) -> None:
        stated = _numbers(row) or {}
        if any(self._state.totals[side] != total for side, total in stated.items()):
            refusal = Impossible(
                _("The totals say {stated}, but the rounds add up to {sums}.").format(
                    stated=_dashed(stated.values()), sums=_dashed(self._state.totals.values())
                )
            )
            self.faults.append(RowFault(row.place, refusal, is_failed_check=True))


def check_rounds(
    sheet: ScoreSheet,
    lineups: Sequence[Lineup],
    game: Game,
    terms: Terms,
    totals: SheetNumbers | None,
) -> tuple[CheckedRounds, Ambiguous | None]:
    """Take the numbers in the way that has fewer faults. If both fit, also return a question."""
    by_round = CheckedRounds(sheet, lineups, game, terms, totals or "round")
    if totals or sum(_numbers(row) is None for row in sheet.rows) >= len(sheet.rows) / 2:
        return by_round, None
    running = CheckedRounds(sheet, lineups, game, terms, "running")
    if running.fault_counts < by_round.fault_counts:
        return running, None
    if running.fault_counts == by_round.fault_counts:
        for one, other in zip(by_round.rounds, running.rounds, strict=False):
            if one.totals != other.totals:
                return by_round, _which_numbers(one, other)
    return by_round, None


def _which_numbers(by_round: SheetRound, running: SheetRound) -> Ambiguous:
    return Ambiguous(
        _("{row} could be a round of {round}, or running totals after a round of {gains}.").format(
            row=by_round.place, round=_dashed(by_round.totals), gains=_dashed(running.totals)
        ),
        Hint(_("If the numbers are each round's scores"), HintAction.RETRY, totals="round"),
        Hint(_("If they are running totals"), HintAction.RETRY, totals="running"),
        field="totals",
    )


def _numbers(row: RoundRow) -> dict[int, int] | None:
    """Return each side's number, unless some cell holds more than a number."""
    written = {side: cell for side, cell in enumerate(row.cells) if cell not in ("", *_DASHES)}
    if all(cell.isdecimal() and len(cell) < 10 for cell in written.values()):
        return {side: int(cell) for side, cell in written.items()}
    return None


def _dashed(totals: Iterable[int]) -> str:
    return "–".join(map(str, totals))
