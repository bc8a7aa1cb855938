"""A table that shows every cell in full at any width.

Rich's own table crops numbers and blanks cells when space runs short. This one first shortens the
headings, and then wraps the text columns. If that is not enough, it prints the columns in several
bands, one below the other.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

_NARROWEST_TEXT = 8


class Heading(NamedTuple):
    long: str
    short: str | None = None
    is_text: bool = False
    """Text is aligned left and may wrap. Anything else is aligned right and never breaks."""


class Grid:
    def __init__(self, headings: Sequence[Heading], leading: int = 1) -> None:
        """The first ``leading`` columns say what a row is about, so every band repeats them."""
        self._headings = headings
        self._leading = leading
        self._rows: list[list[Text]] = []

    def add(self, *cells: object, style: str = "") -> None:
        """Add a row. Cells past the last heading are left out."""
        self._rows.append(
            [
                cell if isinstance(cell, Text) else Text("" if cell is None else str(cell), style)
                for cell in cells
            ]
        )

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room = options.max_width
        titles = [heading.long for heading in self._headings]
        widths = self._widths(titles)
        if sum(widths) + 2 * len(widths) - 1 <= room:
            yield from self._lines(console, dict(enumerate(widths)), titles, gap=2)
            return
        titles = [heading.short or heading.long for heading in self._headings]
        for index, band in enumerate(self._bands(self._widths(titles), room)):
            if index:
                yield Text()
            yield from self._lines(console, band, titles, gap=1)

    def _widths(self, titles: Sequence[str]) -> list[int]:
        return [
            max(1, cell_len(title), *(row[column].cell_len for row in self._rows))
            for column, title in enumerate(titles)
        ]

    def _bands(self, natural: Sequence[int], room: int) -> Iterator[dict[int, int]]:
        least = [
            min(width, _NARROWEST_TEXT) if heading.is_text else width
            for heading, width in zip(self._headings, natural, strict=True)
        ]
        band = {column: least[column] for column in range(self._leading)}
        for column in range(self._leading, len(natural)):
            if _spare(band, room) <= least[column] and len(band) > self._leading:
                yield _widened(band, natural, room)
                band = {each: least[each] for each in range(self._leading)}
            band[column] = least[column]
        yield _widened(band, natural, room)

    def _lines(
        self, console: Console, widths: dict[int, int], titles: Sequence[str], gap: int
    ) -> Iterator[Text]:
        # Built by hand, since a Rich table is slow on long lists and pads every line's end.
        header = [[Text(title, "bold") for title in titles]] if any(titles) else []
        for row in header + self._rows:
            cells = [_wrapped(console, row[column], width) for column, width in widths.items()]
            for pieces in zip_longest(*cells, fillvalue=Text()):
                line = Text(no_wrap=True)
                for (column, width), piece in zip(widths.items(), pieces, strict=True):
                    blank = " " * (width - piece.cell_len)
                    left, right = ("", blank) if self._headings[column].is_text else (blank, "")
                    line.append(" " * (gap if line else 1) + left).append(piece).append(right)
                line.rstrip()
                yield line


def _wrapped(console: Console, cell: Text, width: int) -> Sequence[Text]:
    if cell.cell_len <= width:
        return [cell]
    # A partnership breaks at its plus sign rather than inside a name.
    lines = list(cell.wrap(console, width, overflow="fold"))
    first, plus, second = cell.plain.partition("+")
    if plus and max(cell_len(first + plus), cell_len(second)) <= width:
        lines = list(cell.divide([len(first + plus)]))
    return lines


def _spare(band: dict[int, int], room: int) -> int:
    return room - sum(band.values()) - len(band)


def _widened(band: dict[int, int], natural: Sequence[int], room: int) -> dict[int, int]:
    """Share what room is left among the columns that wrap, narrowest first."""
    for _step in range(_spare(band, room)):
        if cramped := [column for column, width in band.items() if width < natural[column]]:
            band[min(cramped, key=band.__getitem__)] += 1
    return band
