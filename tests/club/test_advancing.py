"""The short way of following up a knockout's result must store just what the long way does."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.club import Club
from scorekeeper.club.tournaments import sync
from scorekeeper.club.tournaments.advancing import ordinary_advance
from scorekeeper.errors import Refusal
from tests.club.test_tournament_model import PEOPLE, SEEDS, Evening
from tests.random_club import rows_of

STEPS = 30
EVENTS = {
    "double": {"format": "double", "tables": 3, "first_table": 4, "minutes": 20},
    "double-without-a-queue": {"format": "double", "dealer": "Bob"},
    "single": {"format": "single", "tables": 2, "third_place": True, "final_best_of": 3},
}


class Knockout(Evening):
    def __init__(self, club, random, options):
        self.club, self.random, self.desk = club, random, club.tournaments
        self.game, self.typed = "xeri", {}
        self.desk.new("Cup", *PEOPLE[: random.randint(9, 11)], **options)
        self.draw()

    def notices_of_any_step(self):
        self.look()
        rare = [self.deal, self.no_show, self.no_show, self.fix, self.undo, self.undo_newest]
        rare += [self.withdraw, self.add, self.substitute, self.swap]
        with suppress(Refusal):
            answer = self.random.choice([self.result] * 15 + rare)()
            return answer and answer.notices


def played(location, event, seed):
    with Club(location) as club:
        knockout = Knockout(club, Random(f"{event} {seed}"), EVENTS[event])
        notices = [knockout.notices_of_any_step() for _step in range(STEPS)]
        assert club.verify().differences == ()
    rows = rows_of(location)
    matches = [row | {"seated_at": bool(row["seated_at"])} for row in rows["matches"]]
    return notices, matches, rows["sides"], rows["lines"], rows["tallies"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("event", EVENTS)
def test_both_ways_store_and_say_the_same(new_location, monkeypatch, event, seed):
    advances = []

    def noted(*arguments):
        advances.append(ordinary_advance(*arguments))
        return advances[-1]

    monkeypatch.setattr(sync, "ordinary_advance", noted)
    short = played(new_location(), event, seed)
    monkeypatch.setattr(sync, "ordinary_advance", lambda *_arguments: None)
    assert short == played(new_location(), event, seed)
    assert any(advances)
