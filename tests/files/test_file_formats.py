"""Workbooks as other programs save them, code pages and separators."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.files.spreadsheets import HEADER, bad_rows, ods, results, saved, scores, xlsx

LIBREOFFICE = Path(__file__).with_name("libreoffice")
ROW = "2026-01-17,Anna,Ben,154,120\n"
each_format = pytest.mark.parametrize("extension", ["xlsx", "ods", "xls"])


@each_format
def test_a_workbook_with_formulas_a_merged_date_and_a_hidden_tab(xeri, club, extension):
    answer = xeri.run(f"import {LIBREOFFICE}/season.{extension}")
    assert results(club) == ["Μαρία+Ελένη 154, Νίκος+Zoë 120", "Νίκος 99, Μαρία 160"]
    assert {day for day, _totals in scores(club)} == {"2026-01-17"}
    assert '"Last year" is hidden' in answer.err
    xeri(f"import {LIBREOFFICE}/season.{extension} --tab 'last year'")
    assert results(club)[2:] == ["Anna 151, Ben 0"]


@each_format
def test_error_cells_are_refused_and_not_read_as_empty(xeri, extension):
    expected = {3: "unreadable", 4: "unreadable"}
    assert bad_rows(xeri, f"import {LIBREOFFICE}/errors.{extension}") == expected


@each_format
def test_days_are_counted_from_1904_where_the_workbook_says_so(xeri, club, extension):
    xeri(f"import {LIBREOFFICE}/from_1904.{extension}")
    assert sorted(day for day, _totals in scores(club)) == ["2026-01-17", "2026-01-18"]


def test_our_csv_saved_again_as_a_workbook_loses_its_apostrophes(xeri, club):
    xeri(f"import {LIBREOFFICE}/export.xlsx")
    assert results(club) == ["007 154, =Ben 120"]


def test_a_formula_that_was_never_computed_is_refused(xeri, tmp_path):
    path = xlsx(tmp_path, One=HEADER + ROW + "2026-01-17,Cleo,Dan,=150+4,=100+20")
    assert "Row 3: The formula" in xeri.refuses(f"import {path}", "unreadable")


def test_a_huge_duration_is_a_bad_row(xeri, tmp_path):
    book = openpyxl.load_workbook(path := xlsx(tmp_path, One=HEADER + ROW + ROW))
    book.active["D3"].value, book.active["D3"].number_format = 1e12, "[h]:mm:ss"
    book.save(path)
    assert bad_rows(xeri, f"import {path}") == {3: "unreadable"}


def repacked(path, leave_out="", extra=b""):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if name != leave_out}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            entry = zipfile.ZipInfo(name)
            entry.extra = extra
            archive.writestr(entry, content)
    return path


def test_archives_that_spreadsheets_open_are_not_called_damaged(xeri, tmp_path):
    odd_times = b"UT\x02\x00\x07\x00"
    without_mimetype = repacked(ods(tmp_path, HEADER + ROW), leave_out="mimetype")
    for path in (without_mimetype, repacked(xlsx(tmp_path, One=HEADER + ROW), extra=odd_times)):
        assert xeri(f"import {path} --dry-run")["added"] == 1


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1254", "Ayşe Işık"), ("mac-greek", "Μαρία"), ("mac-roman", "Zoë")]
)
def test_an_encoding_can_be_given_and_a_guess_points_to_it(xeri, club, tmp_path, encoding, name):
    path = saved(tmp_path, HEADER + ROW.replace("Anna", name), encoding=encoding)
    assert "--encoding" in xeri.run(f"import {path} --dry-run").err
    xeri(f"import {path} --encoding {encoding}")
    assert results(club) == [f"{name} 154, Ben 120"]


@pytest.mark.parametrize("encoding", ["klingon", "hex", "ascii"])
def test_a_wrong_encoding_is_refused(xeri, tmp_path, encoding):
    path = saved(tmp_path, HEADER + ROW.replace("Anna", "Zoë"))
    assert encoding in xeri.refuses(f"import {path} --encoding {encoding}", "unreadable")


@pytest.mark.parametrize(("given", "written"), [("';'", ";"), ("semicolon", ";"), ("tab", "\t")])
def test_an_export_takes_a_separator_and_is_still_ours(xeri, tmp_path, given, written):
    xeri(f"import {saved(tmp_path, HEADER + ROW)}")
    path = tmp_path / "club.csv"
    for _again in range(2):
        xeri(f"export {path} --separator {given}")
    assert ROW.strip().replace(",", written) in path.read_text(encoding="utf-8")
    assert xeri(f"import {path}")["skipped"] == 1


def test_a_separator_that_no_spreadsheet_reads_is_refused(xeri, tmp_path):
    xeri.refuses(f"export {tmp_path / 'club.csv'} --separator x", "unreadable")
    assert xeri.run(f"export {tmp_path / 'club.xlsx'} --separator tab").status == 2
    assert not list(tmp_path.glob("club.[cx]s*"))
