"""Tells the user which rows of a file added nothing, and why."""

from collections.abc import Iterator, Sequence

from scorekeeper.club.records.imports import SkippedRow, SkipReason
from scorekeeper.errors import quoted
from scorekeeper.i18n import N_, _, ngettext

_ROWS_NAMED = 5
_MESSAGES = {
    SkipReason.TITLE: N_("{row} was skipped as a title: {text}."),
    SkipReason.HEADINGS: N_("{row} was skipped, because it repeats the headings."),
    SkipReason.NOTE: N_("{row} was skipped, because it holds only {text}."),
    SkipReason.TOTALS: N_("{row} was skipped as a row of totals: {text}."),
    SkipReason.BYE: N_("{row} was skipped as a bye: {text}."),
    SkipReason.UNPLAYED: N_("{row} was skipped, because it has no result yet: {text}."),
    SkipReason.MIRROR: N_(
        "{row} was skipped as an earlier match seen from the other side: {text}."
    ),
    SkipReason.RESERVE: N_("{row} was skipped as a reserve: {text}."),
}


def skipped_row_warnings(rows: Sequence[SkippedRow]) -> Iterator[str]:
    """Name the first few rows for each reason, and count the rest.

    A row of dates and a row of a cross table were put to use, so they need no warning.
    """
    for reason, message in _MESSAGES.items():
        found = [row for row in rows if row.reason is reason]
        for row in found[:_ROWS_NAMED]:
            yield _(message).format(row=row.place, text=quoted(row.text))
        if more := len(found[_ROWS_NAMED:]):
            yield ngettext(
                "{count} more row like {text} was skipped.",
                "{count} more rows like {text} were skipped.",
                more,
            ).format(count=more, text=quoted(found[_ROWS_NAMED].text))
    if repeats := sum(row.reason is SkipReason.REPEAT for row in rows):
        yield ngettext(
            "{count} row repeats one on an earlier tab, and counts once.",
            "{count} rows repeat those on an earlier tab, and count once.",
            repeats,
        ).format(count=repeats)
