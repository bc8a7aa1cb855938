"""Measuring a workbook before it is loaded.

The reader lays every sheet out as a full rectangle and copies each repeated text, so a file of
two kilobytes can ask for gigabytes. It cannot be stopped once it has begun.
"""

from functools import cache
from pathlib import Path
from xml.parsers import expat
from zipfile import ZipFile

from scorekeeper import limits
from scorekeeper.errors import OverLimit, quoted
from scorekeeper.files.spreadsheets.tables import too_many_rows
from scorekeeper.i18n import _

_MOST_CELLS = 4_000_000
_OUR_PACKING = 30
"""Our own exports may pass the limits, but never unpack to more than this many times their size."""
_CHUNK = 1 << 20

_Attributes = dict[str, str]


def check_size(archive: ZipFile, path: Path, *, ours: bool) -> None:
    packed = path.stat().st_size
    scale = max(1, packed * _OUR_PACKING / limits.FILE_BYTES) if ours else 1
    parts = archive.infolist()
    if max(packed, sum(part.file_size for part in parts)) > limits.FILE_BYTES * scale:
        raise OverLimit(
            _("{name} is larger than {size} MB once unpacked. Save its rows as CSV.").format(
                name=quoted(path.name), size=limits.FILE_BYTES >> 20
            )
        )
    budget, is_ods = _Budget(path.name, scale), "content.xml" in archive.namelist()
    shared_lengths: list[int] = []
    for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
        if part.filename.lower().endswith(".bin") and "worksheets" in part.filename:
            raise ValueError("a binary sheet cannot be measured")
        survey = _OdsSurvey(budget) if is_ods else _XlsxSurvey(budget, shared_lengths)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = survey.start
        parser.CharacterDataHandler = survey.text
        # Every part is read to its end, which proves that its stated size is true.
        with archive.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                if part.filename.lower().endswith(".xml"):
                    parser.Parse(chunk)
                    budget.check()


class _Budget:
    def __init__(self, name: str, scale: float) -> None:
        self._name, self._scale = name, scale
        self.rows = self.columns = self.cells = self.characters = 0

    def next_sheet(self) -> None:
        self.check()
        self.cells += self.rows * self.columns
        self.rows = self.columns = 0

    def check(self) -> None:
        if self.rows > (limits.FILE_ROWS + 1) * self._scale:
            raise too_many_rows(self._name)
        if (
            self.cells + self.rows * self.columns > _MOST_CELLS * self._scale
            or self.characters > limits.FILE_BYTES * self._scale
        ):
            raise OverLimit(
                _(
                    "{name} spreads over more than {cells} cells or {size} MB of text. "
                    "Delete stray cells far from the table, or save it as CSV."
                ).format(name=quoted(self._name), cells=_MOST_CELLS, size=limits.FILE_BYTES >> 20)
            )


class _XlsxSurvey:
    def __init__(self, budget: _Budget, shared_lengths: list[int]) -> None:
        self._budget = budget
        self._shared_lengths = shared_lengths
        self._row = self._column = 0
        self._within = self._cell_type = ""

    def start(self, tag: str, attributes: _Attributes) -> None:
        budget = self._budget
        match tag.rpartition(":")[2]:
            case "c":
                self._enter_cell(attributes)
            case "v" | "is":
                self._within = self._cell_type
                budget.rows = max(budget.rows, self._row)
                budget.columns = max(budget.columns, self._column)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._within = "si"
                self._shared_lengths.append(0)
                budget.cells += 1
            case "sst":  # The reader makes room for as many texts as are announced.
                budget.characters += abs(int(attributes.get("uniqueCount", 0))) * 8
            case "sheetData":
                self._row, self._within = 0, ""
                budget.next_sheet()

    def text(self, text: str) -> None:
        if self._within == "si":
            self._shared_lengths[-1] += len(text)
        elif self._within == "s":
            self._budget.characters += self._shared_lengths[int(text)] if text.strip() else 0
            self._within = ""

    def _enter_cell(self, attributes: _Attributes) -> None:
        self._cell_type, self._within = attributes.get("t", ""), ""
        if reference := attributes.get("r"):
            letters = reference.rstrip("0123456789")
            self._row, self._column = int(reference[len(letters) :]), _column_number(letters)
        else:
            self._column += 1


@cache
def _column_number(letters: str) -> int:
    """A is 1, Z is 26, AA is 27. No sheet has four letters, so more need not be told apart."""
    return sum(26**place * (int(letter, 36) - 9) for place, letter in enumerate(letters[3::-1]))


class _OdsSurvey:
    def __init__(self, budget: _Budget) -> None:
        self._budget = budget
        self._row = self._column = 0
        self._row_repeats = self._copies = 1

    def start(self, tag: str, attributes: _Attributes) -> None:
        budget = self._budget
        match tag:
            case "table:table":
                self._row = 0
                budget.next_sheet()
            case "table:table-row":
                self._row_repeats = _repeats(attributes, "table:number-rows-repeated")
                self._row, self._column = self._row + self._row_repeats, 0
            case "table:table-cell" | "table:covered-table-cell":
                repeats = _repeats(attributes, "table:number-columns-repeated")
                self._column += repeats
                self._copies = 1
                # Empty cells run to the sheet's edge in every file, and cost nothing.
                if any("value" in key or "formula" in key for key in attributes):
                    self._copies = repeats * self._row_repeats
                    budget.rows, budget.columns = self._row, max(budget.columns, self._column)
                    self.text(attributes.get("office:string-value", ""))
                    self.text(attributes.get("table:formula", ""))
            case "text:s":
                budget.characters += _repeats(attributes, "text:c") * self._copies

    def text(self, text: str) -> None:
        self._budget.characters += len(text) * self._copies


def _repeats(attributes: _Attributes, key: str) -> int:
    return max(1, int(attributes.get(key, 1)))
