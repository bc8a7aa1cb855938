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


@pytest.mark.parametrize(("ours", "theirs", "is_doubted"), [(2, 1, False), (151, 90, True)])
def test_a_result_cannot_count_more_wins_than_rounds(xeri, house, ours, theirs, is_doubted):
    xeri(f"""new Ann Bob --rules {house('scoring = "rounds"')} --max-rounds 3""")
    answer = xeri.run(f'result "Ann: {ours}" "Bob: {theirs}" --match 1')
    assert answer.status == 0
    assert ("has only 3 to play for" in answer.out + answer.err) == is_doubted


def play_tournament(xeri, scores):
    """Play every match with the same rounds, of which each side takes its seat's score."""
    while not xeri("tournament show Cup")["finished"]:
        for match in xeri("tournament next Cup")["matches"]:
            names = [side["name"] for side in match["sides"]]
            for each in scores if match["status"] == "ready" else ():
                entries = (f'"{name}: {score}"' for name, score in zip(names, each, strict=False))
                xeri(f"round {' '.join(entries)} --match {match['id']}")
    assert xeri("verify")["ok"]
    return [[side["total"] for side in each["sides"]] for each in xeri("matches")["matches"]]


def test_a_tournament_can_count_rounds_won(xeri):
    xeri("house Short --extends kontsina scoring=rounds target=2")
    xeri("tournament new Cup A B C D --format swiss --cut 2 --rules Short")
    assert play_tournament(xeri, [(4, 1), (0, 5), (3, 2)]) == [[2, 1]] * 5


def test_pisti_is_played_at_tables_of_three_and_four(xeri):
    xeri("tournament new Cup A B C D E F G --format tables --rules pisti --target 20 --rounds 1")
    assert sorted(play_tournament(xeri, [(18, 5, 3, 0)] * 2)) == [[36, 10, 6], [36, 10, 6, 0]]


@pytest.mark.parametrize(
    ("options", "is_warned"),
    [("", True), ("--max-rounds 4", False), ("--minutes 20", False), ("--target 0", False)],
)
def test_a_tournament_whose_matches_would_never_end_says_so(xeri, options, is_warned):
    answer = xeri.run(f"tournament new Cup A B --format single --rules kontsina {options}")
    assert answer.status == 0
    assert ("no target" in answer.out + answer.err) == is_warned
