"""Every row that is not empty is added, skipped with a reason, or refused."""

from collections import Counter
from random import Random

import pytest

from scorekeeper.club.records.imports import ImportOptions
from scorekeeper.errors import Refusal
from scorekeeper.files.spreadsheets.entrant_lists import entrants_in_text
from scorekeeper.files.spreadsheets.importing import import_spreadsheet
from tests.files.spreadsheets import HEADER, bad_rows, results, saved

NAMES = ["Anna", "Ben", "Cleo", "Δήμητρα"]
HEADERS = {
    "matches": ["Date", "Side 1", "Side 2", "Score 1", "Score 2"],
    "one cell": ["Round", "Date", "Team 1", "FT", "Team 2"],
    "no headings": [],
    "winners": ["Date", "Winner", "Loser"],
    "people": ["Date", *NAMES],
}
ODD_CELLS = ["", '"', "''", "-", "Bye", "#N/A", "#REF!", "?", "Total", "late", "15", "postponed"]
ODD_ROWS = [["Second evening"], ["2026-02-20"], ["Total", "", "", "300", "200"], ["", "", "x"], []]
WALKOVERS = ["Cleo (w/o)", "Cleo W/O", "No show", "Ελένη (απούσα)", "Νίκος+Κώστας (απόντες)"]


def sound_row(kind, dice):
    day, (first, second) = f"2026-01-{dice.randint(13, 28)}", dice.sample(NAMES, 2)
    high, low = str(dice.randint(151, 190)), str(dice.randint(40, 150))
    return {
        "one cell": ["1", day, first, f"{high}-{low}", second],
        "winners": [day, first, second],
        "people": [day, *({first: high, second: low}.get(name, "") for name in NAMES)],
    }.get(kind, [day, first, second, high, low])


def untidy_rows(kind, dice):
    rows = [sound_row(kind, dice) for _ in range(dice.randint(5, 9))]
    for row in dice.sample(rows, dice.randint(0, 2)):
        row[dice.randrange(len(row))] = dice.choice(ODD_CELLS)
    for row in dice.sample([*ODD_ROWS, HEADERS[kind]], dice.randint(0, 3)):
        rows.insert(dice.randint(0, len(rows)), row)
    return [*[["Winter league"]] * dice.randint(0, 1), HEADERS[kind], *rows]


@pytest.mark.parametrize("kind", HEADERS)
def test_each_row_of_an_untidy_file_is_accounted_for(club, tmp_path, kind):
    dice, outcomes = Random(kind), Counter()
    for _ in range(25):
        rows, delimiter = untidy_rows(kind, dice), dice.choice(",;\t")
        # Each refused row is emptied, as its owner might do, until the rest is taken.
        for _attempt in rows:
            path = saved(tmp_path, text := "\n".join(map(delimiter.join, rows)))
            try:
                done = import_spreadsheet(club, path, ImportOptions(dry_run=True))
                break
            except Refusal as refusal:
                refused = [bad["row"] for bad in refusal.details.get("rows", ())]
            assert refused, text
            outcomes["refused"] += 1
            for number in refused:
                assert any(rows[number - 1]), text
                rows[number - 1] = []
        filled = {number for number, row in enumerate(rows, 1) if any(row)}
        filled.discard(done.layouts[0].header_row)
        skipped = [row.place.row for row in done.skipped_rows]
        assert filled.issuperset(skipped), text
        assert done.added == len(filled.difference(skipped)) == len(filled) - len(skipped), text
        # Nor may an untouched result hide among the skipped rows.
        for row in (rows[number - 1] for number in skipped):
            is_odd = row in (*ODD_ROWS, HEADERS[kind], ["Winter league"])
            assert is_odd or set(row) & set(ODD_CELLS[1:]) or row.count("") > 2 * (kind == "people")
        outcomes.update(added=done.added, skipped=len(skipped))
    assert min(outcomes[each] for each in ("added", "skipped", "refused")) > 3


def test_each_line_of_an_untidy_sign_up_list_is_accounted_for():
    dice = Random(0)
    starts, ends = ["", "1. ", "12) ", "- ", "• ", "✅ "], ["", " ✅", " (paid)", " - paid", " 5€"]
    for _ in range(200):
        people = dice.sample([*NAMES, "Anna-Maria", "Van Roe", "Players", "Ελένη"], 8)
        sides = [people[seat : seat + dice.randint(1, 2)] for seat in (2, 4, 6)]
        joiner = dice.choice([" - ", "/", " και ", " and ", " & ", "+"])
        lines = [dice.choice(starts) + joiner.join(side) + dice.choice(ends) for side in sides]
        others = dice.sample(["Bye", "7.", "Who else is coming on Friday?"], dice.randint(0, 2))
        read = entrants_in_text(text := "\n".join(["Zoë", *lines, *others]))
        assert read.entrants == ("Zoë", *map("+".join, sides)), text
        assert [row.text for row in read.skipped_rows] == others, text


def test_byes_and_unplayed_matches_are_reported_and_make_no_players(xeri, club, tmp_path):
    rows = ",Anna,Ben,154,120\n,Cleo,BYE,151,0\n,Ρεπό,Dan,,\n,Eve,Fay,,\n,Gus,Hal,postponed,"
    answer = xeri(f"import {saved(tmp_path, HEADER + rows)}")
    reasons = {row["row"]: row["reason"] for row in answer["skipped_rows"]}
    assert reasons == {3: "bye", 4: "bye", 5: "unplayed", 6: "unplayed"}
    assert [player.name for player in club.players.list()] == ["Anna", "Ben"]


@pytest.mark.parametrize("name", ["#REF!", "#Δ/Υ", "Err:502", "?", "TBD", "Cleo+?", *WALKOVERS])
def test_an_error_or_a_placeholder_never_becomes_a_player(xeri, club, tmp_path, name):
    path = saved(tmp_path, f"{HEADER},Anna,Ben,154,120\n,{name},Dan,90,160")
    assert bad_rows(xeri, f"import {path} --unchecked") == {3: "unreadable"}
    assert results(club) == []


@pytest.mark.parametrize("mark", ["1/2-1/2", "½–½", "Draw", "Ισοπαλία"])
def test_a_draw_in_a_list_of_winners_is_refused_as_a_draw(xeri, tmp_path, mark):
    path = saved(tmp_path, f"White,Black,Result\nAnna,Ben,1-0\nAnna,Cleo,0-1\nBen,Cleo,{mark}")
    assert "Row 4: A draw cannot be recorded" in xeri.refuses(f"import {path}", "unreadable")


@pytest.mark.parametrize(
    "text",
    [
        "Date,Anna,Ben\n2026-03-14,160,120\n2026-03-15,99,152\n2026-03-16,171,140\n,430,412",
        "Anna,Ben,Cleo,Dan\n160,120,,\n,99,152,\n171,,140,\n331,219,292,0",
    ],
)
def test_sums_without_a_label_are_not_a_match(xeri, tmp_path, text):
    answer = xeri(f"import {saved(tmp_path, text)}")
    assert answer["added"] == 3
    assert [(row["row"], row["reason"]) for row in answer["skipped_rows"]] == [(5, "totals")]
