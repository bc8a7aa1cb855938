"""Scans a workbook's XML before calamine loads it, to measure it and to find its broken cells.

calamine lays every sheet out as a full rectangle and copies each repeated text, so a file of two
kilobytes can ask for gigabytes, and it cannot be stopped once it has begun. It also reads errors
and formulas that were never computed as empty cells.
"""

from functools import cache
from pathlib import Path, PurePosixPath
from xml.parsers import expat
from zipfile import ZipFile

from scorekeeper import limits
from scorekeeper.errors import OverLimit, quoted
from scorekeeper.files.spreadsheets.cells import BrokenCell
from scorekeeper.files.spreadsheets.tables import MAC_DAY_ZERO, USUAL_DAY_ZERO, too_many_rows
from scorekeeper.i18n import _

BrokenCells = dict[int, dict[int, BrokenCell]]
"""A tab's broken cells by row and then by column, both counted from 1."""

_MOST_CELLS = 4_000_000
_BROKEN_CELL_COST = 10
"""A broken cell takes as much memory as this many ordinary ones."""
_OUR_COMPRESSION = 30
"""Our own exports may pass the limits, but never unpack to more than this many times their size."""
_LOWEST_NUMBER = -1e11
"""calamine panics on a date or a duration below this."""
_CHUNK_BYTES = 1 << 20

_Attributes = dict[str, str]


class WorkbookScan:
    """What was found in a workbook so far, and how much of it there is."""

    def __init__(self, name: str, scale: float) -> None:
        self._name, self._scale = name, scale
        self.rows = self.columns = self.cells = self.characters = 0
        self.day_zero = USUAL_DAY_ZERO
        self.shared_text_lengths: list[int] = []
        self.link_of_tab: dict[str, str] = {}
        self.part_of_link: dict[str, str] = {}
        self._broken: dict[str, BrokenCells] = {}

    def broken_cells(self, tab: str) -> BrokenCells:
        """Return a tab's broken cells. XLSX files them under a part that the tab links to."""
        return self._broken.get(self.part_of_link.get(self.link_of_tab.get(tab, ""), tab), {})

    def add_broken_cell(self, tab_or_part: str, row: int, column: int, text: str) -> None:
        self._broken.setdefault(tab_or_part, {}).setdefault(row, {})[column] = BrokenCell(text)
        self.cells += _BROKEN_CELL_COST
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        self.check_size()

    def next_sheet(self) -> None:
        self.check_size()
        self.cells += self.rows * self.columns
        self.rows = self.columns = 0

    def check_size(self) -> None:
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


def scan_workbook(archive: ZipFile, path: Path, *, ours: bool) -> WorkbookScan:
    """Scan every part of a workbook. Raises ``OverLimit`` if it is too large to load."""
    packed = path.stat().st_size
    scale = max(1, packed * _OUR_COMPRESSION / limits.FILE_BYTES) if ours else 1
    parts = archive.infolist()
    if max(packed, sum(part.file_size for part in parts)) > limits.FILE_BYTES * scale:
        raise OverLimit(
            _("{name} is larger than {size} MB once unpacked. Save its rows as CSV.").format(
                name=quoted(path.name), size=limits.FILE_BYTES >> 20
            )
        )
    scan, is_ods = WorkbookScan(path.name, scale), "content.xml" in archive.namelist()
    for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
        name = part.filename.lower()
        if name.endswith(".bin") and "worksheets" in name:
            raise ValueError("a binary sheet cannot be measured")
        scanner = _OdsScanner(scan) if is_ods else _XlsxScanner(scan, _part_name(name))
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = scanner.start
        parser.CharacterDataHandler = scanner.text
        # Every part is read to its end, which proves that its stated size is true.
        with archive.open(part) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                if name.endswith((".xml", "workbook.xml.rels")):
                    parser.Parse(chunk)
                    scan.check_size()
        scanner.finish_cell()
    return scan


def _part_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/").lower()).name


class _XlsxScanner:
    def __init__(self, scan: WorkbookScan, part: str) -> None:
        self._scan = scan
        self._part = part
        self._row = self._column = 0
        self._inside = self._cell_type = ""
        self._broken = ""
        """What the current cell shows, unless a value turns up for it."""

    def start(self, tag: str, attributes: _Attributes) -> None:
        scan = self._scan
        match tag.rpartition(":")[2]:
            case "c":
                self._enter_cell(attributes)
            case "v" | "is":
                self._inside = self._cell_type
                scan.rows = max(scan.rows, self._row)
                scan.columns = max(scan.columns, self._column)
                if self._cell_type in ("str", "inlineStr"):  # An empty text is a value too.
                    self._broken = ""
            case "row":
                self.finish_cell()
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "f" if self._cell_type:
                self._inside, self._broken = "f", "="
            case "si":
                self._inside = "si"
                scan.shared_text_lengths.append(0)
                scan.cells += 1
            case name:
                self._start_outside_cells(name, attributes)

    def _start_outside_cells(self, name: str, attributes: _Attributes) -> None:
        scan = self._scan
        match name:
            case "sst":  # calamine makes room for as many texts as are announced.
                scan.characters += abs(int(attributes.get("uniqueCount", 0))) * 8
            case "sheetData":
                self._row, self._inside = 0, ""
                scan.next_sheet()
            case "extLst" | "pageMargins":  # What follows the cells may have formulas of its own.
                self.finish_cell()
            case "workbookPr" if attributes.get("date1904") in ("1", "true"):
                scan.day_zero = MAC_DAY_ZERO
            case "sheet":
                links = (value for key, value in attributes.items() if key.endswith(":id"))
                scan.link_of_tab[attributes.get("name", "")] = next(links, "")
            case "Relationship":
                scan.part_of_link[attributes["Id"]] = _part_name(attributes["Target"])

    def text(self, text: str) -> None:
        inside, scan = self._inside, self._scan
        if inside == "si":
            scan.shared_text_lengths[-1] += len(text)
        elif inside and text.strip():
            self._inside = ""
            self._broken = {"f": f"={text}", "e": text}.get(inside, "")
            if inside == "s":
                scan.characters += scan.shared_text_lengths[int(text)]
            elif inside == "n" and text.startswith("-") and float(text) < _LOWEST_NUMBER:
                raise ValueError("a number is too low to be read safely")

    def finish_cell(self) -> None:
        if self._broken:
            self._scan.add_broken_cell(self._part, self._row, self._column, self._broken)
        self._broken = self._inside = self._cell_type = ""

    def _enter_cell(self, attributes: _Attributes) -> None:
        self.finish_cell()
        self._cell_type = attributes.get("t", "n")
        if reference := attributes.get("r"):
            letters = reference.rstrip("0123456789")
            self._row, self._column = int(reference[len(letters) :]), _column_number(letters)
        else:
            self._column += 1


@cache
def _column_number(letters: str) -> int:
    """Return 1 for A and 27 for AA. No sheet has four letters, so more need not be told apart."""
    if not letters.isalpha():
        raise ValueError("a cell's reference has no column")
    return sum(26**place * (int(letter, 36) - 9) for place, letter in enumerate(letters[3::-1]))


class _OdsScanner:
    def __init__(self, scan: WorkbookScan) -> None:
        self._scan = scan
        self._tab = ""
        self._row = self._column = 0
        self._row_repeats = self._column_repeats = self._copies = 1
        self._broken = ""

    def start(self, tag: str, attributes: _Attributes) -> None:
        scan = self._scan
        match tag:
            case "table:table":
                self.finish_cell()
                self._tab, self._row = attributes.get("table:name", ""), 0
                scan.next_sheet()
            case "table:table-row":
                self.finish_cell()
                self._row_repeats = _repeats(attributes, "table:number-rows-repeated")
                self._row, self._column = self._row + self._row_repeats, 0
            case "table:table-cell" | "table:covered-table-cell":
                self.finish_cell()
                self._enter_cell(attributes)
            case "text:s":
                scan.characters += _repeats(attributes, "text:c") * self._copies
            case "text:p" if self._broken.startswith("="):  # It was computed, and gave no text.
                self._broken = ""
            case "table:null-date" if attributes.get("table:date-value", "").startswith("1904"):
                scan.day_zero = MAC_DAY_ZERO

    def text(self, text: str) -> None:
        self._scan.characters += len(text) * self._copies
        if self._broken == "#" and text.strip():
            self._broken = text

    def finish_cell(self) -> None:
        for up in range(self._row_repeats if self._broken else 0):
            for left in range(self._column_repeats):
                row, column = self._row - up, self._column - left
                self._scan.add_broken_cell(self._tab, row, column, self._broken)
        self._broken = ""

    def _enter_cell(self, attributes: _Attributes) -> None:
        scan, formula = self._scan, attributes.get("table:formula", "")
        self._column_repeats = _repeats(attributes, "table:number-columns-repeated")
        self._column += self._column_repeats
        self._copies = 1
        # Empty cells run to the sheet's edge in every file, and cost nothing.
        if formula or any("value" in key for key in attributes):
            self._copies = self._column_repeats * self._row_repeats
            scan.rows, scan.columns = self._row, max(scan.columns, self._column)
            self.text(attributes.get("office:string-value", "") + formula)
        if attributes.get("calcext:value-type") == "error":
            self._broken = "#"
        elif formula and "office:value-type" not in attributes:
            self._broken = "=" + formula.partition("=")[2]


def _repeats(attributes: _Attributes, key: str) -> int:
    return max(1, int(attributes.get(key, 1)))
