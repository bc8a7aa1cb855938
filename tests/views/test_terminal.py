import re
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from scorekeeper.views.terminal.grid import Grid, Heading

PAIRS = [f"Αλεξάνδρα{seed}+Κωνσταντίνος{seed}" for seed in range(1, 33)]


def widest(text):
    return max(map(cell_len, text.splitlines()))


@given(
    st.integers(30, 100),
    st.lists(
        st.tuples(
            st.text("aΩ漢+", min_size=1, max_size=60),
            st.lists(st.integers(0, 10**7), min_size=9, max_size=9),
        ),
        min_size=1,
        max_size=3,
    ),
)
def test_a_grid_fits_any_width_and_loses_nothing(width, rows):
    grid = Grid([Heading("Name", is_text=True), *[Heading("A long heading", "N")] * 9])
    for name, numbers in rows:
        grid.add(name, *numbers)
    Console(file=(shown := StringIO()), width=width).print(grid)
    text = shown.getvalue()
    assert widest(text) <= width
    assert sorted(map(int, re.findall(r"\d+", text))) == sorted(
        n for _name, row in rows for n in row
    )
    assert text.count("漢") >= sum(name.count("漢") for name, _numbers in rows)


@pytest.mark.parametrize("columns", ["40", "80", None])
def test_the_sheet_is_whole_at_any_width_and_without_colour(xeri, monkeypatch, columns):
    if columns:
        monkeypatch.setenv("COLUMNS", columns)
    xeri(f"new {PAIRS[0]} Maria+Eleni --dealer Maria")
    xeri('round "Maria: 28 cards, 13 points, 11 xeris"')
    text = xeri.text("show")
    assert "\x1b" not in text
    assert widest(text) <= int(columns or 1000)
    assert {"28", "13", "110", "126", "24", "9"} <= set(text.split())
    assert all(
        part in " ".join(text.split()) for part in ("25 to go", "142 to go", "deals round 2")
    )


@pytest.mark.parametrize("format_name", ["single", "double", "round-robin", "swiss", "groups"])
def test_32_long_names_stay_whole_at_80_columns(xeri, club, monkeypatch, format_name):
    monkeypatch.setenv("COLUMNS", "80")
    club.tournaments.new("Cup", *PAIRS, format=format_name)
    for fixture in club.tournaments.next("Cup").fixtures:
        first, second = (seat.name for seat in fixture.seats)
        club.scoring.result(f"{first}: 151", f"{second}: 99", match=fixture.match.id)
    for command in ("show", "next", "standings"):
        text = xeri.text(f"tournament {command} Cup")
        assert widest(text) <= 80
        assert all(name in text for pair in PAIRS[:16] for name in pair.split("+"))


def test_a_knockout_is_a_tree_in_which_a_bye_enters_late(xeri):
    xeri("tournament new Cup Maria Nikos Eleni --format single")
    xeri("tournament next Cup")
    xeri('result "Nikos: 131" "Eleni: 160"')
    assert xeri.text("tournament show Cup").splitlines()[2:8] == [
        " semi-final   final",
        "              Maria       ┐",
        "              #2, table 1 ├ winner of #2",
        " Nikos  131 ┐             │",
        "         #1 ├ Eleni       ┘",
        " Eleni  160 ┘",
    ]
