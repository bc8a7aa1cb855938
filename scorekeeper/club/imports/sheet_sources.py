"""Recognises a score sheet that was imported before, perhaps with fewer rounds.

A match keeps the sheet's fingerprints in its ``source``, and after them a ``SheetSource``. Both are
stored, so their formats never change.
"""

from collections.abc import Sequence
from operator import eq
from typing import NamedTuple, Self

from scorekeeper.club.imports.duplicates import digest, side_key
from scorekeeper.club.imports.score_sheet_rounds import CheckedRounds
from scorekeeper.club.records.imports import SheetNumbers
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup


class SheetSource(NamedTuple):
    """What a score sheet held when it was last imported."""

    sides: list[str]
    totals: SheetNumbers
    rounds: int
    rounds_fingerprint: str

    @classmethod
    def of_file(cls, lineups: Sequence[Lineup], checked: CheckedRounds) -> Self:
        rounds = [each.totals for each in checked.rounds]
        totals: SheetNumbers = "running" if checked.is_running else "round"
        return cls(side_digests(lineups), totals, len(rounds), _rounds_fingerprint(rounds))

    @classmethod
    def of_match(cls, sheet: Sheet) -> Self:
        sides, running, rounds, fingerprint = (sheet.row.source or "").split()[-1].split("/")
        totals: SheetNumbers = "running" if running == "1" else "round"
        return cls(sides.split(","), totals, int(rounds), fingerprint)

    def __str__(self) -> str:
        is_running = self.totals == "running"
        return f"{','.join(self.sides)}/{is_running:d}/{self.rounds}/{self.rounds_fingerprint}"


def sides_fingerprint(lineups: Sequence[Lineup]) -> str:
    return f"sheet:{digest('|'.join(sorted(map(side_key, lineups))))}"


def side_digests(lineups: Sequence[Lineup]) -> list[str]:
    return [digest(side_key(lineup)) for lineup in lineups]


def count_known_rounds(checked: CheckedRounds, earlier: Sheet) -> int:
    """Return how many of the sheet's rounds a match has already, or 0 if it is another match.

    Raises ``Conflict`` if it is the same match, and rounds typed in since differ from the sheet's.
    """
    source = SheetSource.of_match(earlier)
    in_file = [each.totals for each in checked.rounds]
    recorded = _recorded_rounds(earlier)
    is_as_imported = _rounds_fingerprint(in_file[: source.rounds]) == source.rounds_fingerprint
    if is_as_imported and source.rounds in (len(in_file), len(recorded)):
        return source.rounds  # Whatever was corrected in the club since then stands.
    if all(map(eq, in_file, recorded)):
        is_readable = all(fault.is_failed_check for fault in checked.faults)
        is_whole = len(in_file) >= len(recorded) or is_readable
        return min(len(in_file), len(recorded)) if is_whole else 0
    if is_as_imported:
        message = _("This sheet is match {id}, but its later rounds differ from those recorded.")
        raise Conflict(
            message.format(id=earlier.id),
            Hint(_("To compare them"), HintAction.SHOW_MATCH, match=earlier.id),
        )
    return 0


def is_similar(checked: CheckedRounds, earlier: Sheet) -> bool:
    """Return whether more than half of the sheet's rounds are those of a match that counts."""
    in_file = [sorted(each.totals) for each in checked.rounds]
    same = sum(map(eq, in_file, map(sorted, _recorded_rounds(earlier))))
    return not earlier.row.void and same > len(in_file) / 2


def _recorded_rounds(sheet: Sheet) -> list[list[int]]:
    return [list(line.totals.values()) for line in sheet.rounds]


def _rounds_fingerprint(rounds: Sequence[Sequence[int]]) -> str:
    return digest("|".join(",".join(map(str, totals)) for totals in rounds))
