"""Seasons and their tables."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from scorekeeper.club.records.seasons import Season
from scorekeeper.i18n import _, all_of, pgettext
from scorekeeper.views import phrases, season_phrases
from scorekeeper.views.terminal.grid import Grid, Heading

_NIGHTS_WITH_COLUMNS = 12


def summary(season: Season) -> RenderableType:
    """Show how the points are given, and the nights."""
    return Group(_title(season), *([Text(), _nights(season)] if season.nights else []))


def standings(season: Season) -> RenderableType:
    if not season.rows:
        return Group(summary(season), Text(_("No night of this season is finished yet.")))
    has_columns = len(season.nights) <= _NIGHTS_WITH_COLUMNS
    numbers = [Heading(str(number)) for number in range(1, len(season.nights) + 1)]
    headings = [
        Heading("#"),
        Heading(_("Name"), is_text=True),
        Heading(pgettext("for a place or a win", "Points")),
    ]
    grid = Grid([*headings, *(numbers if has_columns else [Heading(_("Nights"))])], leading=2)
    for row in season.rows:
        each_night = map(season_phrases.night_points, row.nights)
        nights = each_night if has_columns else [len(list(filter(None, row.nights)))]
        grid.add(row.rank, row.name, Text(phrases.number(row.points), "bold"), *nights)
    if has_columns:
        note = season_phrases.dropped_note(season)
    else:
        note = _("For the points of every night: xeri print season")
    return Group(_title(season), Text(), grid, Text(note, "dim"), _nights(season))


def listing(seasons: Sequence[Season]) -> RenderableType:
    if not seasons:
        return Text(_("There are no seasons yet. To start one: xeri season new NAME"))
    grid = Grid(
        [
            Heading(_("Season"), is_text=True),
            Heading(_("Nights")),
            Heading(_("In the lead"), is_text=True),
        ]
    )
    for season in seasons:
        grid.add(
            season.name,
            len(season.nights),
            all_of(row.name for row in season.rows if row.rank == 1),
        )
    return grid


def _title(season: Season) -> Text:
    return Text.assemble((season.name, "bold"), "\n", (season_phrases.scheme(season), "dim"))


def _nights(season: Season) -> RenderableType:
    grid = Grid(
        [
            Heading("#"),
            Heading(_("Night"), is_text=True),
            Heading(_("Date")),
            Heading(_("Winner"), is_text=True),
        ],
        leading=2,
    )
    for number, night in enumerate(season.nights, 1):
        grid.add(number, night.name, night.date, season_phrases.outcome(night))
    return grid
