"""Shows a tournament in the terminal: who plays where, its schedule and its standings."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from rich.console import Group, RenderableType
from rich.text import Text

from engine.tournament.format import Shape
from scorekeeper.club.records.tournaments import Rank, Tournament
from scorekeeper.i18n import _, pgettext
from scorekeeper.notation.names import lineup_of
from scorekeeper.notation.teams import with_team
from scorekeeper.views import tournament_phrases as words
from scorekeeper.views.cross_tables import CrossTable, cross_tables
from scorekeeper.views.standings_tables import Column, StandingsTable, standings_tables
from scorekeeper.views.terminal.grid import Grid, Heading
from scorekeeper.views.terminal.tree import Tree


def headline(tournament: Tournament) -> RenderableType:
    return Text.assemble((tournament.name, "bold"), (f" ({words.details(tournament)})", "dim"))


def entrants(tournament: Tournament) -> RenderableType:
    """List the entrants in their order, with each partner and team name in a column of its own."""
    lineups = [lineup_of(name) for name in tournament.entrants]
    columns = {
        _("Player"): [lineup[0] for lineup in lineups],
        _("Partner"): ["".join(lineup[1:]) for lineup in lineups],
        _("Team"): [tournament.teams.get(name, "") for name in tournament.entrants],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    grid = Grid([Heading("#"), *(Heading(heading, is_text=True) for heading in columns)])
    for number, cells in enumerate(zip(*columns.values(), strict=True), start=1):
        grid.add(number, *cells)
    return Group(grid, Text()) if lineups else Group()


def tables(tournament: Tournament) -> RenderableType:
    """Show who plays at which table, and who is in the queue."""
    if not tournament.fixtures:
        is_told = tournament.notices.upcoming and (tournament.due or tournament.winner)
        state = [] if is_told else [_state(tournament)]
        return Group(headline(tournament), *_forecast(tournament), *state)
    now, teams = datetime.now(UTC), tournament.teams
    seated_first = sorted(tournament.fixtures, key=lambda each: (not each.table, each.table or 0))
    extras = {
        _("Score"): list(map(words.progress, seated_first)),
        _("Series"): [words.series(each, teams) for each in seated_first],
        _("Time left"): [words.clock(each.match, now) for each in seated_first],
    }
    extras = {heading: cells for heading, cells in extras.items() if any(cells)}
    grid = Grid(
        [
            Heading(_("Table"), pgettext("table", "T")),
            Heading(_("Match"), "#"),
            Heading(_("Sides"), is_text=True),
            Heading(_("Round"), is_text=True),
            *(Heading(heading, is_text=heading == _("Series")) for heading in extras),
        ],
        leading=2,
    )
    for fixture, *cells in zip(seated_first, *extras.values(), strict=True):
        place = Text(str(fixture.table), "bold") if fixture.table else Text(_("queue"), "dim")
        grid.add(place, fixture.match.id, words.sides(fixture, teams), words.stage(fixture), *cells)
    rests = [Text(words.resting(tournament.rests, teams))] if tournament.rests else []
    return Group(headline(tournament), Text(), grid, *rests)


def schedule(tournament: Tournament) -> RenderableType:
    """Show the bracket, the cross table or the rounds, whichever suits the format."""
    body: list[RenderableType] = []
    if not tournament.started:
        names = (with_team(name, tournament.teams.get(name)) for name in tournament.entrants)
        body = [Text(f" {seed:>3}  {name}") for seed, name in enumerate(names, 1)]
    elif tournament.shape is Shape.ROUNDS:
        body = list(_rounds(tournament))
    elif tournament.shape is Shape.CROSS_TABLE:
        body = [part for table in cross_tables(tournament) for part in _cross_table(table)]
    body += [Tree(tournament), Text(), *_forecast(tournament)]
    return Group(headline(tournament), *body, _state(tournament))


def standings(tournament: Tournament) -> RenderableType:
    body: list[RenderableType] = []
    for table in standings_tables(tournament):
        body += [Text(), Text(table.title, "bold")] if table.title else []
        body.append(_ranks(table))
    return Group(
        headline(tournament),
        *body,
        *_legend(tournament.first_stage),
        *_by_hand(tournament),
        _state(tournament),
    )


def listing(tournaments: Sequence[Tournament]) -> RenderableType:
    if not tournaments:
        return Text(_("No tournaments. To start one: xeri tournament new NAME --format single"))
    grid = Grid(
        [
            Heading(_("Name"), is_text=True),
            Heading(_("Format"), is_text=True),
            Heading(_("Entrants")),
            Heading(_("Status"), is_text=True),
        ]
    )
    for each in tournaments:
        grid.add(each.name, words.format_title(each), len(each.entrants), words.state(each))
    return grid


def _state(tournament: Tournament) -> Text:
    return Text(words.state(tournament), "bold green" if tournament.finished else "")


def _forecast(tournament: Tournament) -> list[Text]:
    return [Text(words.forecast(tournament.forecast))] if tournament.forecast else []


def _rounds(tournament: Tournament) -> Iterator[RenderableType]:
    for number, fixtures in words.listed_rounds(tournament).items():
        grid = Grid([Heading(""), Heading("", is_text=True), Heading("", is_text=True)])
        for fixture in fixtures:
            match = fixture.match
            table = (
                _("table {number}").format(number=fixture.table) if fixture.table else _("queue")
            )
            progress = [words.progress(fixture), table if match.is_open else ""]
            style = "yellow" if match.is_open else ""
            grid.add(
                f"#{match.id}", words.sides(fixture), Text(", ".join(filter(None, progress)), style)
            )
        yield from (
            Text(),
            Text(fixtures[0].round_name.capitalize(), "bold"),
            grid,
        )
        if rests := [rest for rest in tournament.rests if rest.round == number]:
            yield Text(" " + words.resting(rests, tournament.teams), "dim")


def _cross_table(table: CrossTable) -> Iterator[RenderableType]:
    numbers = range(1, len(table.ranks) + 1)
    headings = [
        Heading(""),
        Heading(_("Name"), is_text=True),
        Heading(table.heading),
    ]
    grid = Grid(headings + [Heading(str(number)) for number in numbers], leading=2)
    for number, row, figure, cells in zip(
        numbers, table.ranks, table.figures, table.cells, strict=True
    ):
        meetings = (
            Text(" ").join(Text(each.text, "bold" if each.won else "") for each in cell)
            or Text("·", "dim")
            for cell in cells
        )
        grid.add(number, row.label, Text(figure, "bold"), *meetings)
    yield Text()
    if table.title:
        yield Text(table.title, "bold")
    yield grid


def _ranks(table: StandingsTable) -> Grid:
    headings = [Heading(each.heading, each.short, each.kind == "text") for each in table.columns]
    grid = Grid([Heading("#"), Heading(_("Name"), is_text=True), *headings], leading=2)
    for index, row in enumerate(table.ranks):
        name = _("{name} (withdrew)").format(name=row.label) if row.withdrawn else row.label
        grid.add(row.rank, name, *(_cell(column, index, row) for column in table.columns))
    return grid


def _cell(column: Column, index: int, row: Rank) -> Text:
    mark = "" if not column.tiebreak else "*" if column.tiebreak == row.decided_by else " "
    return Text(column.cells[index] + mark, "bold" if column.kind == "key" else "")


def _by_hand(tournament: Tournament) -> list[Text]:
    return [Text(note, "dim")] if (note := words.settled_by_hand(tournament)) else []


def _legend(ranks: Sequence[Rank]) -> Iterator[Text]:
    yield Text()
    if names := words.tiebreak_names(ranks):
        yield Text(
            _("Ties are broken in this order; * marks what put a row below the one above."), "dim"
        )
        yield from (Text(" {}: {}".format(*words.tiebreak(name)), "dim") for name in names)
