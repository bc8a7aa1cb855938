"""Rivalries, periods, a rating's history, the club's records and the scores of the club table."""

import pytest


@pytest.fixture
def rivals(xeri):
    xeri('result --new "Maria: 160" "Nikos: 90" --date 2025-12-31')
    xeri('result --new "Maria+Eleni: 155" "Nikos+Kostas: 120" --date 2026-03-01')
    xeri('result --new "Kostas+Nikos: 170" "Eleni+Maria: 100" --date 2026-03-31')
    xeri('result --new "Maria+Nikos: 151" "Eleni+Kostas: 20" --date 2026-04-01')
    xeri('result --new "Maria: 80" "Nikos: 80" --stopped --date 2026-04-02')


def wins(answer):
    return [(side["name"], side["won"]) for side in answer["sides"]]


@pytest.mark.usefixtures("rivals")
class TestRivals:
    def test_two_players_meet_whoever_their_partners_are(self, xeri):
        answer = xeri("versus maria Nikos")
        assert wins(answer) == [("Maria", 2), ("Nikos", 1)]
        assert (answer["played"], answer["drawn"]) == (4, 1)
        assert [match["id"] for match in answer["matches"]] == [5, 3, 2, 1]
        assert "Maria 2–1 Nikos\n4 matches of Xeri, 1 drawn." in xeri.text("versus Maria Nikos")

    def test_partnerships_meet_in_either_order(self, xeri):
        answer = xeri("versus Nikos+Kostas Eleni+Maria")
        assert wins(answer) == [("Nikos+Kostas", 1), ("Eleni+Maria", 1)]
        assert wins(xeri("versus Maria+Nikos Kostas")) == [("Maria+Nikos", 1), ("Kostas", 0)]

    @pytest.mark.parametrize(
        ("period", "matches"),
        [
            ("--since 2026", [2, 3, 4, 5]),
            ("--until 2025", [1]),
            ("--since 2026-03 --until 2026-03", [2, 3]),
            ("--since 2026-03-31 --until 'April 2026'", [3, 4, 5]),
            ("--since 2027", []),
        ],
    )
    def test_a_period_is_a_day_a_month_or_a_year(self, xeri, period, matches):
        assert [match["id"] for match in xeri(f"matches {period}")["matches"]] == matches
        profile = xeri(f"player show Maria {period}")
        assert [point["match"] for point in profile["history"]] == matches
        assert xeri(f"versus Maria Nikos {period}")["played"] == len(set(matches) - {4})
        points = sum([160, 155, 100, 151, 80][match - 1] for match in matches)
        assert (profile["played"], profile["points_for"]) == (len(matches), points)
        rows = [row for row in xeri(f"standings {period}")["rows"] if row["name"] == "Maria"]
        assert [row["points_for"] for row in rows] == ([points] if matches else [])

    def test_a_period_shows_the_rating_that_a_player_had_at_its_end(self, xeri):
        history = xeri("player show Maria")["history"]
        assert xeri("player show Maria")["rating"] == history[-1]["rating"]
        march = xeri("player show Maria --since 2026-03 --until 2026-03")
        assert (march["rating"], march["history"]) == (history[2]["rating"], history[1:3])

    def test_the_sparkline_has_a_bar_for_each_match(self, xeri):
        ratings = [point["rating"] for point in xeri("player show Maria")["history"]]
        [bars] = [
            line.strip() for line in xeri.text("player show Maria").split("\n") if "█" in line
        ]
        assert len(bars) == len(ratings)
        assert bars[ratings.index(max(ratings))] + bars[ratings.index(min(ratings))] == "█▁"

    @pytest.mark.parametrize(
        ("line", "code", "words"),
        [
            ("versus Maria Marai", "not-found", "no player called"),
            ("versus Maria Nikos+Maria", "conflict", "Maria cannot be on both sides"),
            ("matches --since 2026-13", "unreadable", "not a day, a month or a year"),
            ("matches --since 2026 --until 2025", "unreadable", "is after"),
            ("player show Maria --since 2026 --until 2025", "unreadable", "is after"),
        ],
    )
    def test_bad_input_is_refused(self, xeri, line, code, words):
        assert words in xeri.refuses(line, code)


def play(xeri, opening, *rounds):
    match = xeri(f"new {opening}")["id"]
    for entries in rounds:
        xeri(f"round {entries} --match {match}")


def feats(listed):
    return [(each["name"], each["value"], each["match"], each["round"]) for each in listed]


def test_the_records_follow_corrections(xeri):
    assert "no records yet" in xeri.text("records")
    take = '"{}: 28 cards, 13 points, {} xeris"'.format  # 16 and 10 a xeri, against 9.
    play(xeri, "A+B C+D --max-rounds 3", take("C+D", 2), take("A+B", 3), take("A+B", 0))
    xeri('result --new "A: 160" "C: 90"')
    xeri("tournament new Cup A D --format single")
    xeri("tournament next Cup")
    xeri('result "A: 160" "D: 90"')
    records = xeri("records")
    assert feats(records["most_xeris"]) == [("A+B", 3, 1, 2), ("C+D", 2, 1, 1)]
    assert feats(records["comebacks"]) == [("A+B", 27, 1, 1)]
    assert feats(records["longest_runs"]) == [("A", 3, 3, None)]
    assert records["titles"] == [{"name": "A", "titles": 1, "tournaments": ["Cup"]}]
    assert "Greatest comeback" in xeri.text("records")
    xeri('fix "A: 90" "C: 160" --match 2')
    xeri("tournament delete Cup")
    assert (xeri("records")["longest_runs"], xeri("records")["titles"]) == ([], [])


def test_xeris_that_were_never_entered_are_unknown(xeri):
    play(xeri, "Ann Bob --max-rounds 1", '"Ann: 28 cards, 13 points, 2 xeris"')
    xeri('result --new "Cy: 160" "Di: 90"')
    rows = {row["name"]: (row["xeris"], row["xeris_known"]) for row in xeri("standings")["rows"]}
    assert rows == {"Ann": (2, True), "Bob": (0, True), "Cy": (0, False), "Di": (0, False)}
    cells = [line.split() for line in xeri.text("standings").splitlines()[2:]]
    assert {row[1]: row[-1] for row in cells} == {"Ann": "2", "Bob": "0", "Cy": "–", "Di": "–"}


def test_a_tournament_tells_whose_xeris_are_known(xeri):
    xeri("tournament new Cup A B C D --format single --max-rounds 1")
    xeri("tournament next Cup")
    xeri('round "A: 28 cards, 13 points, 1 xeri"')
    xeri('result "B: 20" "C: 5" --stopped')
    rows = xeri("tournament standings Cup")["rows"]
    assert {row["name"] for row in rows if row["xeris_known"]} == {"A", "D"}


def test_last_card_keeps_rounds_and_penalties_apart(xeri):
    play(xeri, "Ann Bob Cy --rules lastcard --max-rounds 1", '"Ann: out"')
    points = "Ann Bob Cy Di --rules lastcard-points --max-rounds 2"
    play(
        xeri, points, '"Bob: 30" "Di: out" "Cy: 5" "Ann: 8"', '"Bob: out" "Di: 60" "Cy: 9" "Ann: 8"'
    )
    keys = ("rounds_won", "penalty_points", "average_place", "points_for")
    rows = {
        row["name"]: tuple(map(row.get, keys)) for row in xeri("standings --rules lastcard")["rows"]
    }
    assert rows == {
        "Ann": (1, 16, 1.5, 17),
        "Bob": (0, 30, 2.5, 30),
        "Cy": (0, 14, 1.5, 14),
        "Di": (None, 60, 4, 60),
    }
    assert "Against" not in xeri.text("standings --rules lastcard")
    assert "Penalty points" in xeri.text("player show Ann --rules lastcard")
    assert wins(xeri("versus Bob Di --rules lastcard")) == [("Bob", 1), ("Di", 0)]
    assert feats(xeri("records --rules lastcard")["comebacks"]) == [("Cy", 5, 2, 1)]
    assert "--rules: lastcard" in xeri.text("versus Ann Bob")
