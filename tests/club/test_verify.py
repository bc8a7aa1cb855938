import json
import sqlite3
from contextlib import closing

import pytest

from tests import random_club
from tests.random_club import rows_of
from tests.tampering import only_sqlite, overwrite, run_sql


@pytest.fixture(autouse=True)
def _an_evening(club):
    club.matches.new("Anna", "Ben")
    club.scoring.round("Anna: 28 cards, 13 points, 1 xeri")
    club.scoring.round("Ben: 30 cards, 15 points")
    club.scoring.undo()
    club.scoring.result("Anna: 154", "Ben: 120")
    club.tournaments.new("Cup", "Anna", "Ben", "Kim", "Lu", format="single")
    club.tournaments.next("Cup")
    club.scoring.result("Anna: 160", "Lu: 20")


def rewritten(table, column, old, new):
    return lambda location: run_sql(
        location,
        f"UPDATE {table} SET {column} = "
        + (
            f"replace({column}::text, '{old}', '{new}')::json"
            if "://" in location
            else f"replace({column}, '{old}', '{new}')"
        ),
    )


def tamper(location, how):
    how(location) if callable(how) else run_sql(location, how)


FIGURES = [
    *(
        (f"UPDATE sides SET {figure} = {figure} + 1 WHERE match_id = 1", f"Match 1, Ben: {figure}")
        for figure in ("total", "against", "margin", "xeris")
    ),
    *(
        (f"UPDATE tallies SET {figure} = {figure} + 1", f"standings of Lu in xeri: {figure}")
        for figure in ("won", "drawn", "lost", "points_for", "points_against", "margin", "xeris")
    ),
    ("UPDATE sides SET verdict = 'won' WHERE match_id = 1", 'verdict is stored as "won"'),
    ("UPDATE matches SET status = 'playing' WHERE id = 1", "Match 1: status"),
    ("UPDATE matches SET ending = 'stopped' WHERE id = 1", "Match 1: ending"),
    ("DELETE FROM tallies WHERE first_id = 1", "standings of Anna"),
    ("INSERT INTO tallies VALUES (1, 3, 4, 1, 0, 0, 9, 9, 0, 0, 1, 0)", "standings of Kim+Lu"),
    ("UPDATE players SET key = 'x' WHERE name = 'Ben'", 'Player "Ben": key'),
    ("UPDATE tournaments SET key = 'x'", 'Tournament "Cup": key'),
    ("UPDATE rule_sets SET family = 'x'", 'The rules "xeri": family'),
    (rewritten("lines", "body", '"total":26', '"total":27'), "round 1: total is stored as 27"),
    (rewritten("lines", "body", '"cards":28', '"cards":29'), "round 1: facts"),
    (rewritten("lines", "body", '"xeris":1}', '"xeris":2}'), "round 1: xeris"),
    (rewritten("lines", "body", '"total":18', '"total":19'), "a removed round: total"),
]

FACTS = [
    (rewritten("lines", "body", "28 cards, 13", "4 cards, 2"), "Match 1: No round ends"),
    (rewritten("lines", "body", '"total":154', '"total":130'), "does not end on 130"),
    (rewritten("lines", "body", '"sides"', '"other"'), "Match 1: Its records do not fit"),
    (rewritten("tournaments", "draws", "[1,2,3,4]", "[1,3,4,2]"), "Match 2 is not the one"),
    (rewritten("tournaments", "draws", "[1,2,3,4]", "[1,2,3,9]"), "not entered"),
    ("UPDATE lines SET kind = 'poem' WHERE id = 1", "Match 1"),
    ("UPDATE lines SET position = 0", "Two of its lines"),
    ("UPDATE lines SET position = 9 WHERE id = 1", "already over"),
    ("DELETE FROM sides WHERE match_id = 1 AND position = 0", "sides is missing"),
    ("UPDATE sides SET player_id = 1 WHERE match_id = 1", "twice"),
    ("UPDATE players SET name = 'A:B' WHERE id = 1", "cannot be a name"),
    ("UPDATE rule_sets SET definition = '{'", 'The rules "xeri"'),
    ("UPDATE matches SET status = 'ready' WHERE id = 4", "Match 4 is not the one"),
    ("UPDATE matches SET round = 7 WHERE id = 3", "Match 3 is not the one"),
    ("DELETE FROM matches WHERE id = 4", "F2.1 has no match"),
]


def test_a_sound_club_passes(xeri):
    answer = xeri("verify")
    assert answer == {"ok": True, "matches": 4, "rounds": 1, "differences": [], "repaired": []}


def test_whatever_the_commands_allow_passes(club):
    random_club.fill(club, seed=100)
    assert club.backups.verify().differences == ()


@pytest.mark.parametrize(("how", "named"), FIGURES, ids=[named for _, named in FIGURES])
def test_a_wrong_figure_is_named_and_can_be_repaired(xeri, location, how, named):
    sound = rows_of(location) | {"changes": None, "journals": None}
    tamper(location, how)
    answer = xeri.run("verify --json")
    assert answer.status == 1
    assert any(named in each for each in json.loads(answer.out)["differences"]), answer.out
    assert xeri("verify --repair")["repaired"]
    assert rows_of(location) | {"changes": None, "journals": None} == sound


@pytest.mark.parametrize(("how", "named"), FACTS, ids=[named for _, named in FACTS])
def test_a_wrong_fact_is_named_and_never_repaired(club, location, how, named):
    tamper(location, how)
    tampered = rows_of(location)
    for repair in (False, True):
        differences = club.backups.verify(repair=repair).differences
        assert any(named in each for each in differences), differences
    assert rows_of(location)["lines"] == tampered["lines"]


def test_a_difference_says_what_to_type_next(xeri, location):
    run_sql(location, "UPDATE sides SET total = 1 WHERE match_id = 1 AND position = 0")
    assert xeri.run("verify")[:2] == (
        1,
        "Match 1, Anna: total is stored as 1, but comes to 154.\n"
        "Found 1 difference.\n"
        "To rewrite the figures from the entries: xeri verify --repair\n",
    )


@only_sqlite
def test_one_unreadable_match_does_not_hide_the_others(club, location):
    run_sql(location, "UPDATE lines SET body = '{' WHERE id = 1")
    run_sql(location, "UPDATE sides SET total = 1 WHERE match_id = 3 AND position = 0")
    differences = club.backups.verify().differences
    assert [each.partition(":")[0] for each in differences] == ["Match 1", "Match 3, Ben"]


@only_sqlite
def test_a_row_that_refers_to_nothing_is_caught(club, location):
    with closing(sqlite3.connect(location)) as connection, connection:
        connection.execute("DELETE FROM players WHERE name = 'Kim'")
    assert "players" in club.backups.verify().differences[0]


@only_sqlite
def test_a_damaged_page_is_caught_though_no_figure_is_on_it(club, location):
    club.close()
    with closing(sqlite3.connect(location)) as connection:
        index = "SELECT rootpage FROM sqlite_master WHERE name = 'ix_changes_match_id'"
        [(page,)], [(size,)] = connection.execute(index), connection.execute("PRAGMA page_size")
    overwrite(location, (page - 1) * size, size)
    assert "damaged" in club.backups.verify().differences[0]


def test_a_last_card_round_that_no_release_would_have_stored_is_found(club, location):
    club.matches.new("Kim", "Lu", rules="lastcard-points")
    club.scoring.round("Kim: out", "Lu: 37")
    tamper(location, rewritten("lines", "body", '"total":37', '"total":38'))
    assert "round 1: total is stored as 38, but comes to 37" in club.verify().differences[0]
