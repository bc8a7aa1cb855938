"""CSV and TSV: finding the delimiter, and keeping text from being taken for a formula."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from scorekeeper import limits
from scorekeeper.club.imports.duplicates import is_export_key
from scorekeeper.errors import OverLimit, Unreadable
from scorekeeper.files.spreadsheets.tables import Table, first_bytes, too_many_rows
from scorekeeper.i18n import _
from scorekeeper.notation.text_files import read_text

_DELIMITERS = "\t;,|"
_SAMPLED_ROWS = 200
_LONGEST_LINE = 128 * 1024
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_OUR_HEADER = re.compile(re.escape(codecs.BOM_UTF8) + rb"Date[,\t]Side 1.*House rules[,\t]Key\r\n")
_FORCED_TEXT = re.compile(r'="([^"]*)"')
# What a spreadsheet would turn into a formula, a number, a date, a truth value or an error.
_CONVERTED = re.compile(
    r"'*(?:[-=+@#(.$€£\d＝＋－＠]|(?:true|false)$"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ ]?\d)",
    re.IGNORECASE,
)


def as_text(cell: str) -> str:
    """Behind an apostrophe if a spreadsheet would convert it. Reading takes that off again."""
    return f"'{cell}" if _CONVERTED.match(cell) else cell


def is_our_csv(path: Path) -> bool:
    return _OUR_HEADER.match(first_bytes(path)) is not None


def is_only_our_csv(path: Path) -> bool:
    """Ours, with no row that someone has added since: those have no key."""
    if not is_our_csv(path):
        return False
    with path.open(encoding="utf-8", errors="replace") as lines:
        rows = filter(None, map(str.strip, islice(lines, 1, None)))
        return all(is_export_key(re.split("[,\t]", row)[-1]) for row in rows)


def read_delimited(path: Path) -> Table:
    ours = is_our_csv(path)
    text = read_text(path, path.stat().st_size if ours else limits.FILE_BYTES)
    height = text.count("\n") + (not text.endswith("\n"))
    if height > limits.FILE_ROWS + 1 and not ours:
        raise too_many_rows(path.name)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    delimiter = declared[1] if declared and declared[1] in _DELIMITERS else _delimiter(text)
    return Table(None, height, lambda: _rows(text, delimiter))


def _delimiter(text: str) -> str:
    """The one that cuts the most rows alike. Entries and decimals hold commas, so those yield."""

    def rows_cut_alike(delimiter: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            rows = filter(None, csv.reader(_lines(text), delimiter=delimiter))
            widths.update(len(row) for row in islice(rows, _SAMPLED_ROWS) if len(row) > 1)
        return max(widths.values(), default=0)

    return max(_DELIMITERS, key=rows_cut_alike)


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(_LINE.finditer(text), start=1):
        if line.end() - line.start() > _LONGEST_LINE:
            raise OverLimit(
                _("Row {row} is longer than {limit} characters.").format(
                    row=number, limit=_LONGEST_LINE
                )
            )
        yield line[0]


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from _lines(text)
        ended = True

    number = 1
    with suppress(csv.Error):
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            if ended:  # Only an open quote makes the reader look past the last line.
                break
            yield [_plain(cell.strip()) for cell in cells]
            number += 1
        else:
            return
    raise Unreadable(
        _("Row {row} opens a quotation mark that is never closed. Close it or remove it.").format(
            row=number
        )
    )


def _plain(cell: str) -> str:
    if not cell.startswith(("'", "=")):
        return cell
    if forced := _FORCED_TEXT.fullmatch(cell):
        return forced[1]
    return cell.removeprefix("'") if _CONVERTED.match(cell) else cell
