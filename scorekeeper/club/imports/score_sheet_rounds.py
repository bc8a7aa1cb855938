"""Reading a paper score sheet: its numbers are each round's scores, or else running totals."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.match import MatchState, Terms
from scorekeeper.club.records.imports import Place, RoundRow, ScoreSheet, SheetNumbers
from scorekeeper.club.sheets import lines
from scorekeeper.errors import Ambiguous, Conflict, Impossible, Refusal, Unreadable
from scorekeeper.games.interface import Game
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.entries import read_entries, read_points
from scorekeeper.notation.names import Lineup, find_side, side_name

_DASHES = ("-", "–", "—")


class Fault(NamedTuple):
    place: Place
    refusal: Refusal
    is_slip: bool = False
    """Whether ``--unchecked`` can keep the row."""


class ReadRound(NamedTuple):
    place: Place
    line: lines.RoundLine
    warnings: Sequence[str]

    @property
    def totals(self) -> list[int]:
        return round_totals(self.line)


def round_totals(line: lines.RoundLine) -> list[int]:
    return [part.total for part in line.parts]


class Reading:
    """The rounds of a sheet if its numbers are taken one way, and what is then wrong with it."""

    def __init__(
        self,
        sheet: ScoreSheet,
        lineups: Sequence[Lineup],
        game: Game,
        terms: Terms,
        totals: SheetNumbers,
    ) -> None:
        self.is_running = totals == "running"
        self.rounds: list[ReadRound] = []
        self.faults: list[Fault] = []
        self._lineups = lineups
        self._names = dict(enumerate(map(side_name, lineups)))
        self._game = game
        self._race = MatchState(terms, len(lineups))
        self._above = [0] * len(lineups)
        for row in sheet.rows:
            try:
                self._take(row, may_be_foot=row is sheet.rows[-1] and not sheet.foot)
            except Refusal as refusal:
                self.faults.append(Fault(row.place, refusal))
        if sheet.foot and all(fault.is_slip for fault in self.faults):
            self._check_foot(sheet.foot)

    @property
    def badness(self) -> tuple[int, int]:
        return len(self.faults), sum(not fault.is_slip for fault in self.faults)

    def _take(self, row: RoundRow, may_be_foot: bool) -> None:
        is_sums = may_be_foot and len(self.rounds) > 1 and self._holds_the_totals(row)
        if is_sums and (self._race.outcome or self.is_running):
            return
        if self._race.outcome:
            raise Conflict(
                _(
                    "The match was over after round {number}. "
                    "If it was played to another total, give --target."
                ).format(number=len(self.rounds))
            )
        texts = self._differences(row) if self.is_running else self._entries(row)
        dealer = find_side(row.dealer, self._lineups) if row.dealer else None
        try:
            line, warnings = lines.checked_round(self._game, self._names, texts, dealer)
        except (Impossible, Ambiguous) as slip:
            if is_sums:
                return
            line, warnings = self._as_it_stands(texts, dealer, slip), ()
            self.faults.append(Fault(row.place, slip, is_slip=True))
        self._race.add(line.for_engine())
        self.rounds.append(ReadRound(row.place, line, warnings))

    def _as_it_stands(
        self, texts: dict[int, str], dealer: int | None, slip: Refusal
    ) -> lines.RoundLine:
        try:
            return lines.checked_round(self._game, self._names, texts, dealer, unchecked=True)[0]
        except Refusal:
            raise slip from None

    def _entries(self, row: RoundRow) -> dict[int, str]:
        texts = {}
        for side, cell in enumerate(row.cells):
            if cell:
                entries = read_entries([f"{self._names[side]}: {'0' if cell in _DASHES else cell}"])
                if len(entries) > 1:
                    raise Unreadable(_("A cell holds the entry of one side only."))
                texts[side] = entries[0].text
        if self._race.terms.lowest_wins and len(texts) == len(row.cells) - 1 and _numbers(row):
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
        return _numbers(row) == self._race.totals

    def _check_foot(self, foot: RoundRow) -> None:
        stated = _numbers(foot) or {}
        if any(self._race.totals[side] != total for side, total in stated.items()):
            slip = Impossible(
                _("The totals say {stated}, but the rounds add up to {sums}.").format(
                    stated=_dashed(stated.values()), sums=_dashed(self._race.totals.values())
                )
            )
            self.faults.append(Fault(foot.place, slip, is_slip=True))


def best_reading(
    sheet: ScoreSheet,
    lineups: Sequence[Lineup],
    game: Game,
    terms: Terms,
    totals: SheetNumbers | None,
) -> tuple[Reading, Ambiguous | None]:
    """The reading with the fewest faults, and a doubt if the other is as good yet differs."""
    by_round = Reading(sheet, lineups, game, terms, totals or "round")
    if totals or sum(_numbers(row) is None for row in sheet.rows) >= len(sheet.rows) / 2:
        return by_round, None
    running = Reading(sheet, lineups, game, terms, "running")
    if running.badness < by_round.badness:
        return running, None
    if running.badness == by_round.badness:
        for one, other in zip(by_round.rounds, running.rounds, strict=False):
            if one.totals != other.totals:
                return by_round, _doubt(one, other)
    return by_round, None


def _doubt(by_round: ReadRound, running: ReadRound) -> Ambiguous:
    return Ambiguous(
        _(
            "{row} could be a round of {round}, or running totals after a round of {gains}. "
            "Say which: --totals round or --totals running"
        ).format(row=by_round.place, round=_dashed(by_round.totals), gains=_dashed(running.totals))
    )


def _numbers(row: RoundRow) -> dict[int, int] | None:
    """Each side's number, unless some cell holds more than a number."""
    written = {side: cell for side, cell in enumerate(row.cells) if cell not in ("", *_DASHES)}
    if all(cell.isdecimal() and len(cell) < 10 for cell in written.values()):
        return {side: int(cell) for side, cell in written.items()}
    return None


def _dashed(totals: Iterable[int]) -> str:
    return "–".join(map(str, totals))
