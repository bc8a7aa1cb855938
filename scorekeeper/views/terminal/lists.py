"""The club's lists: matches, the log, the standings and the players."""

from collections.abc import Iterable, Mapping, Sequence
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
    from scorekeeper.club.records.players import Player, Profile, Record
    from scorekeeper.club.records.standings import ClubTable

_RECORDS_SHOWN = 10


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
    elsewhere = _("Other tables, with --rules: {names}.").format(names=all_of(table.others))
    footer = [Text(elsewhere, "dim")] if table.others else []
    if not table.rows:
        return Group(
            Text(_("No finished matches of {rules} yet.").format(rules=display_name(table.rules))),
            *footer,
        )
    with_xeris, with_rating = any(row.xeris for row in table.rows), table.by == "rating"
    grid = Grid(
        [
            Heading("#"),
            Heading(_("Name"), is_text=True),
            *[Heading(_("Rating"))] * with_rating,
            Heading(_("Played"), pgettext("played", "P")),
            *result_headings(),
            Heading(_("Rate"), "%"),
            Heading(_("For"), "+"),
            Heading(_("Against"), "-"),
            *[Heading(_("Xeris"), pgettext("xeris", "X"))] * with_xeris,
        ],
        leading=2,
    )
    for row in table.rows:
        grid.add(
            row.rank,
            row.name,
            *[f"{row.rating or 0:.1f}"] * with_rating,
            *(row.played, row.won, row.drawn, row.lost, f"{row.rate:.0%}"),
            *(row.points_for, row.points_against),
            *[row.xeris] * with_xeris,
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


def profile(profile: "Profile") -> RenderableType:
    title = Text.assemble((profile.name, "bold"), (f" ({display_name(profile.rules)})", "dim"))
    if not profile.played:
        return Group(
            title,
            Text(
                _("No finished matches of {rules} yet.").format(rules=display_name(profile.rules))
            ),
        )
    facts = {
        _("Played"): profile.played,
        _("Won, drawn, lost"): f"{profile.won}–{profile.drawn}–{profile.lost}",
        _("Points for and against"): f"{profile.points_for}–{profile.points_against}"
        if profile.points_for or profile.points_against
        else None,
        _("Latest results, oldest first"): " ".join(map(phrases.verdict_letter, profile.form)),
        _("Rating"): None if profile.rating is None else f"{profile.rating:.1f}",
        _("Xeris a round"): profile.xeri_rate,
        _("Best partner"): profile.partners[0].name if profile.partners else None,
    }
    grid = Grid([Heading("", is_text=True)] * 2)
    for label, value in facts.items():
        if value is not None:
            grid.add(Text(label, "dim"), value)
    return Group(
        title,
        grid,
        *_records(_("Opponent"), profile.opponents),
        *_records(_("Partner"), profile.partners),
    )


def _records(heading: str, records: Sequence["Record"]) -> Iterable[RenderableType]:
    grid = Grid([Heading(heading, is_text=True), *result_headings()])
    for record in records[:_RECORDS_SHOWN]:
        grid.add(*record)
    return (Text(), grid) if records else ()
