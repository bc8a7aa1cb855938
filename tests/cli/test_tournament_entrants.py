"""Naming entrants, and their comings and goings. Entrants are named P1, P2… by seed."""

import pytest

from tests.cli.tournament_steps import pairs, start

TWO_SIDED = ["single", "double", "round-robin", "groups --groups 1"]


@pytest.mark.parametrize("format_name", TWO_SIDED)
def test_of_two_who_withdrew_the_one_who_comes_back_wins_everywhere(xeri, format_name):
    ann, dee = pairs(start(xeri, 4, format_name))[0]
    xeri(f"tournament withdraw Cup {ann}")
    xeri(f"tournament withdraw Cup {dee}")
    rules = xeri(f"tournament add Cup {ann}")["rules"]
    assert xeri("show 1")["winner"] == ann
    for table in (f"standings --rules {rules}", "tournament standings Cup"):
        won = {row["name"]: row["won"] for row in xeri(table)["rows"]}
        assert (won[ann], won[dee]) == (1, 0)
    assert xeri("verify")["ok"]


@pytest.mark.parametrize(
    "line", ["withdraw Cup Maria", "substitute Cup Maria Zoe", "bye Cup Maria", "pair Cup Bo Maria"]
)
def test_a_members_whole_name_never_means_an_entrant_with_a_longer_one(xeri, line):
    xeri("new Maria Nikos")
    xeri("tournament new Cup Marianna Bo Cy Di --format swiss")
    assert '"Maria" is not entered' in xeri.refuses(f"tournament {line}", "not-found")
    assert "Marianna" not in xeri("tournament withdraw Cup Mari")["entrants"]
