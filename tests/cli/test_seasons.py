"""Seasons: points by place, night after night."""

import pytest

from scorekeeper.resources import DATA
from tests.runner import Runner
from tests.tampering import run_sql


def table(xeri, season="Winter"):
    return [
        (row["rank"], row["name"], row["points"])
        for row in xeri(f"season standings {season}")["rows"]
    ]


@pytest.fixture(autouse=True)
def _winter(xeri):
    xeri("season new Winter --points 10,6,4,2 --attend 1")


def play_cup(xeri, name="Cup", sides="A B C D", flags="--season Winter"):
    """The first-named side wins every match."""
    xeri(f"tournament new {name} {sides} --format single {flags}")
    xeri(f"tournament next {name}")
    for number in (1, 2, 1):
        match = xeri(f"result --table {number} 160 9")
    return match["id"]


def test_a_night_counts_once_it_is_finished_and_shared_places_share_the_mean(xeri):
    xeri("tournament new Open X Y --format single --season Winter")
    assert table(xeri) == []
    play_cup(xeri)
    assert table(xeri) == [(1, "A", 11), (2, "B", 7), (3, "C", 4), (3, "D", 4)]
    assert [night["finished"] for night in xeri("season standings Winter")["nights"]] == [
        True,
        False,
    ]


def test_each_partner_gets_the_whole(xeri):
    play_cup(xeri, sides="A+E B+F C+G D+H", flags="")
    xeri("season add Winter Cup")
    assert table(xeri)[:3] == [(1, "A", 11), (1, "E", 11), (3, "B", 7)]


def test_corrections_are_always_in_it(xeri):
    final = play_cup(xeri)
    xeri(f"fix --match {final} 9 160")
    assert table(xeri)[:2] == [(1, "B", 11), (2, "A", 7)]
    xeri("player rename B Bea")
    assert table(xeri)[0] == (1, "Bea", 11)
    xeri("tournament delete Cup")
    assert table(xeri) == []
    xeri("tournament restore Cup")
    assert len(table(xeri)) == 4
    xeri(f"fix --match {final} --remove")
    assert table(xeri) == []
    xeri("verify")


def test_someone_who_never_came_gets_nothing(xeri):
    xeri("tournament new Cup A B --format single --season Winter")
    xeri("tournament next Cup")
    xeri("result --absent B")
    assert table(xeri) == [(1, "A", 11)]


def test_only_the_best_nights_count_and_the_others_are_marked(xeri):
    xeri("season set Winter --best 2")
    xeri("season night Winter One A B C")
    xeri("season night Winter Two C B A")
    xeri("season night Winter Three B A")
    rows = xeri("season standings Winter")["rows"]
    assert [(row["name"], row["points"]) for row in rows] == [("B", 18), ("A", 18), ("C", 16)]
    assert rows[1]["nights"][1] == {"name": "Two", "place": 3, "points": 5, "dropped": True}
    assert rows[2]["nights"][2]["place"] is None
    assert "(5)" in xeri.text("season standings Winter")


def test_a_tie_goes_to_more_firsts(xeri):
    xeri("season set Winter --points 10,6,4,2 --attend 0")
    xeri("season night Winter One B A C D")
    xeri("season night Winter Two C A D B")
    assert table(xeri)[1:3] == [(2, "B", 12), (3, "A", 12)]


def test_three_who_share_a_place_get_thirds(xeri):
    xeri("season night Winter One '1. A' '1. B' '1. C' D")
    assert table(xeri) == [*((1, name, pytest.approx(23 / 3)) for name in "ABC"), (4, "D", 3)]


def test_a_final_is_seeded_from_the_season(xeri):
    xeri("season night Winter One D C B A")
    assert xeri("tournament new Final --from Winter --places 1-3 --format single")["entrants"] == [
        "D",
        "C",
        "B",
    ]


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("season new winter", "conflict", "already a season"),
        ("season new Spring --points 2,6", "unreadable", "from first place down"),
        ("season new Spring --points ten", "unreadable", "such as 10,6,4,2"),
        ("season standings Wintre", "not-found", "Winter"),
        ("season add Winter Cup", "conflict", "already a night"),
        ("season night Winter Cup A B", "conflict", "already a night"),
        ("season night Winter One A B a", "conflict", "cannot take part twice"),
        (
            "season night Winter One '1. A' '1. B' '2. C'",
            "impossible",
            "the next place is 3, not 2",
        ),
        ("season night Winter One 1 A", "unreadable", "is not a placing"),
        ("season remove Winter One", "not-found", "no night called"),
        (
            "tournament new Open A B --format single --season Spring",
            "not-found",
            "season new Spring",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(xeri, line, code, cause):
    xeri("tournament new Cup A B --format single --season Winter")
    log = xeri("log")
    assert cause in xeri.refuses(line, code)
    assert xeri("log") == log


def test_a_night_rests_on_its_season(xeri):
    xeri("season night Winter One A B")
    assert "season night" in xeri.refuses("undo --change 1", "conflict")


def test_seasons_survive_an_export_and_verify_checks_their_places(
    xeri, location, new_location, tmp_path
):
    play_cup(xeri)
    xeri("season night Winter One B+E A --date 2025-03-01")
    xeri(f"export {tmp_path}/club.json")
    twin, other = Runner(new_location()), Runner(new_location())
    other("season new Winter")
    for club in (twin, other):
        club(f"import {tmp_path}/club.json")
    assert twin("season standings Winter") == xeri("season standings Winter")
    assert table(other, "'Winter (2)'") == table(xeri)
    run_sql(location, "UPDATE nights SET places = '[[1, 2], [2, 1]]' WHERE name IS NULL")
    assert "places is stored as" in xeri.run("verify").out + xeri.run("verify").err
    xeri("verify --repair")
    assert table(xeri) == table(twin)


ONE_NIGHT = [(1, "Ann", 11), (2, "Bob", 6), (2, "Cy", 6)]
TWO_NIGHTS = [(1, "Ann", 18), (1, "Bob", 18), (3, "Cy", 5)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann\nBob\n", [(1, "Ann", 11), (2, "Bob", 7)]),
        ("Last Friday\n1. Ann\n2. Bob\n2. Cy\n", ONE_NIGHT),
        ("1,Ann\n2,Bob\n2,Cy\n", ONE_NIGHT),
        ("Results\n\nName;Won;Place\nCy;1;=2\nAnn;3;1st\nBob;1;=2\n", ONE_NIGHT),
        (
            "Θέση,Όνομα,Συμπαίκτης\n1,Ann,Bob\n2,Cy,\n",
            [(1, "Ann", 11), (1, "Bob", 11), (3, "Cy", 7)],
        ),
        ("Night,Place,Name\nMay,1,Ann\n,2,Bob\n,3,Cy\nJune,1,Bob\n,2,Ann\n", TWO_NIGHTS),
        (
            "Date,Name\n14/3/2025,Ann\n14/3/2025,Bob\n14/3/2025,Cy\n21/3/2025,Bob\n,Ann\n",
            TWO_NIGHTS,
        ),
        ("Night,Name\nMay,Ann\nMAY,Bob\nmay.,Cy\nJune,Bob\nJune,Ann\n", TWO_NIGHTS),
        ("Name,May,June,Total\nAnn,1,2,18\nBob,2,1,18\nCy,3,-,5\n", TWO_NIGHTS),
        ("Rank,Name,Night 1,Night 2\n1,Ann,1,2\n1,Bob,2,1\n3,Cy,3,\n", TWO_NIGHTS),
    ],
)
def test_placings_are_imported_as_clubs_keep_them(xeri, tmp_path, text, expected):
    (path := tmp_path / "placings.csv").write_text(text, encoding="utf-8")
    xeri(f"season import Winter {path}")
    assert table(xeri) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Place,Name\n1,Ann\nlast,Bob\n", "Row 3"),
        ("Place,Name\n1,Ann\n,Bob\n", "The place is missing"),
        ("Place,Name\n1,#REF!\n", "#REF!"),
        ("Ann,10\nBob,6\n", "need headings"),
        ("Place,Name\n", "holds no placings"),
    ],
)
def test_a_file_that_is_unclear_is_refused(xeri, tmp_path, text, cause):
    (path := tmp_path / "placings.csv").write_text(text, encoding="utf-8")
    assert cause in xeri.refuses(f"season import Winter {path}", "unreadable")


def test_importing_again_replaces_and_a_dry_run_keeps_nothing(xeri):
    line = f"season import Winter {DATA}/examples/placings.csv"
    assert len(xeri(f"{line} --dry-run")["nights"]) == 3
    assert table(xeri) == []
    assert xeri(line) == xeri(line)


def test_a_heading_may_be_a_date_that_lost_its_format(xeri, tmp_path):
    (path := tmp_path / "placings.csv").write_text("Name,46297\nAnn,1\nBob,2\n", encoding="utf-8")
    assert [night["date"] for night in xeri(f"season import Winter {path}")["nights"]] == [
        "2026-10-02"
    ]


@pytest.mark.parametrize(
    ("headings", "dates"),
    [
        ("18/12;2026-01-08;5 Φεβ", ["2025-12-18", "2026-01-08", "2026-02-05"]),
        ("11/6;11/13;2025-11-20", ["2025-11-06", "2025-11-13", "2025-11-20"]),
        ("18/12;8/1;5 Φεβ", [None, None, None]),
    ],
)
def test_nights_keep_their_order_whoever_was_absent(xeri, tmp_path, headings, dates):
    text = f"Όνομα;{headings}\nAnn;απούσα;-;1\nBob;Απών;1;2\nCy;1;2;absent\n"
    (path := tmp_path / "placings.csv").write_text(text, encoding="utf-8")
    season = xeri(f"season import Winter {path}")
    assert [night["name"] for night in season["nights"]] == headings.split(";")
    assert [night["date"] for night in season["nights"]] == dates
    assert table(xeri) == [(1, "Bob", 18), (1, "Cy", 18), (3, "Ann", 11)]
