"""A match's score sheet."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from scorekeeper.club.records.matches import CheckedRound, Kind, Match, Score, SheetLine, Side
from scorekeeper.games.interface import Column
from scorekeeper.i18n import _, pgettext
from scorekeeper.views import phrases
from scorekeeper.views.breakdown import columns_for, percent_to_win
from scorekeeper.views.terminal.grid import Grid, Heading

_WIDEST_BAR = 20
_NARROWEST_BAR = 5


def whole_sheet(match: Match) -> RenderableType:
    return Group(_title(match, with_date=True), *_lines(match, match.lines), *_standing(match))


def latest_line(match: Match) -> RenderableType:
    """Show the line that was just written, and how the match now stands."""
    return Group(_title(match), *_lines(match, match.lines[-1:]), *_standing(match))


def summary(match: Match) -> RenderableType:
    """Show who plays and how the match stands, without its rounds."""
    return Group(_title(match), Text(phrases.state(match)))


def checked_round(checked: CheckedRound) -> RenderableType:
    columns = columns_for(checked.game, checked.scores)
    grid = Grid([Heading("", is_text=True), *_headings(columns), _score_heading()])
    for score in checked.scores:
        grid.add(score.name or _("the other side"), *_breakdown(columns, score), score.total)
    if not checked.proof:
        return grid
    lead = Text("\n" + _("A round that ends this way, as a record for xeri referee:"), "bold")
    return Group(grid, lead, *map(Text, checked.proof.record))


def _title(match: Match, with_date: bool = False) -> Text:
    title = Text(_("Match {id}: {sides}").format(id=match.id, sides=phrases.sides(match)), "bold")
    details = [phrases.terms(match), phrases.placing(match), str(match.date) if with_date else ""]
    joined = pgettext("between clauses", "; ").join(filter(None, details))
    return Text.assemble(title, (f" ({joined})", "dim"))


def _lines(match: Match, lines: Sequence[SheetLine]) -> Iterator[RenderableType]:
    scored = [line for line in lines if line.scores]
    if not scored:
        return
    rounds = [line for line in scored if line.kind is Kind.ROUND]
    columns = columns_for(match.game, (score for line in rounds for score in line.scores))
    headings = [
        Heading(phrases.round_heading(match), "#", is_text=True),
        Heading(_("Side"), is_text=True),
        *_headings(columns),
        _score_heading(),
        Heading(_("Total"), pgettext("short", "Total")),
    ]
    grid = Grid(headings, leading=2)
    notes: list[str] = []
    for line in scored:
        label = _label(line, notes)
        for index, score in enumerate(line.scores):
            is_round = line.kind is Kind.ROUND
            grid.add(
                "" if index else label,
                match.label(score.name),
                *(_breakdown(columns, score) if is_round else [""] * len(columns)),
                f"{score.total:+}" if line.kind is Kind.ADJUSTMENT else score.total,
                Text(str(score.running), "bold"),
            )
    yield from (Text(), grid)
    yield from (Text(f" {note}", "dim") for note in notes)


def _label(line: SheetLine, notes: list[str]) -> str:
    """Return a round's number. Any other line gets a letter, and adds a note to ``notes``."""
    label = str(line.number)
    if line.kind is not Kind.ROUND:
        label = f"({chr(ord('a') + sum(note.startswith('(') for note in notes) % 26)})"
        notes.append(f"{label} {phrases.remark(line)}")
    unchecked = "* " + _("unchecked: recorded as typed")
    if line.unchecked and unchecked not in notes:
        notes.append(unchecked)
    return label + "*" * line.unchecked


def _headings(columns: Iterable[Column]) -> list[Heading]:
    return [Heading(column.heading, column.short_heading) for column in columns]


def _score_heading() -> Heading:
    return Heading(_("Score"), pgettext("short", "Score"))


def _breakdown(columns: Iterable[Column], score: Score) -> list[object]:
    return [column.value(score.facts) for column in columns]


def _standing(match: Match) -> Iterator[RenderableType]:
    yield Text()
    if match.is_open and match.lines:
        yield from (_Totals(match), Text())
    yield Text(phrases.state(match), "" if match.is_open else "bold green")


class _Totals:
    """Shows each side's total, with a bar to the target where there is room for one."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        chances = percent_to_win(self._match)
        sides = [side for side in self._match.sides if side.playing]
        rows = [
            (side.label, str(side.total), self._to_go(side), _chance(chances.get(side.name)))
            for side in sides
        ]
        taken = sum(max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True))
        width = min(_WIDEST_BAR, options.max_width - taken - 1)
        bars = [self._bar(side, width) for side in sides]
        text, number = Heading("", is_text=True), Heading("")
        has_bars = any(bars)
        grid = Grid([text, number, *[number] * has_bars, number, number])
        for (name, total, to_go, chance), bar in zip(rows, bars, strict=True):
            grid.add(name, Text(total, "bold"), *[bar] * has_bars, to_go, Text(chance, "dim"))
        yield grid

    def _to_go(self, side: Side) -> str:
        target = self._match.terms.target
        if not target or side.total >= target:
            return ""
        wording = _("{points} to spare") if self._match.terms.lowest_wins else _("{points} to go")
        return wording.format(points=target - side.total)

    def _bar(self, side: Side, width: int) -> Text:
        target = self._match.terms.target
        if not target or width < _NARROWEST_BAR:
            return Text()
        filled = min(width, max(0, side.total * width // target))
        colour = "red" if self._match.terms.lowest_wins else "green"
        return Text.assemble(("█" * filled, colour), ("·" * (width - filled), "dim"))


def _chance(percent: int | None) -> str:
    return "" if percent is None else _("{percent}% to win").format(percent=percent)
