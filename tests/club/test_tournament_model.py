"""Runs tournaments of every format by random steps, and recounts everything after each step.

To try more evenings than the usual one for each format, set XERI_MODEL_SEEDS.
"""

import os
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.errors import Refusal
from tests.club import tournament_recount as recount

SEEDS = range(int(os.environ.get("XERI_MODEL_SEEDS", "1")))
STEPS = 35
TABLES = 2
EVENTS = {
    "single": {"format": "single", "third_place": True},
    "double": {"format": "double"},
    "round-robin": {"format": "round-robin"},
    "swiss": {"format": "swiss", "rounds": 3},
    "groups": {"format": "groups", "groups": 2, "best_of": 3},
    "melee": {"format": "melee", "rounds": 3},
    "tables": {"format": "tables", "rounds": 2, "final": 3, "rules": "lastcard-points"},
}
PEOPLE = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kim", "Lu")


class Evening:
    def __init__(self, club, random, options):
        self.club, self.random, self.desk = club, random, club.tournaments
        self.game = options.get("rules", "xeri")
        self.typed = {}
        """The final score that stands in each match, as far as this test knows."""
        self.desk.new("Cup", *PEOPLE[: random.randint(5, 7)], tables=TABLES, **options)
        self.look()

    def look(self):
        self.whole, self.now = self.desk.show("Cup"), self.desk.now_playing("Cup")
        self.table = self.club.standings.table(rules=self.game)

    def state(self):
        """All but the table numbers: a match that an undo reopens takes whichever is free."""
        matches = [replace(fixture.match, placing=None) for fixture in self.whole.fixtures]
        return matches, self.whole.ranks, self.whole.winner, self.table

    def take(self, step):
        """Take a step and check all that must hold. Tell whether the step was accepted."""
        before, tables = (self.whole, self.table), recount.room(self.now)
        try:
            answer = step()
        except Refusal:
            answer = None
        self.look()
        if answer is None:
            assert (self.whole, self.table) == before
            return False
        if step != self.draw:
            recount.check_announcements(tables, recount.room(self.now), answer.notices)
        recount.check_the_room(self.now, self.whole, range(1, TABLES + 1))
        recount.check_the_club_table(self.whole, self.table)
        recount.check_the_standings(self.whole)
        recount.check_the_bracket(self.whole)
        for match in (each.match for each in self.whole.fixtures if each.match.id in self.typed):
            totals = self.typed[match.id]
            assert {side.name: side.total for side in match.sides if side.playing} == totals
            assert match.winner == (min if match.terms.lowest_wins else max)(totals, key=totals.get)
        return True

    def take_any(self):
        scoring = [self.result] * 6 + [self.deal, self.deal, self.no_show, self.fix, self.remove]
        organising = [self.draw] * 3 + [self.withdraw, self.withdraw, self.add, self.add]
        organising += [self.substitute, self.pair, self.bye, self.unpair, self.undo]
        step, before = self.random.choice(scoring + organising), self.state()
        if self.take(step) and step in scoring and self.random.random() < 0.2:
            typed_by = [each.match.sides for each in self.whole.fixtures]
            assert self.take(self.undo), typed_by
            assert self.state() == before

    def finish(self):
        for _step in range(200):
            if self.whole.finished:
                return
            assert self.take(self.result if self.now.fixtures else self.draw)
        pytest.fail("The tournament never ends.")

    def pick(self, *statuses):
        matches = [each.match for each in self.whole.fixtures if each.match.status in statuses]
        playable = [match for match in matches if match.sides]
        return self.random.choice(playable) if playable else None

    def entrant(self):
        return self.random.choice(self.whole.entrants)

    def score(self, record, match, **options):
        names = [side.name for side in match.sides if side.playing]
        points = [*self.random.sample(range(60), len(names) - 1), 160]
        totals = dict(zip(self.random.sample(names, len(names)), points, strict=True))
        answer = record(*(f"{name}: {totals[name]}" for name in names), match=match.id, **options)
        self.typed[match.id] = totals
        return answer

    def result(self):
        match = self.pick("ready", "playing")
        return match and self.score(self.club.scoring.result, match)

    def deal(self):
        if not (match := self.pick("ready", "playing", "waiting")):
            return None
        first, *others = (side.name for side in match.sides if side.playing)
        entries = ("26", "9") if self.game == "xeri" else ("out", "3")
        return self.club.scoring.round(
            f"{first}: {entries[0]}", *(f"{name}: {entries[1]}" for name in others), match=match.id
        )

    def no_show(self):
        if not (match := self.pick("ready", "playing")):
            return None
        names = [side.name for side in match.sides if side.playing]
        absent = self.random.sample(names, len(names) - (self.random.random() < 0.8))
        return self.club.scoring.walkover(*absent, match=match.id)

    def fix(self):
        match = self.pick("finished")
        return match and self.score(self.club.scoring.fix, match, force=True)

    def remove(self):
        match = self.pick("finished", "playing")
        return match and self.forget(self.club.scoring.remove(match=match.id, force=True))

    def undo(self):
        return self.forget(self.club.scoring.undo())

    def forget(self, match):
        self.typed.pop(match.id, None)
        return match

    def draw(self):
        return self.desk.next("Cup", allow_rematch=True)

    def withdraw(self):
        if len([row for row in self.whole.ranks if not row.withdrawn]) <= 4 + self.whole.due:
            return None  # Before the draw, too few would be a reason not to start.
        return self.desk.withdraw("Cup", self.entrant())

    def add(self):
        gone = [row.name for row in self.whole.ranks if row.withdrawn]
        return self.desk.add("Cup", self.random.choice(gone * 9 + list(PEOPLE[:9])))

    def substitute(self):
        return self.desk.substitute("Cup", self.entrant(), self.random.choice(PEOPLE))

    def pair(self):
        return self.desk.pair("Cup", self.entrant(), self.entrant())

    def bye(self):
        return self.desk.bye("Cup", self.entrant(), points=self.random.choice([0, 0.5, 1]))

    def unpair(self):
        return self.desk.unpair("Cup")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("event", EVENTS)
def test_every_step_agrees_with_a_recount_and_the_event_can_be_finished(club, event, seed):
    evening = Evening(club, Random(f"{event} {seed}"), EVENTS[event])
    for _step in range(STEPS):
        evening.take_any()
    assert club.backups.verify().differences == ()
    evening.finish()
    assert not club.matches.list(only_open=True)
    assert club.backups.verify().differences == ()
