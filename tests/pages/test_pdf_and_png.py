"""Printouts as PDFs and pictures: their files, their fonts and what they may read."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from scorekeeper.views import printouts
from tests.pages.documents import PAIRS, PLAYERS, SURNAMES, Pdf, needs_pdf, play, start
from tests.pictures import png, png_size

URL = "http://127.0.0.1:8151"
OUR_FONTS = {"LiberationSans", "LiberationSans-Bold", "SourceSerifPro-Bold"}


@needs_pdf
@pytest.mark.parametrize(
    ("name", "beginning"),
    [("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG"), ("a.htm", b"<!doctype"), ("a", b"<!doctype")],
)
def test_the_extension_picks_the_format_and_only_our_file_is_replaced(
    xeri, tmp_path, name, beginning
):
    out = tmp_path / name
    for _again in range(2):
        assert xeri(f"print standings --out {out}") == {"file": str(out)}
        assert out.read_bytes().startswith(beginning)
    out.write_bytes(theirs := beginning + b" made by another program")
    xeri.refuses(f"print standings --out {out}", "conflict")
    assert out.read_bytes() == theirs


def test_another_extension_is_refused_before_any_token_is_issued(club, xeri, tmp_path):
    start(club, "AB", format="single")
    said = xeri.refuses(f"print slips Cup --url {URL} --out {tmp_path}/a.docx", "unreadable")
    assert said == 'xeri cannot print a ".docx" file. End the name in .pdf, .png or .html.'
    assert (club.tokens.revoke_all(), list(tmp_path.glob("*.docx"))) == (0, [])


def test_without_the_library_only_html_is_written(xeri, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "plutoprint", None)
    assert "HTML page" in xeri.refuses(f"print standings --out {tmp_path}/a.pdf", "unreadable")
    xeri(f"print standings --out {tmp_path}/a.html")
    assert [path.name for path in tmp_path.glob("a.*")] == ["a.html"]


@pytest.mark.parametrize(
    ("system", "machine", "version", "python", "has_wheel"),
    [
        ("linux", "x86_64", "#1 SMP", "3.11", True),
        ("linux", "x86_64", "#1 SMP", "3.15", True),
        ("linux", "x86_64", "#1 SMP", "3.16", False),
        ("linux", "aarch64", "#1 SMP", "3.11", False),
        ("win32", "AMD64", "10.0.22631", "3.14", True),
        ("win32", "ARM64", "10.0.22631", "3.14", False),
        ("darwin", "arm64", "Darwin Kernel Version 24.1.0:", "3.13", True),
        ("darwin", "arm64", "Darwin Kernel Version 23.6.0:", "3.13", False),
        ("darwin", "x86_64", "Darwin Kernel Version 24.1.0:", "3.13", False),
    ],
)
def test_the_library_is_required_only_where_it_has_a_wheel(
    pytestconfig, system, machine, version, python, has_wheel
):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text("utf-8"))[
        "project"
    ]
    markers = [
        each.marker
        for each in map(Requirement, project["dependencies"])
        if each.name == "plutoprint"
    ]
    computer = {"sys_platform": system, "platform_machine": machine, "platform_version": version}
    assert (
        any(each.evaluate(computer | {"python_version": python}) for each in markers) == has_wheel
    )


@needs_pdf
def test_greek_and_suits_need_no_font_of_the_computers(club, xeri, tmp_path):
    play(club, PAIRS[:2], "Κύπελλο ♠♥♦♣", format="single")
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    out, hidden = tmp_path / "a.pdf", os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    done = xeri.process(f"--lang el print diplomas 'Κύπελλο ♠♥♦♣' --out {out}", env=hidden)
    assert (done.returncode, done.stderr) == (0, b"")
    pdf = Pdf(out.read_bytes())
    assert pdf.fonts() <= OUR_FONTS
    for text in ("Δίπλωμα", "Αικατερίνη Χατζηγεωργίου", "Κύπελλο ♠♥♦♣"):
        assert text in pdf.pages[0]


def test_the_library_is_not_imported_for_html(location, tmp_path):
    program = (
        "import sys; from scorekeeper.club import Club; from scorekeeper.views import printouts;"
        "printouts.standings(Club(sys.argv[1])).as_bytes('html');"
        "sys.exit('plutoprint' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, location], check=True)


@needs_pdf
def test_a_program_that_drew_many_sizes_of_text_ends_without_a_crash():
    program = """
from scorekeeper.views.printouts.pdf_and_png import pdf
for size in range(6, 76):
    pdf(f'<p style="font: {size}px xeri sans">a <b>b</b> <span style="font-family: serif">c</span>')
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@needs_pdf
def test_a_page_gets_no_file_that_it_names(tmp_path):
    from scorekeeper.views.printouts import pdf_and_png

    (tmp_path / "a.png").write_bytes(png())
    (tmp_path / "a.css").write_text("p::after { content: 'secret' }")
    folder = tmp_path.as_uri()
    page = f'<link rel="stylesheet" href="{folder}/a.css"><p>Maria</p><img src="{folder}/a.png">'
    pdf = Pdf(pdf_and_png.pdf(page))
    assert (pdf.text, pdf.pictures()) == ("Maria", [])


@needs_pdf
def test_a_picture_is_one_piece_and_refused_when_too_long(club, xeri, tmp_path, monkeypatch):
    play(club, "AB", format="single")
    width, height = png_size(printouts.poster(club, "Cup").as_bytes("png"))
    assert width == 1588
    assert height / width == pytest.approx(5 / 4, abs=0.002)
    monkeypatch.setattr("scorekeeper.views.printouts.pdf_and_png._TALLEST_PICTURE", 2_000)
    assert "PDF" in xeri.refuses(f"print diplomas Cup --out {tmp_path}/a.png", "limit")


@needs_pdf
@pytest.mark.parametrize(("paper", "millimetres"), [("a4", (210, 297)), ("letter", (216, 279))])
@pytest.mark.parametrize("sides", [2, 6])
def test_slips_go_two_to_a_page_with_whole_surnames(club, paper, millimetres, sides):
    if sides == 2:
        start(club, [f"Οι Άσοι της Πλατείας: {PAIRS[8]}", *PAIRS[1:8]], format="single")
    else:
        start(club, PLAYERS[:24], format="tables", table_size=sides)
    pdf = Pdf(printouts.slips(club, "Cup", URL).as_bytes("pdf", paper))
    assert pdf.millimetres == millimetres
    assert [page.count("Signatures") for page in pdf.pages] == [2, 2]
    for surname in SURNAMES:
        assert pdf.text.count(surname) == (2 if sides == 2 else 3)
    margin, top = 15 * 72 / 25.4, millimetres[1] * 72 / 25.4
    inside = [run for run in pdf.runs() if "/" not in run.text]
    assert all(run.x >= margin - 1 and margin <= run.y <= top - margin for run in inside)


@needs_pdf
@pytest.mark.parametrize(
    ("entrants", "options", "paper"),
    [
        (PAIRS, {"format": "single"}, "a4"),
        (PLAYERS[:32], {"format": "double"}, "letter"),
        ([f"Maria{number}" for number in range(32)], {"format": "single"}, "a4"),
    ],
)
def test_no_name_in_a_bracket_of_32_is_under_8_points(club, entrants, options, paper):
    start(club, entrants, **options)
    pdf = Pdf(printouts.tournament(club, "Cup").as_bytes("pdf", paper))
    words = {word for name in entrants for word in name.replace("+", " ").split()}
    names = [run for run in pdf.runs() if words & set(run.text.replace("+", " ").split())]
    assert len(names) >= 64  # Each is in the bracket and in the standings.
    assert min(run.size for run in names) >= 8
    assert all(
        pdf.text.count(word) >= 2 * " ".join(entrants).count(word)
        for word in words
        if not word.isascii()
    )
