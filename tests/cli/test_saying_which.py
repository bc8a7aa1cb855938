"""Saying which match and which side, in the ways that people do."""

from io import StringIO

import pytest

from scorekeeper.cli.invocation import Invocation
from scorekeeper.cli.shell_lines import run_line
from scorekeeper.errors import Refusal, Unreadable


def totals(match):
    return {side["name"]: side["total"] for side in match["sides"]}


@pytest.fixture
def invocation(location, club):
    return Invocation(location, "en", out=StringIO(), err=StringIO(), clubs={location: club})


@pytest.fixture
def cup(xeri):
    """Ann plays Dee at table 1, and Bob plays Cy at table 2."""
    xeri("tournament new Cup Ann Bob Cy Dee --format single --seeding listed")
    xeri("tournament next Cup")


@pytest.mark.parametrize("typed", ["26 9", "26-9", "26–9", "'26, 9'", "13+3+10 9"])
def test_bare_figures_go_to_the_sides_in_the_sheets_order(xeri, typed):
    xeri("new Maria Nikos")
    assert totals(xeri(f"round {typed}")) == {"Maria": 26, "Nikos": 9}


def test_bare_figures_end_and_correct_a_match(xeri):
    xeri("new Maria Nikos")
    assert xeri("result 105 160")["winner"] == "Nikos"
    assert totals(xeri("fix 160 105")) == {"Maria": 160, "Nikos": 105}


def test_too_many_figures_are_refused_with_the_order(xeri):
    xeri("new Maria Nikos")
    assert "in this order: Maria and Nikos" in xeri.refuses("round 26 9 3", "ambiguous")
    assert "needs names" in xeri.refuses("result --new 160 105", "unreadable")


@pytest.mark.usefixtures("cup")
def test_a_table_picks_the_match(xeri):
    assert totals(xeri("round --table 2 26 9")) == {"Bob": 26, "Cy": 9}
    assert totals(xeri("fix --table 2 9 26")) == {"Bob": 9, "Cy": 26}
    assert xeri("result --table 1 105 160")["winner"] == "Dee"
    assert totals(xeri("show --table 2")) == {"Bob": 9, "Cy": 26}
    assert xeri("fix --table 1 160 105")["winner"] == "Ann"
    assert xeri("result --table 2 --absent Cy")["winner"] == "Bob"


@pytest.mark.usefixtures("cup")
@pytest.mark.parametrize("slip", ["table 2, 105–160", "Table 2: 105 160", "τραπέζι 2 105-160"])
def test_a_slip_is_typed_as_it_is_written(xeri, slip):
    assert totals(xeri(f"result {slip}")) == {"Bob": 105, "Cy": 160}


@pytest.mark.usefixtures("cup")
def test_a_table_that_is_wrong_or_missing_is_refused(xeri):
    assert "The tables in play are 1 and 2" in xeri.refuses("result --table 7 160 9", "not-found")
    assert "add --table N" in xeri.refuses("result 160 9", "ambiguous")
    assert "Ann is not at this table" in xeri.refuses(
        "round --table 2 'Ann: 26' 'Cy: 9'", "not-found"
    ).replace('"', "")
    assert xeri.run("show 1 --table 1").status == 2
    assert xeri.run("result --new --table 1 'A: 160' 'B: 9'").status == 2


def test_a_side_is_named_by_any_word_or_in_latin_letters(xeri):
    xeri("new 'Μαρία Παππά' 'Nikos Dimou'")
    xeri("new Anna Ben")
    assert totals(xeri("round 'maria: 26' 'Dimou: 9'")) == {"Μαρία Παππά": 26, "Nikos Dimou": 9}


def test_a_word_that_fits_both_sides_is_refused(xeri):
    xeri("new 'Maria Dimou' 'Nikos Dimou'")
    assert "Type more of the name" in xeri.refuses(
        "round 'Dimou: 28 cards, 13 points'", "ambiguous"
    )


@pytest.mark.parametrize("line", ["Nikos P: 26 | Nikos K: 9", "Nikos P: 26 Nikos K: 9", "26 9"])
def test_the_shell_takes_a_round_without_a_command(xeri, invocation, line):
    xeri("new 'Nikos P' 'Nikos K'")
    assert run_line(line, invocation) == 0, invocation.err.getvalue()
    assert totals(xeri("show")) == {"Nikos P": 26, "Nikos K": 9}


@pytest.mark.usefixtures("cup")
def test_the_shell_takes_a_slip_as_a_final_score(xeri, invocation):
    assert run_line("table 1, 160–80", invocation) == 0
    assert xeri("show 1")["winner"] == "Ann"


def test_a_rematch_keeps_the_terms_and_counts_the_evening(xeri):
    xeri("new Maria Nikos --target 101 --dealer Maria")
    assert "still open" in xeri.refuses("rematch", "conflict")
    assert xeri("result 110 50")["tonight"] == []
    assert xeri("rematch")["target"] == 101
    xeri("result 50 110")
    xeri("rematch")
    assert "Maria leads 2–1 tonight" in xeri.text("result 110 50")
    assert xeri("show")["tonight"] == [{"name": "Maria", "won": 2}, {"name": "Nikos", "won": 1}]


def test_other_days_and_other_sides_do_not_count_tonight(xeri):
    xeri("result --new 'Maria: 160' 'Nikos: 9' --date 2020-01-01")
    xeri("result --new 'Maria: 160' 'Eleni: 9'")
    assert xeri("result --new 'Maria: 160' 'Nikos: 9'")["tonight"] == []


@pytest.mark.parametrize("first", range(4))
def test_the_deal_goes_round_all_four(xeri, first):
    around = ["Maria", "Nikos", "Eleni", "Kostas"] * 3
    dealers = [xeri(f"new Maria+Eleni Nikos+Kostas --dealer {around[first]}")["dealing_player"]]
    dealers += [xeri("round 16 9")["dealing_player"] for _ in range(4)]
    assert f"{around[first]} deals round 5" in xeri.text("show")
    xeri("result --stopped")
    assert [*dealers, xeri("rematch")["dealing_player"]] == [
        *around[first : first + 5],
        around[first],
    ]


def test_python_takes_a_round_as_data(club):
    club.matches.new("Maria", "Nikos")
    club.scoring.round(26, 9)
    club.scoring.round({"Maria": 26, "Nikos": 9})
    match = club.scoring.round({"Maria": {"cards": 28, "points": 13, "xeris": 1}})
    assert [side.total for side in match.sides] == [78, 27]


@pytest.mark.parametrize(
    "wrong",
    [None, 2.5, True, ["Maria: 26"], b"26 9", {"Maria": 2.5}, {3: 26}, {"Maria": {"cards": []}}],
)
def test_a_wrong_type_is_refused(club, wrong):
    club.matches.new("Maria", "Nikos")
    for record in (club.scoring.round, club.scoring.result):
        with pytest.raises(Refusal):
            record(wrong)
    with pytest.raises(Unreadable):
        club.scoring.round(26, 9, match="1")
