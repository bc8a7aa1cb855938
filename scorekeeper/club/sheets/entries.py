"""Entries read against the sides at a table, into the lines of its sheet."""

from collections.abc import Iterable, Sequence

from scorekeeper.club.round_check import UNCHECKED_HINT
from scorekeeper.club.sheets import lines
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Ambiguous, Impossible
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.entries import Entry, by_side, read_points
from scorekeeper.notation.names import find_side


class EntryReader:
    """The sides that are playing at some point of a match."""

    def __init__(self, sheet: Sheet, playing: Iterable[int]) -> None:
        self.sides = sorted(playing)
        self._sheet = sheet
        self._lineups = [sheet.lineups[side] for side in self.sides]

    def side(self, name: str) -> int:
        return self.sides[find_side(name, self._lineups)]

    def round_line(
        self,
        transaction: Transaction,
        entries: Sequence[Entry],
        dealer: int | None,
        unchecked: bool,
    ) -> lines.NewLine:
        names, game = self._sheet.names, self._sheet.rules.game
        try:
            line, warnings = lines.round_line(
                game,
                {side: names[side] for side in self.sides},
                self._texts(entries),
                dealer,
                unchecked,
            )
        except Impossible as refusal:
            raise (refusal if unchecked else refusal.followed_by(_(UNCHECKED_HINT))) from None
        transaction.warnings.extend(warnings)
        return line

    def result_line(
        self, transaction: Transaction, entries: Sequence[Entry], stopped: bool
    ) -> lines.NewLine:
        totals = {side: read_points(text) for side, text in self._texts(entries).items()}
        names = self._sheet.names
        if missing := [names[side] for side in self.sides if side not in totals]:
            raise Ambiguous(
                _("A result needs every side's final score. Add {names}.").format(
                    names=all_of(missing)
                )
            )
        if below := [side for side in totals if totals[side] < self._rounds_total(side)]:
            transaction.warnings.append(
                _("The final score is below what the rounds add up to for {names}.").format(
                    names=all_of(names[side] for side in below)
                )
            )
        target, highest = self._sheet.race().terms.target, max(totals.values())
        if target and highest >= 2 * target:
            transaction.warnings.append(
                _("{total} is far past the target of {target}. If it is a slip: xeri fix").format(
                    total=highest, target=target
                )
            )
        return lines.result_line(totals, stopped)

    def _rounds_total(self, side: int) -> int:
        parts = (part for line in self._sheet.rounds for part in line.body["sides"])
        return sum(part["total"] for part in parts if part["side"] == side)

    def _texts(self, entries: Sequence[Entry]) -> dict[int, str]:
        return {self.sides[seat]: text for seat, text in by_side(entries, self._lineups).items()}
