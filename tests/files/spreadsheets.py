"""Writing the files that people bring, and reading back what the club made of them."""

import csv
import json
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import openpyxl

from scorekeeper.resources import DATA

EXAMPLES = DATA / "examples"
HEADER = "Date,Side 1,Side 2,Score 1,Score 2\n"

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def saved(folder, text, name="file.csv", encoding="utf-8"):
    path = folder / name
    path.write_bytes(text.encode(encoding))
    return path


def typed_rows(text):
    """With numbers and dates as a spreadsheet would hold them."""

    def typed(cell):
        if cell.isdigit():
            return float(cell)
        return date.fromisoformat(cell) if cell.count("-") == 2 else cell or None

    return [[typed(cell) for cell in row] for row in csv.reader(text.splitlines())]


def xlsx(folder, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in tabs.items():
        sheet = book.create_sheet(title)
        for row in typed_rows(text):
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def ods_row(cells, rows=1):
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


def ods_cell(value, columns=1):
    kind = {
        float: f'office:value-type="float" office:value="{value}"',
        date: f'office:value-type="date" office:date-value="{value}"',
        str: 'office:value-type="string"',
    }.get(type(value), "")
    text = f"<text:p>{escape(str(value))}</text:p>" if kind else ""
    repeats = f'table:number-columns-repeated="{columns}"'
    return f"<table:table-cell {repeats} {kind}>{text}</table:table-cell>"


def ods(folder, text="", more=""):
    """As LibreOffice writes it, with empty cells out to the edges of the sheet."""
    rows = "".join(
        ods_row("".join(map(ods_cell, row)) + ods_cell(None, 16_000)) for row in typed_rows(text)
    )
    rows += more + ods_row(ods_cell(None, 16_384), rows=1_040_000)
    with zipfile.ZipFile(folder / "book.ods", "w") as archive:
        archive.writestr("mimetype", _ODS)
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {_NAMESPACES}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return folder / "book.ods"


def scores(club):
    """Each match as its day and its sides' totals."""
    return [
        (str(match.date), {side.name: side.total for side in match.sides})
        for match in club.matches.list()
    ]


def bad_rows(xeri, line):
    """The code of each row that the refusal lists, by its number."""
    answer = xeri.run(f"--json {line}")
    assert answer.status == 1, answer
    return {each["row"]: each["code"] for each in json.loads(answer.out)["error"]["rows"]}


def results(club):
    """Each match in words, in the order of entry."""

    def in_words(match):
        if match.has_only_winner:
            losers = (side.name for side in match.sides if side.name != match.winner)
            return f"{match.winner} beat {', '.join(losers)}"
        return ", ".join(f"{side.name} {side.total}" for side in match.sides)

    return [in_words(match) for match in sorted(club.matches.list(), key=lambda match: match.id)]
