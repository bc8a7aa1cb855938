"""Every format at every size, played to its end through an evening's mishaps."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.tournament.errors import AlreadyChampion, NoPairing
from engine.tournament.formats import FORMATS, format_named
from engine.tournament.outcomes import DoubleWalkover, Played
from engine.tournament.schedule import Section, Status
from engine.tournament.state import Tournament
from tests.engine.tournament.playing import by_lot, play_out, started, with_outcomes

CASES = [(name, size) for name in FORMATS for size in range(format_named(name).least_entrants, 41)]
OVER = {Status.DONE, Status.FORFEITED, Status.SPARE}


def options_by_lot(format_name, size, chance):
    groups = chance.randint(1 + size // 12, size // 2)
    choices = {
        "best_of": chance.choice([1, 1, 3]),
        "third_place": chance.random() < 0.5,
        "legs": chance.choice([1, 2]) if size < 12 else 1,
        "rounds": chance.randint(1, min(size - 1, 7)),
        "groups": groups,
        "advance": chance.randint(2, size // groups),
        "table_size": chance.randint(2, 6),
        "final": chance.randint(2, min(size, 6)),
    }
    taken = format_named(format_name).defaults(size)
    if "cut" in taken:
        del choices["best_of"], choices["third_place"]
    return {option: value for option, value in choices.items() if option in taken}


class Evening:
    def __init__(self, format_name, size):
        self.chance = Random(f"{format_name} {size}")
        self.outcome = by_lot(self.chance, walkovers=0.1)
        self.now = started(format_name, size, **options_by_lot(format_name, size, self.chance))

    def run(self):
        mishaps = [self.withdraw, self.arrive, self.correct, self.retype, self.take_back]
        for step in range(500):
            assert self.now.stale == ()
            at_a_table = [e for match in self.now.ready for s in match.slots for e in s]
            assert len(at_a_table) == len(set(at_a_table))
            if self.now.finished:
                return self.now
            if step < 25 and self.chance.random() < 0.5:
                self.chance.choice(mishaps)()
            else:
                self.draw() if self.now.due else self.play()
        raise AssertionError("the evening never ends")

    def draw(self):
        try:
            self.now = self.now.draw()
        except NoPairing:
            assert len(self.now.facts.active) <= 2 * len(self.now.facts.draws) + 1
            self.now = self.now.draw(allow_rematch=True)

    def play(self):
        matches = [m for m in self.now.ready if self.chance.random() < 0.9]
        self.now = with_outcomes(self.now, {match.key: self.outcome(match) for match in matches})

    def withdraw(self):
        before, leaver = self.now, self.chance.choice(self.now.facts.active)
        try:
            self.now = before.withdraw(leaver)
        except AlreadyChampion:
            assert play_out(before).champion == leaver
            return
        assert not any(leaver in side for match in self.now.ready for side in match.slots)
        if before.format.shape != "cross-table" or len(before.facts.draws) == 2:
            settled = [match for match in before.fixtures if match.outcome]
            assert all(self.now.by_key[match.key].outcome == match.outcome for match in settled)

    def arrive(self):
        facts = self.now.facts
        if self.now.format.drawn_by_round and self.now.rounds_left:
            away = set(facts.entrants) - set(facts.active)
            self.now = self.now.enter([min(away, default=len(facts.entrants) + 1)])

    def correct(self):
        if match := self.played_match():
            self.void_stale(self.now.record(match.key, self.outcome(match)))

    def retype(self):
        """Other points with the same places move nobody, unless places are won by tie-breaks."""
        match = self.played_match()
        if match and isinstance(match.outcome, Played) and match.section is not Section.GROUP:
            before, points = self.now, tuple(p + 1 for p in match.outcome.points)
            self.now = before.record(match.key, match.outcome._replace(points=points))
            assert [(m.slots, m.status) for m in self.now.fixtures] == [
                (m.slots, m.status) for m in before.fixtures
            ]

    def take_back(self):
        """A round that is reopened holds up the evening, so it is settled again at once."""
        if match := self.played_match():
            self.void_stale(with_outcomes(self.now, {match.key: None}))
            if (reopened := self.now.by_key[match.key]).is_open:
                self.void_stale(self.now.record(match.key, self.outcome(reopened)))

    def played_match(self):
        played = [match for match in self.now.fixtures if match.status is Status.DONE]
        return self.chance.choice(played) if played else None

    def void_stale(self, changed):
        self.now = with_outcomes(changed, dict.fromkeys(changed.stale))
        assert self.now.fixtures == changed.fixtures


def hold_knockout(tournament, lives):
    """Nobody plays on after being out, and nobody but the champion is left standing."""
    losses, seen = Counter(), set()
    for node in tournament.schedule.pairings:
        sides = [slot for slot in node.slots if isinstance(slot, tuple)]
        seen.update(sides)
        if node.section is not Section.THIRD_PLACE and len(sides) == 2:
            assert all(losses[side] < lives for side in sides)
            for side in set(sides) - {node.winner}:
                losses[side] += 1 if side == node.loser else lives
    standing = [side[0] for side in seen if losses[side] < lives]
    assert standing == [tournament.champion] or not standing


def hold_league(tournament, members):
    matches = [m for m in tournament.fixtures if m.may_draw and m.slots[0][0] in members]
    met = Counter(tuple(sorted(side[0] for side in match.slots)) for match in matches)
    assert met == dict.fromkeys(combinations(sorted(members), 2), tournament.options["legs"])
    assert max(Counter((m.round, side) for m in matches for side in m.slots).values()) == 1


def hold_groups(tournament):
    for table in tournament.group_standings().values():
        hold_league(tournament, [row.entrant for row in table])
    hold_knockout(tournament, lives=1)


def hold_swiss(tournament):
    met = set()
    for index, draw in enumerate(tournament.facts.draws):
        boards = {frozenset(match) for match in draw.matches}
        assert met.isdisjoint(boards) or len(draw.entrants) <= 2 * index + 1
        assert len(draw.resting) <= 1
        met |= boards
    given = sum(not isinstance(match.outcome, DoubleWalkover) for match in tournament.fixtures)
    assert sum(row.score for row in tournament.standings()) == given + len(
        tournament.schedule.rests
    )


def hold_melee(tournament):
    partnered = set()
    for index, draw in enumerate(tournament.facts.draws):
        sides = {frozenset(side) for match in draw.matches for side in match}
        assert partnered.isdisjoint(sides) or len(sides) <= index
        assert len(draw.resting) < 4
        partnered |= sides


def hold_tables(tournament):
    for draw in tournament.facts.draws[: tournament.options["rounds"]]:
        sizes = [len(table) for table in draw.matches]
        assert 2 <= min(sizes) >= max(sizes) - 1


PROMISES = {
    "single": lambda tournament: hold_knockout(tournament, lives=1),
    "double": lambda tournament: hold_knockout(tournament, lives=2),
    "round-robin": lambda tournament: hold_league(tournament, tournament.facts.entrants),
    "swiss": hold_swiss,
    "groups": hold_groups,
    "melee": hold_melee,
    "tables": hold_tables,
}


@pytest.mark.parametrize(("format_name", "size"), CASES)
def test_a_format_keeps_its_promises_through_mishaps(format_name, size):
    tournament = Tournament(Evening(format_name, size).run().facts)
    assert {match.status for match in tournament.fixtures} <= OVER
    assert len(tournament.by_key) == len(tournament.fixtures)
    assert all(len(set(draw.entrants)) == len(draw.entrants) for draw in tournament.facts.draws)

    table = tournament.standings()
    assert sorted(row.entrant for row in table) == sorted(tournament.facts.entrants)
    assert all(row.rank == 1 + sum(other.rank < row.rank for other in table) for row in table)
    PROMISES[format_name](tournament)


@pytest.mark.parametrize("size", range(2, 41))
def test_on_form_the_top_seeds_finish_first_and_second_in_the_fewest_matches(size):
    expected = {"single": size - 1, "double": 2 * size - 2, "round-robin": size * (size - 1) // 2}
    for format_name, matches in expected.items():
        tournament = play_out(started(format_name, size))
        assert len(tournament.facts.outcomes) == matches
        assert [(row.rank, row.entrant) for row in tournament.standings()[:2]] == [(1, 1), (2, 2)]
