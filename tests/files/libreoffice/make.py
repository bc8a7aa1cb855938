"""Has LibreOffice save the workbooks in this folder: python -m tests.files.libreoffice.make

They are kept in the repository, so the tests do not need LibreOffice.
"""

import subprocess
import tempfile
from datetime import date
from pathlib import Path

import openpyxl
from openpyxl.utils.datetime import MAC_EPOCH

from scorekeeper.club import Club
from scorekeeper.files.export_formats import export_as

HERE = Path(__file__).parent
FORMATS = ("xlsx", "ods", "xls")
HEADINGS = ["Date", "Player 1", "Partner 1", "Player 2", "Partner 2", "Score 1", "Score 2"]


def season():
    """A title, a merged date, formulas, a row of sums and a hidden tab."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Χειμερινό πρωτάθλημα"])
    sheet.append(HEADINGS)
    sheet.append([date(2026, 1, 17), "Μαρία", "Ελένη", "Νίκος", "Zoë", "=150+4", 120])
    sheet.append([None, "=D3", None, "=B3", None, 99, 160])
    sheet.append(["Total", None, None, None, None, "=SUM(F3:F4)", "=SUM(G3:G4)"])
    sheet.merge_cells("A3:A4")
    hidden = book.create_sheet("Last year")
    hidden.append(HEADINGS)
    hidden.append([date(2025, 1, 18), "Anna", None, "Ben", None, 151, 0])
    hidden.sheet_state = "hidden"
    return book


def errors():
    book = openpyxl.Workbook()
    book.active.append(HEADINGS)
    book.active.append([date(2026, 1, 17), "Anna", "Cleo", "Ben", "Dan", 154, 120])
    book.active.append([date(2026, 1, 17), "Anna", "=NA()", "Ben", "=NA()", 160, 99])
    book.active.append([date(2026, 1, 17), "Anna", "Cleo", "Ben", "Dan", "=1/0", 99])
    return book


def from_1904():
    """One date is a date cell, and the other a bare count of days."""
    book = openpyxl.Workbook()
    book.epoch = MAC_EPOCH
    book.active.append(HEADINGS)
    for day in (date(2026, 1, 17), (date(2026, 1, 18) - MAC_EPOCH.date()).days):
        book.active.append([day, "Anna", None, "Ben", None, 154, 120])
    return book


def save_again(path, extension, *options):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", extension]
    subprocess.run([*command, "--outdir", HERE, path], check=True)


def main(folder):
    for make in (season, errors, from_1904):
        make().save(path := folder / f"{make.__name__}.xlsx")
        for extension in FORMATS:
            save_again(path, extension)
    with Club(folder / "club.db") as club:
        club.scoring.new_result("007: 154", "=Ben: 120", on=date(2026, 1, 17))
        export_as(club, folder / "export.csv", "csv")
    save_again(folder / "export.csv", "xlsx", "--infilter=CSV:44,34,76")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
