"""Shows how a spreadsheet was understood."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from scorekeeper.club.records.layouts import Layout
from scorekeeper.errors import quoted
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.spelling import printable
from scorekeeper.views.terminal.grid import Grid, Heading

_TABS_SHOWN = 3
_CHARACTERS_SHOWN = 24


def how_it_was_read(layouts: Sequence[Layout]) -> RenderableType:
    """Show each table's shape, and its first rows below the meanings of their columns."""
    parts = [part for layout in layouts[:_TABS_SHOWN] for part in _layout(layout)]
    if more := len(layouts[_TABS_SHOWN:]):
        message = ngettext("{count} more tab was read.", "{count} more tabs were read.", more)
        parts.append(Text(message.format(count=more)))
    return Group(*parts)


def _layout(layout: Layout) -> Iterator[RenderableType]:
    title = _("Read as: {shape}") if layout.tab is None else _("The tab {tab} was read as: {shape}")
    shape = f"{layout.shape.label} (--shape {layout.shape.value})"
    yield Text(title.format(tab=quoted(layout.tab), shape=shape))
    columns = layout.columns
    grid = Grid([Heading(""), *(Heading(column.letter, is_text=True) for column in columns)])
    grid.add("", *(column.meaning.value for column in columns), style="bold cyan")
    if layout.header_row:
        grid.add(layout.header_row, *(_shown(column.heading) for column in columns), style="dim")
    for row in layout.first_rows:
        grid.add(row.number, *map(_shown, row.cells))
    yield grid
    yield Text()


def _shown(cell: str) -> str:
    text = printable(cell)
    return text if len(text) <= _CHARACTERS_SHOWN else f"{text[: _CHARACTERS_SHOWN - 3]}..."
