"""Random commands, corrections and undos, against a model that shares no code with the club."""

from collections import Counter
from copy import deepcopy
from itertools import accumulate

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scorekeeper.club import Club
from scorekeeper.errors import Conflict, Impossible, NotFound

TARGET = 60
PLAYERS = ["Anna", "Ben", "Cy", "Dora"]

rounds = st.sampled_from([(26, 9), (9, 26), (11, 11), (7, 38), (45, 10), (11, 14)])
picks = st.integers(0, 99)


class ModelMatch:
    def __init__(self, sides):
        self.sides = sides
        self.lines = []  # ("round" or "adjust", first side's points, second side's)
        self.deleted = False

    def running(self):
        return list(accumulate((line[1:] for line in self.lines), _added, initial=(0, 0)))

    def end(self):
        """How many lines it takes to finish, if it does."""
        decided = (max(pair) >= TARGET and pair[0] != pair[1] for pair in self.running())
        return next((count for count, over in enumerate(decided) if over), None)

    def winner(self):
        first, second = self.running()[-1]
        return None if self.end() is None else self.sides[second > first]

    def entries(self, points):
        return [f"{name}: {each}" for name, each in zip(self.sides, points, strict=True)]


def _added(totals, points):
    return totals[0] + points[0], totals[1] + points[1]


class Evening(RuleBasedStateMachine):
    def __init__(self, location):
        super().__init__()
        self.club = Club(location)
        self.matches = {}
        self.history = []  # (match, its lines before the change)

    def teardown(self):
        assert not self.club.backups.verify().differences
        self.club.close()

    def pick(self, index):
        match = index % len(self.matches) + 1
        return match, self.matches[match]

    def change(self, match, lines, act, refusal=None):
        model = self.matches[match]
        if refusal := NotFound if model.deleted else refusal:
            with pytest.raises(refusal):
                act()
        else:
            act()
            self.history.append((match, model.lines))
            model.lines = lines

    @precondition(lambda self: len(self.matches) < 3)
    @rule(order=st.permutations(PLAYERS))
    def new(self, order):
        self.matches[self.club.matches.new(*order[:2], target=TARGET).id] = ModelMatch(order[:2])

    @precondition(lambda self: self.matches)
    @rule(index=picks, points=rounds | st.just((15, 12)))
    def play(self, index, points):
        match, model = self.pick(index)
        refusal = Conflict if model.winner() else Impossible if points == (15, 12) else None
        act = lambda: self.club.scoring.round(*model.entries(points), match=match)  # noqa: E731
        self.change(match, [*model.lines, ("round", *points)], act, refusal)

    @precondition(lambda self: self.matches)
    @rule(index=picks, points=st.integers(-20, 20))
    def adjust(self, index, points):
        match, model = self.pick(index)
        act = lambda: self.club.scoring.adjust(f"{model.sides[0]}: {points}", match=match)  # noqa: E731
        refusal = Conflict if model.winner() else None
        self.change(match, [*model.lines, ("adjust", points, 0)], act, refusal)

    @precondition(lambda self: self.matches)
    @rule(index=picks, number=st.integers(1, 3), points=st.none() | rounds, force=st.booleans())
    def fix(self, index, number, points, force):
        match, model = self.pick(index)
        places = [place for place, line in enumerate(model.lines) if line[0] == "round"]
        fixed, refusal = deepcopy(model), NotFound
        if number <= len(places):
            place = places[number - 1]
            fixed.lines[place : place + 1] = [("round", *points)] if points else []
            falls = fixed.end() is not None and fixed.end() < len(fixed.lines)
            refusal = Conflict if falls and not force else None

        def act():
            if points:
                self.club.scoring.fix(
                    *model.entries(points), match=match, number=number, force=force
                )
            else:
                self.club.scoring.remove(match=match, number=number, force=force)

        self.change(match, fixed.lines[: fixed.end()], act, refusal)

    @precondition(lambda self: self.matches)
    @rule(index=st.none() | picks)
    def undo(self, index):
        only = None if index is None else self.pick(index)[0]
        for place in reversed(range(len(self.history))):
            match, lines = self.history[place]
            if only in (None, match) and not self.matches[match].deleted:
                assert self.club.scoring.undo(only).id == match
                self.matches[match].lines = lines
                del self.history[place]
                return
        with pytest.raises(NotFound):
            self.club.scoring.undo(only)

    @precondition(lambda self: len(self.history) > 3)
    @rule(index=picks)
    def delete_or_restore(self, index):
        match, model = self.pick(index)
        (self.club.matches.restore if model.deleted else self.club.matches.delete)(match)
        model.deleted = not model.deleted

    @invariant()
    def the_sheets_and_the_standings_agree_with_the_model(self):
        kept = {match: model for match, model in self.matches.items() if not model.deleted}
        assert {
            match.id: (tuple(side.total for side in match.sides), match.winner)
            for match in self.club.matches.list()
        } == {match: (model.running()[-1], model.winner()) for match, model in kept.items()}
        won, points = Counter(), Counter()
        for model in filter(ModelMatch.winner, kept.values()):
            won[model.winner()] += 1
            points.update(dict(zip(model.sides, model.running()[-1], strict=True)))
        rows = self.club.standings.table().rows
        assert {row.name: (row.won, row.points_for) for row in rows} == {
            name: (won[name], total) for name, total in points.items()
        }


def test_the_club_behaves_as_the_model_does(new_location):
    run_state_machine_as_test(
        lambda: Evening(new_location()), settings=settings(max_examples=20, stateful_step_count=50)
    )
