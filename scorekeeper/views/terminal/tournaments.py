"""Shows a tournament in the terminal: who plays where, its schedule and its standings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from engine.tournament.format import Shape
from scorekeeper.club.records.tournaments import Fixture, Rank, Tournament
from scorekeeper.i18n import _, pgettext
from scorekeeper.views import phrases
from scorekeeper.views import tournament_phrases as words
from scorekeeper.views.cross_tables import CrossTable, cross_tables
from scorekeeper.views.terminal.grid import Grid, Heading
from scorekeeper.views.terminal.lists import result_headings
from scorekeeper.views.terminal.tree import Tree


def headline(tournament: Tournament) -> RenderableType:
    return Text.assemble((tournament.name, "bold"), (f" ({words.details(tournament)})", "dim"))


def tables(tournament: Tournament) -> RenderableType:
    """Show who plays at which table, and who is in the queue."""
    if not tournament.fixtures:
        return Group(headline(tournament), _state(tournament))
    grid = Grid(
        [
            Heading(_("Table"), pgettext("table", "T")),
            Heading(_("Match"), "#"),
            Heading(_("Sides"), is_text=True),
            Heading(_("Round"), is_text=True),
            *[Heading(_("Score"))] * any(map(words.progress, tournament.fixtures)),
        ],
        leading=2,
    )
    for fixture in sorted(tournament.fixtures, key=lambda each: (not each.table, each.table or 0)):
        place = Text(str(fixture.table), "bold") if fixture.table else Text(_("queue"), "dim")
        grid.add(
            place,
            fixture.match.id,
            words.sides(fixture),
            words.stage(fixture),
            words.progress(fixture),
        )
    rests = [Text(words.resting(tournament.rests))] if tournament.rests else []
    return Group(headline(tournament), Text(), grid, *rests)


def schedule(tournament: Tournament) -> RenderableType:
    """Show the bracket, the cross table or the rounds, whichever suits the format."""
    body: list[RenderableType] = []
    if not tournament.started:
        body = [Text(f" {seed:>3}  {name}") for seed, name in enumerate(tournament.entrants, 1)]
    elif tournament.shape is Shape.ROUNDS:
        body = list(_rounds(tournament))
    elif tournament.shape is Shape.CROSS_TABLE:
        body = [part for table in cross_tables(tournament) for part in _cross_table(table)]
    return Group(headline(tournament), *body, Tree(tournament.tree), Text(), _state(tournament))


def standings(tournament: Tournament) -> RenderableType:
    body: list[RenderableType] = []
    for group, ranks in tournament.groups.items():
        body += [Text(), Text(_("Group {group}").format(group=group), "bold"), _ranks(ranks)]
    if tournament.groups:
        body += [Text(), Text(_("Overall, by how far each got"), "bold")]
    body.append(_ranks(tournament.ranks, scored=tournament.shape is not Shape.TREE and not body))
    return Group(headline(tournament), *body, *_legend(tournament.ranks), _state(tournament))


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


def _rounds(tournament: Tournament) -> Iterator[RenderableType]:
    rounds: defaultdict[int, list[Fixture]] = defaultdict(list)
    for fixture in tournament.fixtures:
        rounds[fixture.round].append(fixture)
    for number, fixtures in rounds.items():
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
            Text(phrases.stage(fixtures[0].section, number).capitalize(), "bold"),
            grid,
        )
        if rests := [rest for rest in tournament.rests if rest.round == number]:
            yield Text(" " + words.resting(rests), "dim")


def _cross_table(table: CrossTable) -> Iterator[RenderableType]:
    numbers = range(1, len(table.ranks) + 1)
    headings = [
        Heading(""),
        Heading(_("Name"), is_text=True),
        Heading(pgettext("in a tournament", "Score")),
    ]
    grid = Grid(headings + [Heading(str(number)) for number in numbers], leading=2)
    for number, row, cells in zip(numbers, table.ranks, table.cells, strict=True):
        meetings = (
            Text(" ").join(Text(each.text, "bold" if each.won else "") for each in cell)
            or Text("·", "dim")
            for cell in cells
        )
        grid.add(number, row.name, Text(phrases.number(row.score), "bold"), *meetings)
    yield Text()
    if table.title:
        yield Text(table.title, "bold")
    yield grid


def _ranks(ranks: Sequence[Rank], scored: bool = True) -> Grid:
    names = words.tiebreak_names(ranks) if scored else []
    grid = Grid(
        [
            Heading("#"),
            Heading(_("Name"), is_text=True),
            *[Heading(pgettext("in a tournament", "Score"))] * scored,
            *(Heading(words.tiebreak(name)[0]) for name in names),
            *result_headings(),
            Heading(_("For"), "+"),
            Heading(_("Against"), "-"),
        ],
        leading=2,
    )
    for row in ranks:
        grid.add(
            row.rank,
            _("{name} (withdrew)").format(name=row.name) if row.withdrawn else row.name,
            *[Text(phrases.number(row.score), "bold")] * scored,
            *(
                phrases.number(row.tiebreaks.get(name)) + ("*" if name == row.decided_by else " ")
                for name in names
            ),
            *(row.won, row.drawn, row.lost, row.points_for, row.points_against),
        )
    return grid


def _legend(ranks: Sequence[Rank]) -> Iterator[Text]:
    yield Text()
    if names := words.tiebreak_names(ranks):
        yield Text(
            _("Ties are broken in this order; * marks what put a row below the one above."), "dim"
        )
        yield from (Text(" {}: {}".format(*words.tiebreak(name)), "dim") for name in names)
