import pytest


def names(table):
    return [row["name"] for row in table["rows"]]


@pytest.fixture
def season(xeri):
    for day, first, second in [
        ("01-10", "Maria: 154", "Nikos: 120"),
        ("01-17", "Maria: 160", "Nikos: 90"),
        ("02-01", "Maria: 100", "Eleni: 151"),
        ("02-08", "Maria+Eleni: 171", "Nikos+Kostas: 149"),
        ("02-15", "Kostas+Nikos: 100", "Eleni & Maria: 152"),
    ]:
        xeri(f'result --new "{first}" "{second}" --date 2026-{day}')


pytestmark = pytest.mark.usefixtures("season")


def test_the_club_table_counts_each_partner(xeri):
    assert xeri("standings")["rows"][0] == {
        "rank": 1, "name": "Maria", "played": 5, "won": 4, "drawn": 0, "lost": 1,
        "points_for": 737, "points_against": 610, "xeris": 0, "xeris_known": False,
        "average_place": 1.2, "rounds_won": None, "penalty_points": None,
    }  # fmt: skip
    assert names(xeri("standings --by rate"))[:2] == ["Eleni", "Maria"]


def test_a_partnership_is_one_in_either_order(xeri):
    rows = xeri("standings --pairs")["rows"]
    assert [(row["name"], row["played"]) for row in rows] == [
        ("Maria+Eleni", 2),
        ("Nikos+Kostas", 2),
    ]


def test_dates_bound_the_table_inclusively(xeri):
    table = xeri("standings --since 2026-01-17 --until 2026-02-01")
    assert {row["name"]: row["played"] for row in table["rows"]} == {
        "Maria": 2,
        "Nikos": 1,
        "Eleni": 1,
    }
    assert xeri("standings --since 2000-01-01") == xeri("standings")


def test_house_rules_count_in_their_games_table_and_relatives_in_their_own(xeri):
    xeri('result --new "Anna: 160" "Ben: 9" --rules xeri-16')
    xeri('result --new "Cy: 70" "Dora: 9" --rules diloti')
    assert {"Anna", "Cy"} & set(names(xeri("standings"))) == {"Anna"}
    assert names(xeri("standings --rules xeri-16")) == ["Anna", "Ben"]
    assert names(xeri("standings --rules diloti")) == ["Cy", "Dora"]
    xeri.refuses("standings --rules dilotti", "not-found")


def test_ratings_follow_corrections(xeri):
    before = xeri("standings --by rating")
    assert before["rows"][0]["rating"] > 0 > before["rows"][-1]["rating"]
    xeri('fix --match 3 "Maria: 151" "Eleni: 100"')
    rating = {row["name"]: row["rating"] for row in xeri("standings --by rating")["rows"]}
    assert rating["Maria"] > next(row["rating"] for row in before["rows"] if row["name"] == "Maria")
    xeri("undo")
    assert xeri("standings --by rating") == before


def test_a_walkover_moves_no_rating(xeri):
    before = {row["name"]: row["rating"] for row in xeri("standings --by rating")["rows"]}
    xeri("new Maria Nikos")
    xeri("result --absent Maria")
    assert {row["name"]: row["rating"] for row in xeri("standings --by rating")["rows"]} == before


def test_a_profile_has_form_rivals_partners_and_xeri_rate(xeri):
    xeri("new Maria Nikos --max-rounds 2")
    xeri('round "Maria: 28 cards, 13 points, 3 xeris"')
    xeri('round "Maria: 28 cards, 13 points"')
    profile = xeri("player show maria")
    assert profile["form"] == ["won", "won", "lost", "won", "won", "won"]
    assert profile["opponents"][0] == {"name": "Nikos", "won": 5, "drawn": 0, "lost": 0}
    assert profile["partners"] == [{"name": "Eleni", "won": 2, "drawn": 0, "lost": 0}]
    assert profile["xeri_rate"] == 1.5
    assert "Best partner" in xeri.text("player show maria")


def test_matches_can_be_narrowed(xeri):
    xeri("new Kostas Anna")
    assert [each["id"] for each in xeri("matches --open")["matches"]] == [6]
    listed = xeri("matches --player kostas")["matches"]
    assert [each["id"] for each in listed] == [4, 5, 6]
    assert "rounds" not in listed[0]


def test_a_mistyped_name_is_warned_of_and_merged(xeri):
    assert "close to Nikos" in xeri.run('result --new "Nikso: 151" "Eleni: 9"').err
    assert xeri("player merge Nikso Nikos") == {"name": "Nikos", "played": 5}
    assert "Nikso" not in names(xeri("standings"))
    assert xeri("standings --since 2000-01-01") == xeri("standings")
    assert xeri("show 6")["winner"] == "Nikos"


def test_two_who_met_cannot_be_merged_or_share_a_name(xeri):
    assert "match 1" in xeri.refuses("player merge Maria Nikos", "conflict")
    assert "player merge" in xeri.refuses("player rename Maria NIKOS", "conflict")


def test_renaming_reaches_every_sheet(xeri):
    xeri("player rename maria Μαρία")
    assert xeri("show 4")["winner"] == "Μαρία+Eleni"
    assert xeri("player rename ΜΑΡΙΑ ΜΑΡΊΑ")["name"] == "ΜΑΡΊΑ"


def test_the_log_keeps_what_was_typed(xeri):
    xeri('fix --match 1 "mar: 155" "nik: 120"')
    typed = [change["typed"] for change in xeri("log --match 1")["changes"]]
    assert typed == ["Maria: 154 | Nikos: 120 --new", "mar: 155 | nik: 120"]
