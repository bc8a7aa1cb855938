"""The finished matches as CSV or XLSX, in a form that imports back.

The headings of the results are part of that form, so they are the same in every language.
"""

import csv
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from engine.match import Verdict
from scorekeeper.club import Club, Rank, Standing
from scorekeeper.club.imports.duplicates import is_export_key
from scorekeeper.club.records.imports import UNCHECKED, FinishedMatch, FinishedMatches
from scorekeeper.club.records.matches import Kind, Match
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.files.backups import saving_whole_club
from scorekeeper.files.spreadsheets.cells import escape_text
from scorekeeper.files.spreadsheets.csv_files import DELIMITERS, is_our_csv, read_csv
from scorekeeper.i18n import _, one_of, pgettext

Cell = str | int | float | date | None

_DETAILS = ("Winner", "Ending", "Absent", "Left", "Rules", "Target", "Max rounds", "Tournament")
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t"}
_FOR_IMPORT = ("Match", "House rules", "Key")
_FIGURES = ("played", "won", "drawn", "lost", "points_for", "points_against")


class Exported(NamedTuple):
    matches: int
    still_open: int


def export_csv(
    club: Club,
    path: Path,
    *,
    tournament: str | None = None,
    force: bool,
    separator: str | None = None,
) -> Exported:
    delimiter = _read_separator(separator or ("tab" if path.suffix.lower() == ".tsv" else ","))
    with (
        saving_whole_club(club, path, is_ours=_is_unchanged_csv, force=force) as scratch,
        club.imports.finished_matches(tournament) as listing,
        # Without the byte-order mark, Excel garbles Greek.
        scratch.open("w", encoding="utf-8-sig", newline="") as stream,
    ):
        writer = csv.writer(stream, delimiter=delimiter)
        writer.writerow(_headings(listing))
        for finished in listing.matches:
            cells = _result(finished, listing.most_sides)
            writer.writerow(escape_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return Exported(listing.finished, listing.still_open)


def export_xlsx(club: Club, path: Path, *, tournament: str | None = None, force: bool) -> Exported:
    from scorekeeper.files.spreadsheets.workbook_writing import writing_workbook
    from scorekeeper.files.spreadsheets.workbooks import is_our_workbook

    with (
        saving_whole_club(club, path, is_ours=is_our_workbook, force=force) as scratch,
        writing_workbook(scratch) as book,
    ):
        with club.imports.finished_matches(tournament) as listing:
            results = book.add_tab(_("Results"), _headings(listing))
            standings = book.add_tab(_("Standings"), _standings_headings(tournament))
            rounds = book.add_tab(
                _("Rounds"),
                [_("Match"), _("Round"), _("Side"), _("Entry"), _("Score"), _("Running total")],
            )
            for finished in listing.matches:
                results(_result(finished, listing.most_sides))
                for row in _rounds(finished.match):
                    rounds(row)
        for row in _standings(club, listing, tournament):
            standings(row)
    return Exported(listing.finished, listing.still_open)


def _read_separator(text: str) -> str:
    # A semicolon ends a command in most shells, so each separator also has a name.
    delimiter = _SEPARATORS.get(text.lower(), text)
    if delimiter not in tuple(DELIMITERS):
        message = _("{text} cannot separate the columns. Write {separators}.")
        raise Unreadable(
            message.format(text=quoted(text), separators=one_of(_SEPARATORS)), field="separator"
        )
    return delimiter


def _is_unchanged_csv(path: Path) -> bool:
    """Return whether the file is our export, with no row added since. Such a row has no key."""
    return is_our_csv(path) and all(is_export_key(row.cells[-1]) for row in read_csv(path).rows(1))


def _headings(listing: FinishedMatches) -> list[str]:
    seats = range(1, listing.most_sides + 1)
    paired = [f"{heading} {seat}" for heading in ("Side", "Score") for seat in seats]
    return ["Date", *paired, *_DETAILS, *_FOR_IMPORT]


def _result(finished: FinishedMatch, seats: int) -> list[Cell]:
    match = finished.match
    sides = [side for side in match.sides if side.verdict]
    empty: list[Cell] = [None] * (seats - len(sides))
    is_walkover = match.ending is not None and match.ending.is_walkover
    absent = [side for side in sides if is_walkover and side.verdict is Verdict.LOST]
    is_unchecked = any(line.kind is Kind.RESULT and line.unchecked for line in match.lines)
    has_no_points = match.has_only_winner and not any(side.total for side in sides)
    return [
        match.date,
        *(side.name for side in sides),
        *empty,
        *(None if has_no_points else side.total for side in sides),
        *empty,
        match.winner,
        UNCHECKED if is_unchecked else str(match.ending),
        " | ".join(side.name for side in absent if side.playing),
        " | ".join(side.name for side in sides if not side.playing),
        match.rules,
        match.terms.target or 0,
        match.terms.max_rounds,
        match.placing.tournament if match.placing else None,
        match.id,
        finished.house_rules,
        finished.key,
    ]


def _rounds(match: Match) -> Iterator[list[Cell]]:
    for line in match.lines:
        if line.kind in (Kind.ROUND, Kind.ADJUSTMENT):
            for score in line.scores:
                entry = score.entry or line.note
                yield [match.id, line.number, score.name, entry, score.total, score.running]


def _standings_headings(tournament: str | None) -> list[str]:
    figures = [_("Played"), _("Won"), _("Drawn"), _("Lost"), _("For"), _("Against"), _("Xeris")]
    if tournament is not None:
        return [_("Rank"), _("Name"), *figures, pgettext("in a tournament", "Score")]
    last_card = [_("Average place"), _("Rounds won"), _("Penalty points")]
    return [_("Rank"), _("Name"), *figures, _("Game"), *last_card]


def _standings(
    club: Club, listing: FinishedMatches, tournament: str | None
) -> Iterator[list[Cell]]:
    if tournament is not None:
        for rank in club.tournaments.standings(tournament).ranks:
            yield [rank.rank, rank.name, *_figures(rank), float(rank.score)]
        return
    for game in listing.games:
        for row in club.standings.table(rules=game).rows:
            last_card = (row.average_place, row.rounds_won, row.penalty_points)
            yield [row.rank, row.name, *_figures(row), game, *last_card]


def _figures(row: Rank | Standing) -> list[Cell]:
    return [*(getattr(row, figure) for figure in _FIGURES), row.xeris if row.xeris_known else None]
