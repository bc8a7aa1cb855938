"""A team's name may hold &, "and" or a slash, which otherwise join partners."""

import pytest

from tests.files.spreadsheets import HEADER, results, saved


def players(club):
    return sorted(player.name for player in club.players.list())


@pytest.mark.parametrize("name", ["Salt & Pepper", "Salt and Pepper", "Salt/Pepper"])
def test_an_import_warns_and_offers_to_keep_the_name_whole(xeri, club, tmp_path, name):
    path = saved(tmp_path, f"{HEADER}2026-01-17,{name},Aces,154,120")
    warning = xeri.run(f"import {path} --dry-run").err
    assert f'"{name}" was read as two partners' in warning
    assert "--whole-names" in warning
    xeri(f"import {path} --whole-names")
    # From then on the club has the name, and nothing has to be said.
    path = saved(tmp_path, f"{HEADER}2026-01-18,Kings,{name},99,160")
    assert xeri.run(f"import {path}").err == ""
    assert results(club) == [f"{name} 154, Aces 120", f"Kings 99, {name} 160"]


def test_a_typed_ampersand_warns_only_when_it_makes_two_new_players(xeri):
    assert "«Salt & Pepper»" in xeri.run("new 'Salt & Pepper' Aces").err
    assert "two partners" not in xeri.run("new 'Salt & Aces' 'Maria+Nikos'").err


def test_a_name_that_was_kept_whole_works_everywhere(xeri, club, tmp_path):
    xeri("""new '"Salt & Pepper"' Aces""")
    xeri("round 'salt & pepper: 26' 'Aces: 9' --dealer 'Salt & Pepper'")
    xeri("result --winner 'Salt & Pepper'")
    xeri("player rename Aces '«Fish & Chips»'")
    xeri("tournament new Cup --format single 'Salt & Pepper' 'Fish & Chips'")
    xeri("tournament next Cup")
    assert xeri("result 'Salt & Pepper: 99' 'Fish & Chips: 160'")["winner"] == "Fish & Chips"
    assert len(xeri("matches --player 'Fish & Chips'")["matches"]) == 2
    assert (players(club), club.verify().differences) == (["Fish & Chips", "Salt & Pepper"], ())


def test_a_team_name_before_a_colon_may_hold_an_ampersand(xeri, club):
    xeri("tournament new Cup --format single 'Salt & Pepper: Anna & Ben' Cleo+Dan")
    xeri("tournament next Cup")
    assert xeri("result --winner 'Salt & Pepper'")["winner"] == "Anna+Ben"
    assert (players(club), club.verify().differences) == (["Anna", "Ben", "Cleo", "Dan"], ())


@pytest.mark.parametrize(
    ("side", "people"),
    [
        ("Κων/νος Ράπτης", ["Κων/νος Ράπτης"]),
        ("ΚΩΝ/ΝΑ ΠΑΠΑ/ΠΟΥΛΟΥ", ["ΚΩΝ/ΝΑ ΠΑΠΑ/ΠΟΥΛΟΥ"]),
        ("Νίκος Χατζ/γιάννης", ["Νίκος Χατζ/γιάννης"]),
        ("Κων/νος - Μαρία", ["Κων/νος", "Μαρία"]),
        ("Κων/να/Νάσος", ["Κων/να", "Νάσος"]),
        ("Πλάτων/Νάντια", ["Νάντια", "Πλάτων"]),
        ("νίκος/μαρία", ["μαρία", "νίκος"]),
    ],
)
def test_a_greek_name_that_is_shortened_with_a_slash_is_one_name(
    xeri, club, tmp_path, side, people
):
    xeri(f"import {saved(tmp_path, f'{HEADER}2026-01-17,{side},Aces,154,120')}")
    assert players(club) == ["Aces", *people]


@pytest.mark.parametrize("slip", ["Κωνσταντίνος Ράπης", "Κων/νος Ράπτης"])
def test_an_import_warns_of_a_rare_spelling_of_a_name_in_the_same_file(xeri, tmp_path, slip):
    names = [*["Κωνσταντίνος Ράπτης"] * 3, slip]
    rows = "".join(f"2026-01-1{day},{name},Aces,154,120\n" for day, name in enumerate(names))
    warnings = xeri.run(f"import {saved(tmp_path, HEADER + rows)}").err
    assert f"{slip} is a new name, close to Κωνσταντίνος Ράπτης." in warnings
    assert warnings.count("is a new name") == 1


def test_versus_takes_a_surname_or_a_first_name_that_fits_one_player(xeri):
    xeri("new 'Anna Roe' 'Anna Doe'")
    xeri("result 160 9")
    assert xeri("versus roe Doe") == xeri("versus 'Anna Roe' 'Anna Doe'")
    assert xeri("player show doe")["name"] == "Anna Doe"
    assert "Anna Doe or Anna Roe" in xeri.refuses("versus Anna Doe", "ambiguous")
