"""Any line of the log can be taken back, and so can the undo."""

import shutil
from pathlib import Path
from random import Random

import pytest

from scorekeeper.club import Club
from tests import random_club
from tests.runner import Runner

RELEASE = Path(__file__).parent.parent / "promises/releases/0001"

EVENING = """
house Family target=101
house Family xeri=20
settings --rules Family --name Corner
new Maria+Eleni Nikos+Kostas --dealer Eleni
round 26 19
round 19 26 --dealer Nikos
adjust "Nikos: -10"
fix --round 1 16 9
fix --remove
undo
match set 1 --target 61 --date 2026-01-02
result 70 60
match delete 1
match restore 1
result --new "Marai: 120" "Nikos: 9"
player merge Marai Maria
player rename Nikos "Nikos P"
new Anna Ben Cy --rules lastcard-points
round "Anna: out" "Ben: 12" "Cy: 27"
match join 3 Dora
match leave 3 Cy
match delete 3
player delete Dora
import {results}
tournament new Cup A B C D E --format single --tables 1 --seeding listed
tournament add Cup F
tournament next Cup
tournament unpair Cup
tournament next Cup
result --table 1 160 9
fix --table 1 9 160
tournament substitute Cup A G
result --table 1 160 9
tournament withdraw Cup B
result --table 1 160 9
tournament delete Cup
tournament restore Cup
tournament new Winter A B C D E --format swiss
tournament pair Winter A B
tournament bye Winter C
tournament next Winter
tournament new Night "Aces: H+I" J+K L+M --like Winter --rounds 1 --minutes 30
tournament next Night
tournament add Night N+O --now
tournament swap Night Aces L
tournament set Night --name Late --cut 2 --final-best-of 3 --target 101 --minutes 20 --first-table 7
round --table 7 26 19
round --table 8 26 19
tournament stop Late
tournament settle Late L Aces
tournament withdraw Late J --strike
tournament next Late
result --table 7 --absent Aces --series
season new Spring --points 5,3,1
season add Spring Late Cup
season night Spring October Maria Quinn "3. A" "3. B"
season night Spring October Quinn Maria
season set Spring --name Summer --best 1
player merge Quinn Yan
tournament new Final --from Summer --format single --season Summer
season remove Summer Late
season remove Summer October
""".strip().splitlines()


def everything(location):
    """Every row of the club apart from its log, and the rule sets that an undo leaves."""
    rows = random_club.rows_of(location)
    rows["lines"].sort(key=lambda line: (line["match_id"], line["position"], line["added_by"]))
    return rows | {"changes": None, "journals": None, "rule_sets": None}


def newest(xeri):
    return xeri("log")["changes"][-1]["id"]


@pytest.fixture
def evening(tmp_path):
    results = tmp_path / "results.csv"
    results.write_text("Side 1,Side 2,Score 1,Score 2\nMaria,Zoe,160,9\nZoe,Yan,160,90\n")
    return [line.format(results=results.as_posix()) for line in EVENING]


def test_every_change_is_undone_and_redone_exactly(xeri, location, evening):
    xeri("matches")
    for line in evening:
        before = everything(location)
        xeri(line)
        after = everything(location)
        undo = xeri(f"undo --change {newest(xeri)}")["change"]
        assert everything(location) == before, line
        xeri(f"undo --change {undo}")
        assert everything(location) == after, line
    xeri("verify")


def test_a_whole_evening_is_undone_from_its_end(xeri, location, evening):
    xeri("matches")
    states = []
    for line in evening:
        before = everything(location)
        xeri(line)
        states.append((newest(xeri), before, line))
    for change, before, line in reversed(states):
        xeri(f"undo --change {change}")
        assert everything(location) == before, line


@pytest.fixture
def cup(xeri):
    """Changes 1 and 2 seat A with D at table 1, and B with C at table 2."""
    xeri("tournament new Cup A B C D --format single --seeding listed")
    xeri("tournament next Cup")


def undone(answer):
    return [change["id"] for change in answer["undone"]]


@pytest.mark.usefixtures("cup")
def test_later_changes_that_rest_on_it_are_named_and_wait_for_force(xeri, location):
    xeri("result --table 1 160 9")
    xeri("result --new 'Maria: 160' 'Nikos: 9'")
    before = everything(location), xeri("log")
    message = xeri.refuses("undo --change 2", "conflict")
    assert '3 ("result A: 160 | D: 9")' in message
    assert "add --force" in message
    assert (everything(location), xeri("log")) == before
    assert undone(xeri("undo --change 2 --force")) == [2, 3]
    assert [row["name"] for row in xeri("standings")["rows"]] == ["Maria", "Nikos"]
    xeri("verify")


@pytest.mark.usefixtures("cup")
def test_a_result_goes_alone_until_its_winner_has_played_on(xeri):
    xeri("result --table 1 160 9")
    xeri("result --table 2 160 9")
    redo = xeri("undo --change 3")["change"]
    assert [each["status"] for each in xeri("matches")["matches"]] == [
        "ready",
        "finished",
    ]
    xeri(f"undo --change {redo}")
    xeri("result 'A: 160' 'B: 9'")
    final = newest(xeri)
    assert f"{final} (" in xeri.refuses("undo --change 3", "conflict")
    assert undone(xeri("undo --change 3 --force")) == [3, final]
    xeri("verify")


@pytest.mark.usefixtures("cup")
def test_a_withdrawal_is_undone_although_another_table_has_played_since(xeri):
    xeri("tournament withdraw Cup D")
    xeri("round --table 2 26 9")
    assert undone(xeri("undo --change 3")) == [3]
    assert [side["name"] for side in xeri("show --table 1")["sides"]] == ["A", "D"]
    assert xeri("show --table 2")["status"] == "playing"


def test_a_swiss_draw_rests_on_the_results_before_it(xeri):
    xeri("tournament new Winter A B C D --format swiss --rounds 2")
    xeri("tournament next Winter")
    xeri("result --table 1 160 9")
    xeri("result --table 2 160 9")
    xeri("tournament next Winter")
    assert "tournament next" in xeri.refuses("undo --change 3", "conflict")


def test_an_earlier_round_goes_alone_and_a_player_in_use_stays(xeri):
    xeri("new Maria Nikos")
    xeri("round 26 9")
    xeri("round 11 14")
    xeri("result --new 'Maria: 160' 'Zoe: 9'")
    assert undone(xeri("undo --change 2")) == [2]
    assert [side["total"] for side in xeri("show 1")["sides"]] == [11, 14]
    xeri("undo --change 1 --force")
    assert [player["name"] for player in xeri("player list")["players"]] == ["Maria", "Zoe"]


def test_a_name_that_was_taken_again_rests_on_the_rename(xeri):
    xeri("new Maria Nikos")
    xeri("player rename Nikos Nick")
    xeri("new Nikos Zoe")
    assert '"new Nikos | Zoe"' in xeri.refuses("undo --change 2", "conflict")
    xeri("new Nikos Yan")
    assert "Rename that one first" in xeri.refuses("undo --change 2 --force", "conflict")


@pytest.mark.parametrize(
    "lines",
    [
        ("new A B", "player rename A C", "new A D"),
        ("new A B", "player rename A C", "player rename B A", "player rename C B"),
        ("season new S", "season set S --name T", "season new S"),
        ("new A B", "undo --change 1", "new A C"),
    ],
)
def test_a_name_that_passed_to_another_goes_back_and_forth(xeri, location, lines):
    xeri(lines[0])
    states = [everything(location)]
    for line in lines[1:]:
        xeri(line)
    states.append(everything(location))
    xeri("undo --change 2 --force")
    for state in (*states, *states):
        assert everything(location) == state
        xeri(f"undo --change {newest(xeri)}")


def test_an_undo_cannot_be_undone_while_a_name_that_it_brought_back_is_in_use(xeri):
    for line in ("new A B", "undo --change 1", "new A C", "undo --change 2 --force", "new A D"):
        xeri(line)
    assert 'bring back the name "A"' in xeri.refuses("undo --change 4 --force", "conflict")
    xeri("verify")


def test_the_default_game_rests_on_its_house_rules(xeri):
    xeri("house Family target=101")
    xeri("settings --rules Family")
    assert undone(xeri("undo --change 1 --force")) == [1, 2]
    assert xeri("new Maria Nikos")["rules"] == "xeri"


def test_a_merged_export_is_undone_and_can_be_imported_again(
    xeri, location, new_location, tmp_path
):
    with Club(new_location()) as other:
        Runner("other", other)("tournament new Cup A B --format single")
        Runner("other", other)("result --new 'Maria: 160' 'Zoe: 9'")
        Runner("other", other)(f"export {tmp_path}/other.json")
    xeri("new Maria Nikos")
    before = everything(location)
    xeri(f"import {tmp_path}/other.json")
    xeri(f"undo --change {newest(xeri)}")
    assert everything(location) == before
    xeri(f"import {tmp_path}/other.json")
    assert len(xeri("matches")["matches"]) == 2
    xeri("verify")


def test_a_twin_made_from_an_export_can_undo_too(xeri, new_location, tmp_path):
    xeri("new Maria Nikos")
    xeri("player rename Nikos Nick")
    xeri(f"export {tmp_path}/club.json")
    twin = Runner(new_location())
    twin(f"import {tmp_path}/club.json")
    twin("undo --change 2")
    assert twin("show")["sides"][1]["name"] == "Nikos"


def test_changes_of_the_first_release_are_undone_or_clearly_refused(tmp_path):
    xeri = Runner(shutil.copy(RELEASE / "club.db", tmp_path))
    outcomes = {}
    for change in reversed(xeri("log")["changes"]):
        if not change["undone"]:
            answer = xeri.run(f"undo --change {change['id']} --force")
            outcomes[change["action"]] = answer.err if answer.status else "undone"
    assert outcomes["round"] == outcomes["fix"] == "undone"
    assert "stored without the values that it replaced" in outcomes["tournament next"]
    xeri("verify")


def test_bad_requests_are_refused(xeri):
    xeri("new Maria Nikos")
    assert "There is no change 9" in xeri.refuses("undo --change 9", "not-found")
    assert "no change" in xeri.refuses(f"undo --change {2**70}", "not-found")
    assert xeri.run("undo --change 1 --match 1").status == xeri.run("undo --force").status == 2
    xeri("undo --change 1")
    assert "xeri undo --change 2" in xeri.refuses("undo --change 1", "conflict")


def test_a_plain_undo_points_to_what_it_passed_over(xeri):
    xeri("new Maria Nikos")
    xeri("round 26 9")
    xeri("player rename Nikos Nick")
    assert "xeri undo --change 3" in " ".join(xeri.run("undo").err.split())


def test_a_plain_undo_with_no_score_to_take_back_points_to_the_latest_change(xeri):
    xeri("new Maria Nikos")
    xeri("player rename Nikos Nick")
    assert "xeri undo --change 2" in xeri.refuses("undo", "not-found")


def test_only_a_player_without_matches_is_deleted(xeri):
    xeri("new Maria Nikso")
    xeri("tournament new Cup Maria Zoe Yan --format single")
    assert "plays in match 1" in xeri.refuses("player delete Nikso", "conflict")
    assert 'entered in "Cup"' in xeri.refuses("player delete Zoe", "conflict")
    xeri("match delete 1")
    xeri("tournament withdraw Cup Zoe")
    assert [xeri(f"player delete {name}")["name"] for name in ("nikso", "Zoe")] == ["Nikso", "Zoe"]
    assert [player["name"] for player in xeri("player list")["players"]] == ["Maria", "Yan"]
    xeri("verify")


def test_undos_in_any_order_leave_a_sound_club(club):
    random_club.fill(club, seed=0)
    chance = Random(0)
    for _ in range(15):
        before = club.standings.table(), club.players.list()
        change = chance.choice([each for each in club.matches.log() if not each.undone])
        undo = club.changes.undo(change.id, force=True)
        assert club.verify().differences == (), change
        if chance.random() < 0.5:
            club.changes.undo(undo.change)
            assert (club.standings.table(), club.players.list()) == before, change
