"""Chooses the tables and columns of a tournament's standings, for the terminal and the pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.tournament.format import Shape
from scorekeeper.club.records.tournaments import Rank, Tournament
from scorekeeper.i18n import _, pgettext
from scorekeeper.views import phrases
from scorekeeper.views import tournament_phrases as words


class Column(NamedTuple):
    heading: str
    cells: Sequence[str]
    short: str | None = None
    kind: str = ""
    """One of ``key`` for what ranks the rows, ``minor`` and ``text``, or else empty."""
    tiebreak: str | None = None


class StandingsTable(NamedTuple):
    title: str
    ranks: Sequence[Rank]
    columns: Sequence[Column]
    is_final: bool = False
    """Whether these are the places of a finished tournament, which alone earn medals."""


def standings_tables(tournament: Tournament) -> Iterator[StandingsTable]:
    """Yield the table of each group or stage, and last the one that ranks everyone."""
    ranks = tournament.ranks
    for group, rows in tournament.groups.items():
        yield StandingsTable(
            _("Group {group}").format(group=group), rows, _scored(tournament, rows)
        )
    if tournament.stage > 1 and not tournament.groups:
        rows = tournament.first_stage
        yield StandingsTable(_("First stage"), rows, _scored(tournament, rows))
    if tournament.groups or tournament.stage > 1:
        title, columns = _("Overall, by how far each got"), _results(ranks)
    else:
        is_tree = tournament.shape is Shape.TREE
        title, columns = "", _results(ranks) if is_tree else _scored(tournament, ranks)
    yield StandingsTable(title, ranks, columns, tournament.finished)


def ranking_figure(tournament: Tournament, row: Rank) -> str:
    """Return what ranks this row: its score, or its points if the tournament ranks by them."""
    return str(row.points_for) if _by_points(tournament) else phrases.number(row.score)


def ranking_heading(tournament: Tournament) -> str:
    return _("Points") if _by_points(tournament) else pgettext("in a tournament", "Score")


def _by_points(tournament: Tournament) -> bool:
    return tournament.options.get("rank_by") == "points"


def _scored(tournament: Tournament, rows: Sequence[Rank]) -> list[Column]:
    figures = [ranking_figure(tournament, row) for row in rows]
    columns = [Column(ranking_heading(tournament), figures, kind="key")]
    shown = words.tiebreak_names(rows)
    for name in shown:
        values = [_tiebreak_value(row, name) for row in rows]
        columns.append(Column(words.tiebreak(name)[0], values, tiebreak=name))
    columns += _results(rows, [*shown, "points"] if _by_points(tournament) else shown)
    if any(prospects := [words.prospect(row) for row in rows]):
        columns.append(Column(_("Next stage"), prospects, kind="text"))
    return columns


def _tiebreak_value(row: Rank, name: str) -> str:
    is_unknown = name == "xeris" and not row.xeris_known
    return phrases.UNKNOWN if is_unknown else phrases.number(row.tiebreaks.get(name))


def _results(rows: Sequence[Rank], already_shown: Sequence[str] = ()) -> list[Column]:
    """Return the plain figures, without those that the ranking or a tie-break already shows."""
    columns = {
        "wins": Column(_("Won"), [str(row.won) for row in rows], pgettext("won", "W")),
        "draws": Column(_("Drawn"), [str(row.drawn) for row in rows], pgettext("drawn", "D")),
        "losses": Column(_("Lost"), [str(row.lost) for row in rows], pgettext("lost", "L")),
        "points": Column(_("For"), [str(row.points_for) for row in rows], "+", "minor"),
        "against": Column(_("Against"), [str(row.points_against) for row in rows], "-", "minor"),
    }
    return [column for name, column in columns.items() if name not in already_shown]
