"""Files past the limits, and damaged ones."""

import json
import random
import sys
import zipfile

import pytest

from scorekeeper import limits
from scorekeeper.errors import Refusal
from scorekeeper.files.spreadsheets.file_formats import read_tables
from tests.files.spreadsheets import HEADER, ods, ods_cell, ods_row, saved, xlsx

ROW = "2026-01-17,Anna,Ben,154,120\n"
SHEET = "xl/worksheets/sheet1.xml"
MEMORY_CAP = 500 << 20


def altered(path, changes):
    """The workbook with each part passed through its function."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts |= {name: change(parts.get(name, b"")) for name, change in changes.items()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def with_rows(folder, rows, **parts):
    def add(xml):
        return xml.replace(b"</sheetData>", rows + b"</sheetData>")

    return altered(xlsx(folder, One=HEADER + ROW), {SHEET: add, **parts})


def one_text_many_times(folder):
    strings = {"xl/sharedStrings.xml": lambda _: b"<sst><si><t>%b</t></si></sst>" % (b"x" * 99_999)}
    return with_rows(folder, b'<row><c t="s"><v>0</v></c></row>' * 20_000, **strings)


TOO_LARGE = {
    "bytes": lambda folder: saved(folder, "x" * (limits.FILE_BYTES + 1)),
    "rows": lambda folder: saved(folder, HEADER + ",A,B,154,1\n" * (limits.FILE_ROWS + 1)),
    "one row": lambda folder: saved(folder, "," * 40_000_000),
    "unpacked": lambda folder: with_rows(folder, b" " * limits.FILE_BYTES),
    "a far cell": lambda folder: with_rows(folder, b'<row><c r="XFD900000"><v>1</v></c></row>'),
    "a shared text": one_text_many_times,
    "repeated cells": lambda folder: ods(folder, more=ods_row(ods_cell(1.0, 9_000), 900_000)),
    "a repeated text": lambda folder: ods(folder, more=ods_row(ods_cell("x" * 99_999), 90_000)),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("what", TOO_LARGE)
def test_a_file_past_the_limits_is_refused_within_the_memory_cap(xeri, tmp_path, what):
    import resource

    done = xeri.process(
        f"--json import {TOO_LARGE[what](tmp_path)}",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    )
    assert (done.returncode, done.stderr) == (1, b"")
    assert json.loads(done.stdout)["error"]["code"] == "limit"


def test_our_own_exports_may_pass_the_limits(xeri, tmp_path, monkeypatch):
    xeri(f"import {saved(tmp_path, HEADER + ROW * 30)}")
    monkeypatch.setattr(limits, "FILE_ROWS", 10)
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    xeri.refuses(f"import {tmp_path / 'file.csv'}", "limit")
    for name in ("club.csv", "club.xlsx"):
        xeri(f"export {tmp_path / name}")
        assert xeri(f"import {tmp_path / name}")["skipped"] == 30


def test_charts_and_formatted_empty_cells_do_not_count_against_a_workbook(xeri, tmp_path):
    parts = {"xl/charts/chart1.xml": lambda _: b"<c:chart><c:v>Anna</c:v></c:chart>"}
    path = with_rows(tmp_path, b'<row r="1048576"><c r="XFD1048576" t="s"/></row>', **parts)
    assert xeri(f"import {path}")["added"] == 1


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-200])
    return path


DAMAGED = {
    "empty": lambda folder: saved(folder, ""),
    "a folder": lambda folder: folder,
    "a picture": lambda folder: saved(folder, "\x89PNG\r\n\x1a\n\0\0\0\r", encoding="latin-1"),
    "old Excel": lambda folder: saved(folder, "\xd0\xcf\x11\xe0", encoding="latin-1"),
    "an open quote": lambda folder: saved(folder, HEADER + ROW.replace("120", '120,"x') + ROW),
    "cut short": lambda folder: cut_short(xlsx(folder, One=HEADER + ROW)),
    "broken XML": lambda folder: with_rows(folder, b"<row><c>"),
    "no workbook": lambda folder: altered(ods(folder), {"mimetype": lambda _: b"text/plain"}),
    "no results": lambda folder: saved(folder, "Name,Town\nMaria,Volos"),
    "a missing score column": lambda folder: saved(folder, "Side 1,Side 2,Side 3,Score\nA,B,C,1"),
}


@pytest.mark.parametrize("what", DAMAGED)
def test_a_damaged_file_is_unreadable(xeri, club, tmp_path, what):
    xeri.refuses(f"import {DAMAGED[what](tmp_path)}", "unreadable")
    assert not club.matches.list()


def test_random_damage_to_a_workbook_is_never_a_crash(tmp_path):
    dice, refused = random.Random(1), 0

    def garble(xml):
        at = dice.randrange(len(xml))
        return xml[:at] + dice.choice([b"", b"0", b"-", b"999999", b"Z"]) + xml[at + 1 :]

    for _ in range(60):
        for path in (
            altered(xlsx(tmp_path, One=HEADER + ROW), {SHEET: garble}),
            altered(ods(tmp_path, HEADER + ROW), {"content.xml": garble}),
        ):
            try:
                [table.top() for table in read_tables(path)]
            except Refusal:
                refused += 1
    assert 0 < refused < 120
