"""Draws a knockout with line characters. A tree that is too wide is cut between rounds."""

from collections.abc import Iterator, Mapping, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.views.brackets import Chart, Joint, Label, Round, charts_of, parts_of

_GUTTER = 3


class Tree:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for part in parts_of(self._tournament.tree):
            if part.title:
                yield from (Text(), Text(part.title, "bold"))
            for chart in _fitted(part.rounds, self._tournament.teams, options.max_width):
                yield Text()
                yield from _lines(chart, options.max_width)


def _fitted(rounds: Sequence[Round], teams: Mapping[str, str], room: int) -> list[Chart]:
    for most_rounds in range(len(rounds), 0, -1):
        charts = list(charts_of(rounds, most_rounds, teams))
        if all(_width(chart) <= room for chart in charts):
            break
    return charts


def _column_widths(chart: Chart) -> list[int]:
    widths = [*map(cell_len, chart.headings), 0]
    for label in chart.labels:
        widths[label.column] = max(
            widths[label.column], cell_len(f"{label.text} {label.score}".rstrip())
        )
    for joint in chart.joints:
        widths[joint.column] = max(widths[joint.column], cell_len(joint.note))
    return widths


def _width(chart: Chart) -> int:
    return sum(_column_widths(chart)) + _GUTTER * len(chart.headings) + 1


def _lines(chart: Chart, room: int) -> Iterator[Text]:
    widths = _column_widths(chart)
    cells: dict[tuple[int, int], Text] = {}
    gutters: dict[tuple[int, int], str] = {}
    # If not even one round fits, the last column is left out and bold type shows who won.
    columns = range(len(widths) - (_width(chart) > room))
    for label in chart.labels:
        cells[label.row, label.column] = _label(label, widths[label.column])
    for joint in chart.joints:
        _join(joint, widths, cells, gutters)
    titles = (
        heading + " " * (width + _GUTTER - cell_len(heading))
        for heading, width in zip(chart.headings, widths, strict=False)
    )
    yield Text(" " + "".join(titles).rstrip(), "bold")
    for row in range(chart.rows):
        line = Text(" ")
        for column in columns:
            line.append(cells.get((row, column)) or " " * widths[column])
            line.append(gutters.get((row, column), " " * _GUTTER), "dim")
        line.rstrip()
        yield line


def _label(label: Label, width: int) -> Text:
    name = label.text
    padding = " " * (width - cell_len(name) - cell_len(label.score))
    return Text(
        name + padding + label.score, "bold" if label.won else "" if label.seat.name else "dim"
    )


def _join(
    joint: Joint,
    widths: Sequence[int],
    cells: dict[tuple[int, int], Text],
    gutters: dict[tuple[int, int], str],
) -> None:
    column = joint.column
    for row in range(joint.top + 1, joint.bottom):
        gutters[row, column] = " │ "
    gutters[joint.top, column], gutters[joint.bottom, column] = " ┐ ", " ┘ "
    gutters[joint.row, column] = " ├ "
    padding = " " * (widths[column] - cell_len(joint.note))
    cells[joint.row, column] = Text(padding + joint.note, "yellow" if joint.is_open else "dim")
    for passed in range(column + 1, joint.to):
        cells[joint.row, passed] = Text("─" * widths[passed], "dim")
        gutters[joint.row, passed] = "── "
