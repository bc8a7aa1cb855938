"""Reads CSV and TSV, whatever their delimiter, and recognises our own CSV export."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from scorekeeper import limits
from scorekeeper.database_files import first_bytes
from scorekeeper.errors import OverLimit, Unreadable
from scorekeeper.files.spreadsheets.cells import DITTO, clean_text
from scorekeeper.files.spreadsheets.tables import Table, too_many_rows
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.text_files import decode, detect_encoding, read_bytes
from scorekeeper.notices import Notice

DELIMITERS = "\t;,|"

_SAMPLED_ROWS = 200
_SAMPLED_CHARACTERS = 1 << 20
_LONGEST_LINE = 128 * 1024
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_OUR_HEADER = re.compile(re.escape(codecs.BOM_UTF8) + rb"Date([,;|\t])Side 1.*House rules\1Key\r\n")


def is_our_csv(path: Path) -> bool:
    """Return whether the file starts as our export does."""
    return _OUR_HEADER.match(first_bytes(path)) is not None


def read_csv(path: Path, encoding: str | None = None) -> Table:
    """Read a text file as a table. Our own exports may be larger than the limits."""
    ours = is_our_csv(path)
    content = read_bytes(path, path.stat().st_size if ours else limits.FILE_BYTES)
    detected = None if encoding else detect_encoding(content)
    try:
        text = decode(content, path.name, encoding)
    except Unreadable as refusal:
        if encoding or b"\0" in content:
            raise
        raise refusal.followed_by(_encoding_hint()) from None
    table = text_table(text)
    if table.height > limits.FILE_ROWS + 1 and not ours:
        raise too_many_rows(path.name)
    is_code_page = detected and not detected.startswith("utf")
    return table._replace(guessed_encoding=detected if is_code_page else None)


def encoding_warnings(tables: Iterable[Table]) -> Iterator[Notice]:
    """Yield a warning if the file's code page was guessed, since a wrong guess garbles names."""
    for table in tables:
        if table.guessed_encoding:
            message = _("The file is not in UTF-8, and was read as {encoding}. Check the names.")
            yield Notice(message.format(encoding=table.guessed_encoding), _encoding_hint())


def _encoding_hint() -> Hint:
    return Hint(
        _("For another encoding, such as cp1254 (Turkish) or mac-greek"),
        HintAction.RETRY,
        encoding=None,
    )


def text_table(text: str) -> Table:
    """Return the table that a text holds, with one row on each line."""
    height = text.count("\n") + (not text.endswith("\n"))
    if declared := _DECLARED_DELIMITER.match(text):
        text = text[declared.end() :]
    # The semicolon that ends these entities could pass for a delimiter.
    text = text.replace("&nbsp;", " ").replace("&#160;", " ").replace("&amp;", "&")
    delimiter = declared[1] if declared and declared[1] in DELIMITERS else _find_delimiter(text)
    text = _with_plain_dittos(text, delimiter)
    return Table(None, height, lambda: _rows(text, delimiter), text=text)


def _find_delimiter(text: str) -> str:
    """Return the delimiter that cuts the most rows alike.

    Entries and decimal numbers hold commas, so in a tie a tab or a semicolon wins.
    """

    def rows_cut_alike(delimiter: str) -> int:
        sample = _with_plain_dittos(text[:_SAMPLED_CHARACTERS], delimiter)
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            rows = filter(None, csv.reader(_lines(sample), delimiter=delimiter))
            widths.update(len(row) for row in islice(rows, _SAMPLED_ROWS) if len(row) > 1)
        return max(widths.values(), default=0)

    return max(DELIMITERS, key=rows_cut_alike)


def _with_plain_dittos(text: str, delimiter: str) -> str:
    """Replace each quotation mark that is alone in its cell, which would swallow the next rows."""
    if '"' not in text:
        return text
    edge = re.escape(delimiter) + r"\n"
    cell_end = rf" *+(?![^{edge}])"
    # A lone mark does open a quoted cell if the next mark closes one, as in ",a".
    lone_mark = rf'"(?={cell_end})(?![^"]*+(?<![{edge} ])"{cell_end})'
    cell = re.compile(rf'(?<![^{edge}]) *+(?:({lone_mark})|"(?:[^"]++|"")*+")')
    return cell.sub(lambda found: DITTO if found[1] else found[0], text)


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
    lines_of_row: list[str] = []
    has_ended = False

    def lines() -> Iterator[str]:
        nonlocal has_ended
        for line in _lines(text):
            lines_of_row.append(line)
            yield line
        has_ended = True

    number, width = 1, 0
    with suppress(csv.Error):
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            # Only an open quotation mark makes the reader look past the last line.
            if has_ended or (len(lines_of_row) > 1 and _are_rows(lines_of_row, delimiter, width)):
                break
            yield list(map(clean_text, cells))
            number, width = number + 1, len(cells) or width
            lines_of_row.clear()
        else:
            return
    raise Unreadable(
        _("Row {row} opens a quotation mark that is never closed. Close it or remove it.").format(
            row=number
        ),
        row=number,
    )


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Tell rows that a stray quotation mark has joined from one row with a note of many lines."""
    return width > 1 and sum(line.count(delimiter) >= width - 1 for line in lines) > 1
