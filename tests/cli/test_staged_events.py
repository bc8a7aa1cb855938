"""An event in stages, as its organiser sets it up, reads it and keeps it."""

import json
import shutil
from pathlib import Path

import pytest

from tests.cli.events import EIGHT, at_tables, play_out, play_round, ranking
from tests.runner import Runner

RELEASE = Path(__file__).parent.parent / "promises/releases/0001"
NIGHT = "--format swiss --rounds 2 --cut 4 --consolation --third-place --final-best-of 3"


def test_a_swiss_a_knockout_and_a_consolation_share_the_tables(xeri):
    xeri(f"tournament new Cup {EIGHT} {NIGHT} --tables 3 --first-table 11")
    play_round(xeri)
    play_round(xeri)
    matches = xeri("tournament next Cup")["matches"]
    assert [(m["stage"], m["section"], m["round_name"], m["table"]) for m in matches] == [
        (2, "winners", "semi-final", 11),
        (2, "winners", "semi-final", 12),
        (2, "consolation", "consolation semi-final", 13),
        (2, "consolation", "consolation semi-final", None),
    ]
    play_out(xeri)
    names = [match["round_name"] for match in xeri("tournament show Cup")["matches"]]
    assert [names.count(name) for name in ("final", "third place", "consolation final")] == [
        2,
        1,
        1,
    ]
    standings = xeri("tournament standings Cup")
    through = {row["name"] for row in standings["first_stage"] if row["prospect"] == "through"}
    assert {row["name"] for row in standings["rows"][:4]} == through
    assert [row["rank"] for row in standings["rows"]] == [1, 2, 3, 4, 5, 6, 7, 7]
    assert standings["winner"] == "A"


def test_new_says_how_many_matches_and_how_long(xeri):
    text = xeri.text(f"tournament new Cup {EIGHT} {NIGHT} --tables 2 --minutes 20")
    assert "16 to 17 matches, about 2 h 40 min to 3 h at 20 minutes a match." in text
    assert xeri(f"tournament new Two {EIGHT} --format single")["forecast"] == {
        "fewest_matches": 7,
        "most_matches": 7,
        "fewest_minutes": 90,
        "most_minutes": 90,
        "minutes_a_match": 30,
    }


def test_a_melee_warns_of_unequal_games_and_names_fair_rounds(xeri):
    warning = " ".join(
        xeri.run("tournament new Cup A B C D E --format melee --rounds 3").err.split()
    )
    assert "some 2, some 3" in warning
    assert warning.endswith("xeri tournament set Cup --rounds 5")
    assert xeri.run("tournament set Cup --rounds 5").err == ""


def test_a_ladder_ranks_by_points_and_shows_them_once(xeri):
    options = "--format swiss --pairing ladder --rank-by points --max-rounds 4 --target 0"
    xeri(f"tournament new Cup A B C D {options}")
    assert at_tables(xeri("tournament next Cup")) == ["A-B", "C-D"]
    xeri("result 'A: 90' 'B: 80' --stopped")
    xeri("result 'C: 60' 'D: 50' --stopped")
    assert ranking(xeri) == ["A", "B", "C", "D"]
    headings = xeri.text("tournament standings Cup").splitlines()[1].split()
    assert headings == ["#", "Name", "Points", "Wins", "Diff", "Drawn", "Lost", "Against"]


@pytest.mark.parametrize(("rank_by", "shown"), [("score", "C (+1)."), ("points", "C.")])
def test_a_bye_shows_a_point_only_where_it_counts(xeri, rank_by, shown):
    xeri(f"tournament new Cup A B C --format swiss --rank-by {rank_by}")
    assert f"Sitting out: {shown}" in xeri.text("tournament next Cup")


def test_no_column_repeats_another(xeri):
    xeri("tournament new Cup A B C --format round-robin")
    headings = xeri.text("tournament standings Cup").splitlines()[1].split()
    assert "Pts" in headings
    assert "For" not in headings


def test_entrants_and_settings_come_from_another_tournament(xeri):
    xeri('tournament new Cup "Aces: A+B" C+D E+F G+H --format round-robin --cut 2 --minutes 9')
    play_out(xeri)
    copy = xeri("tournament new Two I+J --from cup --places 1-3 --like Cup")
    assert (copy["format"], copy["entrants"]) == ("round-robin", ["A+B", "C+D", "E+F", "I+J"])
    assert (copy["teams"], copy["forecast"]["most_minutes"]) == ({"A+B": "Aces"}, 4 * 9)
    assert (
        xeri("tournament new Rest --from Cup --places 3- --like Cup --cut 0")["forecast"][
            "most_matches"
        ]
        == 1
    )


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        ("--format swiss --cut 9", "conflict", "--cut must be from 2 to 8"),
        ("--format single --cut 4", "conflict", "does not take --cut"),
        ("--format swiss --consolation", "conflict", "--consolation goes only with --cut"),
        ("--format single --final-best-of 2", "conflict", "odd number"),
        ("--format single --minutes 0", "unreadable", "--minutes must be from 1"),
        ("--format single --from Old --places 2-1", "unreadable", "not a range"),
        ("--format single --from Old --places 1-3", "conflict", "has no place 3"),
        ("--like Nothing", "not-found", "no tournament called"),
        ("--format single 'A: X+Y'", "conflict", "cannot name this team"),
    ],
)
def test_options_that_do_not_fit_are_refused(xeri, options, code, cause):
    xeri("tournament new Old Y Z --format single")
    assert cause in xeri.refuses(f"tournament new Cup {EIGHT} {options}", code)
    assert len(xeri("player list")["players"]) == 2


def test_too_many_matches_are_refused_at_new_and_at_add(club):
    xeri, names = Runner("club", club), [f"P{number}" for number in range(1024)]
    shape = "--format groups --groups 4 --legs 3"
    refusal = xeri.refuses(f"tournament new Cup {' '.join(names)} {shape}", "limit")
    assert "262144 at most" in refusal
    xeri(f"tournament new Cup {' '.join(names[:8])} {shape}")
    assert xeri.refuses(f"tournament add Cup {' '.join(names[8:])}", "limit") == refusal


def test_a_team_is_shown_and_found_by_its_name(xeri):
    xeri('tournament new Cup "Aces: Maria+Eleni" Nikos+Kostas --format single')
    assert "Aces – Nikos+Kostas" in xeri.text("tournament next Cup")
    side = xeri("round 'aces: 26' 'Nikos: 9'")["sides"][0]
    assert side == {"name": "Maria+Eleni", "team": "Aces", "total": 26}
    assert "Aces is the champion" in xeri.text("result 'Ac: 160' 'Kostas: 9'")
    for command in ("show", "standings"):
        assert "Maria" not in xeri.text(f"tournament {command} Cup")


def test_a_deal_is_not_called_a_round_beside_a_tournaments_round(xeri):
    xeri("tournament new Cup A B C D --format swiss --max-rounds 4")
    xeri("tournament next Cup")
    text = xeri.text("round 'A: 26' 'C: 9'") + xeri.text("fix 'A: 9' 'C: 26'")
    assert "round" not in text.lower().replace("cup, round 1", "")


def test_a_series_is_told_as_players_tell_it(xeri):
    xeri("tournament new Cup A B --format single --best-of 3")
    assert "best of 3" in xeri.text("tournament next Cup")
    assert "B leads 1–0." in xeri.text("result 'A: 9' 'B: 160'")
    assert xeri("tournament next Cup")["matches"][0]["wins"] == [0, 1]
    assert "#2, table 1 ├ winner of series #2" in xeri.text("tournament show Cup")
    assert "level at 1–1." in xeri.text("result 'A: 160' 'B: 9'")
    assert "A wins the series 2–1." in xeri.text("result 'A: 160' 'B: 9'")
    assert "#1 #2 #3 ├ A" in xeri.text("tournament show Cup")


def test_the_standings_say_who_is_through_out_or_in_doubt(xeri):
    xeri("tournament new Cup A B C D --format round-robin --cut 2")
    xeri("tournament next Cup")
    for winner, loser in ("AD", "BC", "CD", "AB", "AC"):
        xeri(f"result '{winner}: 160' '{loser}: 9'")
    prospects = {row["name"]: row["prospect"] for row in xeri("tournament standings Cup")["rows"]}
    assert prospects == {"A": "through", "B": "in-doubt", "C": "in-doubt", "D": "in-doubt"}
    assert "Through to the next stage: A and B." in xeri.text("result 'B: 160' 'D: 9'")


def test_two_events_under_way_are_warned_of_shared_tables_and_players(xeri):
    xeri("tournament new Cup A B C D --format single")
    xeri("tournament next Cup")
    warning = " ".join(xeri.run("tournament new Two A X --format single").err.split())
    assert (
        "also uses table 1. To use other tables: xeri tournament set Two --first-table 3" in warning
    )
    assert "Also playing in Cup, which is under way: A." in warning
    assert xeri.run("tournament new Three Y Z --format single --first-table 3").err == ""


def test_a_tournament_takes_the_clubs_own_rules(xeri):
    xeri("house Family target=101")
    assert xeri("tournament new Cup A B --format single --rules family")["rules"] == "Family"
    xeri("settings --rules Family")
    assert xeri("tournament new Two A B --format single")["rules"] == "Family"


@pytest.mark.parametrize(("out", "back"), [("export", "import"), ("backup", "restore")])
def test_a_staged_event_goes_on_in_a_copy(xeri, new_location, tmp_path, out, back):
    options = "--format groups --groups 2 --consolation --final-best-of 3 --minutes 30"
    xeri(f"tournament new Cup 'Aces: A' B C D E F {options} --first-table 5")
    xeri("tournament next Cup")
    xeri("tournament add Cup G H")
    play_round(xeri)
    xeri("tournament withdraw Cup F --strike")
    while (
        at_tables(xeri("tournament next Cup"))
        and xeri("tournament next Cup")["matches"][0]["stage"] == 1
    ):
        play_round(xeri)
    first, _second, third, _fourth = "-".join(at_tables(xeri("tournament next Cup"))[:2]).split("-")
    xeri(f"tournament swap Cup {first} {third}")
    file, copy = (
        tmp_path / ("club.json" if out == "export" else "club.backup"),
        Runner(new_location()),
    )
    xeri(f"{out} {file}")
    copy(f"{back} {file}")
    for command in ("tournament show Cup", "tournament standings Cup", "verify"):
        assert copy(command) == xeri(command)
    play_out(copy)
    copy("verify")


@pytest.mark.parametrize("way", ["opened", "imported"])
def test_the_first_releases_tournaments_get_their_stages_and_play_on(tmp_path, way):
    xeri = Runner(tmp_path / "club.db")
    if way == "opened":
        shutil.copy(RELEASE / "club.db", tmp_path)
    else:
        xeri(f"import {RELEASE / 'club.json'}")
    for each in xeri("tournament list")["tournaments"]:
        name = f"'{each['name']}'"
        matches = xeri(f"tournament show {name}")["matches"]
        finals = [match["round"] for match in matches if match["section"] == "final"]
        for match in matches:
            is_later = each["format"] in ("groups", "tables") and match["section"] not in (
                "main",
                "group",
            )
            assert match["stage"] == 1 + is_later
            if match["section"] == "winners" and each["format"] != "double":
                assert (match["round_name"] == "semi-final") == (match["round"] + 1 in finals)
        play_out(xeri, name)
    xeri("verify")


def test_the_brackets_model_has_a_stage_for_each_knockout(xeri, tmp_path):
    xeri(f"tournament new Cup {EIGHT} {NIGHT}")
    play_out(xeri)
    xeri(f"export {tmp_path / 'cup.json'} --format brackets --tournament Cup")
    model = json.loads((tmp_path / "cup.json").read_text())
    assert [stage["settings"]["size"] for stage in model["stage"]] == [4, 4]
    games = [(match["stage_id"], match["child_count"]) for match in model["match"]]
    assert games == [(0, 0), (0, 0), (0, 3), (0, 0), (1, 0), (1, 0), (1, 0)]


def test_a_printed_event_names_its_rounds_and_gives_medals_only_at_the_end(xeri, tmp_path):
    def printed():
        xeri(f"print tournament Cup --out {tmp_path / 'cup.html'} --force")
        return (tmp_path / "cup.html").read_text(encoding="utf-8")

    xeri(f"tournament new Cup 'Aces: A' B C D E F G H {NIGHT}")
    for _round in range(3):
        play_round(xeri)
    page = printed()
    assert all(words in page for words in ("Semi-final", "Consolation final", "through", "Aces"))
    assert 'class="place-1"' not in page
    play_out(xeri)
    assert printed().count('class="place-1"') == 1
