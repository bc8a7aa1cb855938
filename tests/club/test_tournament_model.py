"""Runs tournaments of every format by random steps, and recounts everything after each step.

To try more evenings than the usual one for each event, set XERI_MODEL_SEEDS to their number.
"""

import os
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from scorekeeper.club import Club
from scorekeeper.errors import Refusal
from scorekeeper.files.json_export import export_json, import_json
from tests.club import tournament_recount as recount

SEEDS = range(int(os.environ.get("XERI_MODEL_SEEDS", "1")))
LATER = {"consolation": True, "final_best_of": 3}
EVENTS = {
    "single": {"format": "single", "third_place": True, **LATER},
    "double": {"format": "double"},
    "round-robin": {"format": "round-robin", "cut": 3, "rank_by": "points"},
    "swiss": {"format": "swiss", "rounds": 3},
    "swiss-and-cut": {"format": "swiss", "rounds": 1, "cut": 4, "minutes": 30, **LATER},
    "groups": {"format": "groups", "groups": 2, "best_of": 3, "consolation": True},
    "melee": {"format": "melee", "rounds": 3},
    "tables": {"format": "tables", "rounds": 2, "final": 3, "rules": "lastcard-points"},
}
# Each evening also takes some of its event's extras, by lot.
EXTRAS = {
    "single": {"best_of": 3, "seeding": "rating", "first_table": 4},
    "double": {"best_of": 3, "final_best_of": 3, "minutes": 30},
    "round-robin": {"consolation": True, "rank_by": "score", "third_place": True},
    "swiss": {"pairing": "ladder", "rank_by": "points", "cut": 2},
    "swiss-and-cut": {"rounds": 2, "third_place": True, "cut": 3},
    "groups": {"advance": 1, "best_of": 1, "third_place": True},
    "melee": {"rank_by": "points", "minutes": 30},
    "tables": {"table_size": 3, "rank_by": "points", "minutes": 30},
}
SETTINGS = {
    "tables": (1, 2, 3),
    "first_table": (0, 2),
    "minutes": (0, 20),
    "max_rounds": (0, 50),
    "rounds": (1, 2, 3),
    "cut": (0, 2, 3, 4),
    "consolation": (True, False),
    "third_place": (True, False),
    "final_best_of": (0, 3),
    "final": (0, 2, 3),
}
PEOPLE = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kim", "Lu")


class Evening:
    def __init__(self, club, random, options):
        self.club, self.random, self.desk = club, random, club.tournaments
        self.game = options.get("rules", "xeri")
        self.typed = {}
        """The final score that stands in each match, as far as this test knows."""
        self.desk.new("Cup", *PEOPLE[: random.randint(5, 7)], tables=2, **options)
        self.look()

    def look(self):
        self.whole, self.now = self.desk.show("Cup"), self.desk.now_playing("Cup")
        self.table = self.club.standings.table(rules=self.game)
        self.log = [change for change in self.club.matches.log() if not change.undone]

    def state(self):
        """All but the seating: a match that a plain undo reopens takes whichever table is free."""
        unseated = {"placing": None, "minutes": None, "deadline": None}
        matches = [replace(fixture.match, **unseated) for fixture in self.whole.fixtures]
        return matches, self.whole.ranks, self.whole.winner, self.table

    def everything(self):
        return self.whole, self.table, self.club.players.list()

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
        recount.check_the_room(self.now, self.whole)
        recount.check_the_club_table(self.whole, self.table)
        recount.check_the_standings(self.whole, recount.struck(self.log, self.whole))
        recount.check_the_stages(self.whole)
        recount.check_the_bracket(self.whole)
        for match in (each.match for each in self.whole.fixtures if each.match.id in self.typed):
            totals = self.typed[match.id]
            assert {side.name: side.total for side in match.sides if side.playing} == totals
            assert match.winner == (min if match.terms.lowest_wins else max)(totals, key=totals.get)
        return True

    def take_every_kind(self):
        """Take each kind of step in random order. One that changes nothing gets a second turn."""
        scoring = [self.result] * 6 + [self.deal, self.deal, self.no_show, self.fix, self.remove]
        steps = scoring + [self.draw] * 3 + [self.withdraw, self.withdraw, self.add, self.add]
        steps += [self.substitute, self.unpair, self.undo, self.undo_earlier]
        by_hand = [self.pair, self.bye] if self.whole.format == "swiss" else []
        steps += by_hand
        steps += [self.set, self.set, self.swap, self.swap, self.settle, self.stop]
        self.random.shuffle(steps)
        opening = [self.draw, self.swap, self.add, *by_hand]  # These fit best at the start.
        steps[:0] = self.random.sample(opening, len(opening))
        for _turn in range(2):
            steps = [step for step in steps if not self.take_and_undo(step, step in scoring)]

    def take_and_undo(self, step, is_score):
        """Take a step, and by lot undo it and redo it. Tell whether it changed anything."""
        if step == self.stop:
            self.take(self.deal)
        before, exactly, log = self.state(), self.everything(), self.log
        if not self.take(step) or self.log == log:
            return False
        luck = self.random.random()
        if is_score and luck < 0.2:
            assert self.take(self.undo)
            assert self.state() == before
        elif luck > 0.7:
            after = self.everything()
            assert self.take(self.undo_newest)
            assert self.everything() == exactly
            if luck > 0.8:
                assert self.take(self.undo_newest)
                assert self.everything() == after
        return True

    def finish(self):
        for _step in range(200):
            if self.whole.finished:
                return
            if self.now.fixtures:
                # In a reopened game, one result may be refused, since it would void a later game.
                self.take(self.result)
            else:
                assert self.take(self.draw)
        pytest.fail("The tournament never ends.")

    def pick(self, *statuses):
        matches = [each.match for each in self.whole.fixtures if each.match.status in statuses]
        playable = [match for match in matches if match.sides]
        return self.random.choice(playable) if playable else None

    def by_lot(self):
        return self.random.random() < 0.4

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
        return self.club.scoring.walkover(*absent, match=match.id, series=self.by_lot())

    def fix(self):
        match = self.pick("finished")
        return match and self.score(self.club.scoring.fix, match, force=True)

    def remove(self):
        match = self.pick("finished", "playing")
        return match and self.forget(self.club.scoring.remove(match=match.id, force=True))

    def undo(self):
        return self.forget(self.club.scoring.undo())

    def undo_newest(self):
        self.typed.clear()
        return self.club.changes.undo(self.log[-1].id)

    def undo_earlier(self):
        self.typed.clear()
        later = self.log[1:][-6:]  # The first change made the tournament.
        return self.club.changes.undo(self.random.choice(later).id, force=True) if later else None

    def forget(self, match):
        self.typed.pop(match.id, None)
        return match

    def draw(self):
        return self.desk.next("Cup", allow_rematch=True)

    def withdraw(self):
        if len([row for row in self.whole.ranks if not row.withdrawn]) <= 4 + self.whole.due:
            return None  # Before the draw, too few would be a reason not to start.
        return self.desk.withdraw(
            "Cup", self.entrant(), strike=self.whole.shape != "tree" and self.by_lot()
        )

    def add(self):
        gone = [row.name for row in self.whole.ranks if row.withdrawn]
        return self.desk.add(
            "Cup",
            self.random.choice(gone * 9 + list(PEOPLE[:9])),
            now=self.whole.format == "swiss" and self.by_lot(),
        )

    def substitute(self):
        return self.desk.substitute("Cup", self.entrant(), self.random.choice(PEOPLE))

    def pair(self):
        return self.desk.pair("Cup", *self.random.sample(self.whole.entrants, 2))

    def bye(self):
        return self.desk.bye("Cup", self.entrant(), points=self.random.choice([0, 0.5, 1]))

    def unpair(self):
        return self.desk.unpair("Cup")

    def set(self):
        name = self.random.choice(
            [each for each in SETTINGS if each in (*self.whole.options, "max_rounds")]
        )
        return self.desk.set("Cup", **{name: self.random.choice(SETTINGS[name])})

    def swap(self):
        """Choose one from a match that is ready, and one who is not playing. They change places."""
        ready = [each for each in self.now.fixtures if each.match.status == "ready"]
        if not ready:
            return None
        fixture = self.random.choice(ready)
        seated = recount.entrants_in(fixture)
        one = self.random.choice(sorted(seated))
        playing = (each for each in self.now.fixtures if each.match.status == "playing")
        busy = {one}.union(*map(recount.entrants_in, playing))
        other = self.random.choice([each for each in self.whole.entrants if each not in busy])
        answer = self.desk.swap("Cup", one, other, allow_rematch=True)
        if other not in seated:
            matches = map(recount.entrants_in, self.desk.show("Cup").fixtures)
            assert seated - {one} | {other} in matches
        return answer

    def settle(self):
        rows = self.random.choice([self.whole.ranks, *self.whole.groups.values()])
        shared = [above.rank for above, below in pairwise(rows) if above.rank == below.rank]
        rank = self.random.choice(shared or [1])
        level = [row.name for row in rows[::-1] if row.rank == rank]
        answer = self.desk.settle("Cup", *level)
        after = self.desk.standings("Cup")
        tables = (after.ranks, after.first_stage, *after.groups.values())
        assert level in ([row.name for row in each if row.name in level] for each in tables)
        return answer

    def stop(self):
        answer = self.desk.stop("Cup")
        for match in (each.match for each in answer.fixtures if each.match.status == "playing"):
            totals = [side.total for side in match.sides if side.playing]
            assert totals.count((min if match.terms.lowest_wins else max)(totals)) > 1
        return answer


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("event", EVENTS)
def test_every_step_agrees_with_a_recount_and_the_event_can_be_finished(
    club, new_location, tmp_path, event, seed
):
    random = Random(f"{event} {seed}")
    extras = {name: value for name, value in EXTRAS[event].items() if random.random() < 0.5}
    evening = Evening(club, random, EVENTS[event] | extras)
    evening.take_every_kind()
    assert club.verify().differences == ()
    export_json(club, tmp_path / "club.json")
    with Club(new_location()) as twin:
        import_json(twin, tmp_path / "club.json")
        assert twin.tournaments.show("Cup") == evening.whole
    evening.finish()
    assert not club.matches.list(only_open=True)
    assert club.verify().differences == ()
