"""The house rules that change how a match is won: a rising target, and counting rounds won."""

import pytest

from scorekeeper.errors import Impossible


@pytest.fixture
def house(tmp_path):
    def write(text, extends="xeri"):
        path = tmp_path / "house.toml"
        path.write_text(f'extends = "{extends}"\n{text}\n', encoding="utf-8")
        return str(path)

    return write


def play(club, *rounds):
    return [club.scoring.round(f"Ann: {ours}", f"Bob: {theirs}") for ours, theirs in rounds][-1]


def test_the_target_rises_when_both_sides_reach_it(club, house):
    club.matches.new("Ann", "Bob", rules=house('both_past = "raise"\ntarget = 20'))
    match = play(club, (15, 10), (15, 10))
    assert (match.is_open, match.terms.target) == (True, 120)
    assert "rises to 120" in match.notices.news[0]
    assert not play(club, (45, 10)).notices.news
    assert play(club, (45, 10)).winner == "Ann"


def test_a_final_score_must_reach_the_risen_target(club, house):
    club.matches.new("Ann", "Bob", rules=house('both_past = "raise"'))
    with pytest.raises(Impossible, match="to 251 does not end on 170"):
        club.scoring.result("Ann: 170", "Bob: 151")
    assert club.scoring.result("Ann: 260", "Bob: 250").winner == "Ann"


def test_by_default_the_higher_total_wins_and_the_other_custom_is_mentioned(club):
    club.matches.new("Ann", "Bob", target=20)
    match = play(club, (15, 10), (15, 10))
    assert match.winner == "Ann"
    assert "Some play on to 120" in match.notices.news[0]


def test_a_match_can_count_rounds_won(club, house):
    club.matches.new("Ann", "Bob", rules=house('scoring = "rounds"\ntarget = 2'))
    match = play(club, (13, 12), (11, 11), (5, 50))
    assert [side.total for side in match.sides] == [1, 1]
    assert [score.facts["round_total"] for score in match.rounds[-1].scores] == [5, 50]
    assert match.chances() == {"Ann": 0.5, "Bob": 0.5}
    assert play(club, (13, 12)).winner == "Ann"


def test_an_inherited_target_in_points_does_not_count_rounds(club, house):
    assert club.matches.new("Ann", "Bob", rules=house('scoring = "rounds"')).terms.target is None


def test_kontsina_is_played_over_an_agreed_number_of_rounds(club, house):
    club.matches.new("Ann", "Bob", rules=house('scoring = "rounds"', "kontsina"), max_rounds=3)
    assert play(club, (3, 2), (0, 5), (3, 2)).winner == "Ann"


def test_the_standings_do_not_add_rounds_won_to_points(club, house):
    club.scoring.new_result("Ann: 3", "Bob: 1", rules=house('scoring = "rounds"\ntarget = 3'))
    assert club.standings.table().rows[0].points_for == 3
    club.scoring.new_result("Ann: 160", "Bob: 100")
    first = club.standings.table().rows[0]
    assert (first.won, first.points_for, first.points_against) == (2, 160, 100)
