"""The club's lists: matches, the log, the standings and the players."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from scorekeeper.club.records.log import Change
from scorekeeper.club.records.matches import Match, Status
from scorekeeper.games.rule_sets import display_name
from scorekeeper.i18n import _, all_of, pgettext
from scorekeeper.views import phrases
from scorekeeper.views.terminal.grid import Grid, Heading

if TYPE_CHECKING:
    from scorekeeper.club.records.players import Player
    from scorekeeper.club.records.standings import ClubTable


def matches(matches: Sequence[Match]) -> RenderableType:
    if not matches:
        return Text(_("No matches. To open one: xeri new NAME NAME"))
    grid = Grid(
        [
            Heading(_("Match"), "#"),
            Heading(_("Sides"), is_text=True),
            Heading(_("Score")),
            Heading(_("Winner or status"), _("Status"), is_text=True),
            Heading(_("Date")),
            Heading(_("Rules"), is_text=True),
        ]
    )
    for match in matches:
        state = Text(
            phrases.status(match.status), "dim" if match.status is Status.FINISHED else "yellow"
        )
        grid.add(
            match.id,
            phrases.sides(match),
            phrases.score(match),
            match.winner or state,
            match.date,
            display_name(match.rules),
        )
    return grid


def choices(matches: Mapping[int, Match], heading: str) -> RenderableType:
    """List matches beside the numbers by which one of them is picked."""
    grid = Grid([Heading(heading), Heading(_("Sides"), is_text=True), Heading(_("Score"))])
    for number, match in matches.items():
        grid.add(Text(str(number), "bold"), phrases.sides(match), phrases.score(match))
    return grid


def log(changes: Sequence[Change]) -> RenderableType:
    if not changes:
        return Text(_("Nothing has been recorded yet."))
    with_authors = any(change.author for change in changes)
    grid = Grid(
        [
            Heading("ID"),
            Heading(_("When")),
            Heading(_("Match"), "#"),
            Heading(_("Change"), is_text=True),
            *[Heading(_("By"), is_text=True)] * with_authors,
        ]
    )
    for change in changes:
        grid.add(
            change.id,
            f"{change.at.astimezone():%Y-%m-%d %H:%M}",
            change.match,
            _("{change} (undone)").format(change=change.text) if change.undone else change.text,
            *[change.author] * with_authors,
            style="dim" if change.undone else "",
        )
    return grid


def result_headings() -> list[Heading]:
    return [
        Heading(_("Won"), pgettext("won", "W")),
        Heading(_("Drawn"), pgettext("drawn", "D")),
        Heading(_("Lost"), pgettext("lost", "L")),
    ]


def standings(table: "ClubTable") -> RenderableType:
    from scorekeeper.views.player_phrases import score_columns

    elsewhere = _("Other standings, with --rules: {names}.").format(names=all_of(table.others))
    footer = [Text(elsewhere, "dim")] if table.others else []
    if not table.rows:
        return Group(
            Text(_("No finished matches of {rules} yet.").format(rules=display_name(table.rules))),
            *footer,
        )
    scores, with_rating = list(score_columns(table.rows)), table.by == "rating"
    grid = Grid(
        [
            Heading("#"),
            Heading(_("Name"), is_text=True),
            *[Heading(_("Rating"))] * with_rating,
            Heading(_("Played"), pgettext("played", "P")),
            *result_headings(),
            Heading(_("Rate"), "%"),
            *(Heading(column.heading, column.short) for column in scores),
        ],
        leading=2,
    )
    for index, row in enumerate(table.rows):
        grid.add(
            row.rank,
            row.name,
            *[f"{row.rating or 0:.1f}"] * with_rating,
            *(row.played, row.won, row.drawn, row.lost, f"{row.rate:.0%}"),
            *(column.cells[index] for column in scores),
        )
    return Group(
        Text(_("Standings: {rules}").format(rules=display_name(table.rules)), "bold"), grid, *footer
    )


def players(players: Sequence["Player"]) -> RenderableType:
    if not players:
        return Text(_("There are no players yet. To add two and open a match: xeri new NAME NAME"))
    grid = Grid([Heading(_("Name"), is_text=True), Heading(_("Played"))])
    for player in players:
        grid.add(player.name, player.played)
    return grid
