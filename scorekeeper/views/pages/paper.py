"""Renders pages for printing on A4. Each is one file that needs nothing else."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from scorekeeper.club.records.live import Tables
from scorekeeper.club.records.matches import Match
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.notation.dates import today
from scorekeeper.views.pages.links import qr_code, table_link
from scorekeeper.views.pages.templating import STATIC, render

if TYPE_CHECKING:
    from scorekeeper.club.records.standings import ClubTable

MARK = '<meta name="generator" content="xeri">'
"""This tag tells a page that xeri wrote from another file, which must not be overwritten."""


def standings(table: "ClubTable", since: date | None, until: date | None) -> str:
    return _page("standings", table=table, since=since, until=until)


def match(match: Match) -> str:
    return _page("match", match=match)


def tournament(tournament: Tournament) -> str:
    return _page("tournament", tournament=tournament)


def slips(tournament: Tournament, links: Sequence[str]) -> str:
    """Render a slip for each of the tournament's fixtures. ``links`` has a link for each."""
    slips = zip(tournament.fixtures, links, map(qr_code, links), strict=True)
    by_table = sorted(slips, key=lambda slip: (not slip[0].table, slip[0].table or 0))
    return _page("slips", tournament=tournament, slips=by_table)


def table_cards(tables: Tables, base: str, tokens: Sequence[str]) -> str:
    """Make a card for each table. Its code leads to whichever match is at that table."""
    links = [
        table_link(base, tables.tournament_id, number, token)
        for number, token in zip(tables.numbers, tokens, strict=True)
    ]
    cards = zip(tables.numbers, links, map(qr_code, links), strict=True)
    return _page("tables", tournament=tables.tournament, cards=list(cards))


def style() -> str:
    """Return the style sheet that every printed page holds."""
    return "".join((STATIC / sheet).read_text("utf-8") for sheet in ("base.css", "paper.css"))


def _page(name: str, **values: object) -> str:
    return render(f"paper/{name}", mark=MARK, style=style(), today=today(), **values)
