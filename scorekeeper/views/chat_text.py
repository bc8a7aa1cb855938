"""Writes standings and pairings as plain text, to paste into Viber or WhatsApp.

A chat's font is proportional and its lines are short, so nothing here is set in columns.
"""

from collections.abc import Iterable, Iterator

from scorekeeper.club.records.seasons import Season
from scorekeeper.club.records.standings import ClubTable
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.games.rule_sets import display_name
from scorekeeper.i18n import _, pgettext
from scorekeeper.views import pairing_lists, phrases, season_phrases, tournament_phrases
from scorekeeper.views.standings_tables import StandingsTable, standings_tables

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def club_standings(table: ClubTable) -> str:
    """Write the club table, with each row's wins, draws and losses."""
    title = _("Standings: {rules}").format(rules=display_name(table.rules))
    if not table.rows:
        return _paragraphs(
            [title],
            [_("No finished matches of {rules} yet.").format(rules=display_name(table.rules))],
        )
    draws, lines = any(row.drawn for row in table.rows), []
    for row in table.rows:
        key = {"rate": f"{row.rate:.0%} ", "rating": f"{row.rating or 0:.1f} "}.get(table.by, "")
        record = _record(row.won, row.drawn if draws else None, row.lost)
        lines.append(
            _ranked(row.rank, f"{row.name}: {key}({record})" if key else f"{row.name}: {record}")
        )
    return _paragraphs([title], lines)


def standings(tournament: Tournament) -> str:
    """Write a tournament's standings. While its groups are being played, each has its own."""
    head = [tournament.name, tournament_phrases.state(tournament)]
    if not tournament.started:
        entrants = map(tournament.label, tournament.entrants)
        return _paragraphs(head, [_ranked(*each) for each in enumerate(entrants, 1)])
    *earlier, overall = standings_tables(tournament)
    in_groups = tournament.groups and tournament.stage == 1 and not tournament.finished
    tables = earlier if in_groups else [overall]
    return _paragraphs(head, *(_lines_of(table) for table in tables))


def season(season: Season) -> str:
    """Write a season's table, with each player's points."""
    if not season.rows:
        return _paragraphs([season.name], [_("No night of this season is finished yet.")])
    lines = [_ranked(row.rank, f"{row.name}: {phrases.number(row.points)}") for row in season.rows]
    return _paragraphs([season.name, season_phrases.progress(season)], lines)


def pairings(tournament: Tournament) -> str:
    """Write who plays at each table now. Raises ``NotFound`` if no match is open."""
    lines = []
    for fixture in pairing_lists.by_table(tournament):
        place = (
            _("Table {number}").format(number=fixture.table)
            if fixture.table
            else _("Waiting for a table")
        )
        lines.append(f"{place}: {tournament_phrases.sides(fixture, tournament.teams)}")
    rests = pairing_lists.sitting_out(tournament)
    resting = [tournament_phrases.resting(rests, tournament.teams)] if rests else []
    return _paragraphs(
        [f"{tournament.name}: {pairing_lists.open_rounds(tournament)}"], lines, resting
    )


def _lines_of(table: StandingsTable) -> Iterator[str]:
    if table.title:
        yield table.title
    draws = any(row.drawn for row in table.ranks)
    key = next((column for column in table.columns if column.kind == "key"), None)
    for index, row in enumerate(table.ranks):
        record = _record(row.won, row.drawn if draws else None, row.lost)
        figures = f"{key.cells[index]} ({record})" if key else record
        if row.withdrawn:
            figures += ", " + _("withdrew")
        medal = _MEDALS.get(row.rank, "") if table.is_final else ""
        yield _ranked(row.rank, f"{medal} {row.label}: {figures}".lstrip())


def _ranked(rank: int, text: str) -> str:
    # A chat may take "3. " for the start of a list, and renumber the places that are shared.
    return f"{rank}) {text}"


def _record(won: int, drawn: int | None, lost: int) -> str:
    counts = (
        (won, pgettext("won", "W")),
        (drawn, pgettext("drawn", "D")),
        (lost, pgettext("lost", "L")),
    )
    return " ".join(f"{count}{letter}" for count, letter in counts if count is not None)


def _paragraphs(*paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, paragraphs)))
