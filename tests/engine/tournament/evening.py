"""Plays a tournament to its end, with mishaps and changes drawn by lot along the way."""

from contextlib import suppress
from random import Random

from engine.tournament import errors
from engine.tournament.checks import check_stored
from engine.tournament.outcomes import Played
from engine.tournament.schedule import Status
from tests.engine.tournament.playing import (
    by_lot,
    options_by_lot,
    play_out,
    ranks,
    started,
    with_outcomes,
)


class Evening:
    def __init__(self, format_name, size):
        self.chance = Random(f"{format_name} {size}")
        self.outcome = by_lot(self.chance, walkovers=0.1)
        self.now = started(format_name, size, **options_by_lot(format_name, size, self.chance))

    def run(self):
        mishaps = [self.withdraw, self.arrive, self.correct, self.retype, self.take_back]
        mishaps += [self.strike, self.swap, self.change, self.settle]
        for step in range(500):
            assert self.now.stale == ()
            check_stored(self.now.facts)
            at_a_table = [entrant for match in self.now.ready for entrant in match.entrants]
            assert len(at_a_table) == len(set(at_a_table))
            assert not {rest.entrant for rest in self.now.sitting_out}.intersection(at_a_table)
            if self.now.finished:
                return self.now
            if step < 40 and self.chance.random() < 0.65:
                self.chance.choice(mishaps)()
            else:
                self.draw() if self.now.due else self.play()
        raise AssertionError("the evening never ends")

    def draw(self):
        try:
            self.now = self.now.draw()
        except errors.NoPairing:
            assert len(self.now.facts.active) <= 2 * len(self.now.facts.draws) + 1
            self.now = self.now.draw(allow_rematch=True)

    def play(self):
        matches = [m for m in self.now.ready if self.chance.random() < 0.9]
        self.now = with_outcomes(self.now, {match.key: self.outcome(match) for match in matches})

    def withdraw(self):
        if not self.now.facts.active:
            return
        before, leaver = self.now, self.chance.choice(self.now.facts.active)
        try:
            self.now = before.withdraw(leaver)
        except errors.AlreadyChampion:
            assert play_out(before).champion == leaver
            return
        assert not any(leaver in match.entrants for match in self.now.ready)
        settled = [match for match in before.fixtures if match.outcome]
        assert all(self.now.by_key[match.key].outcome == match.outcome for match in settled)

    def strike(self):
        facts = self.now.facts
        leaver = self.chance.choice(facts.entrants)
        if self.now.can_strike and leaver not in facts.struck:
            self.now = self.now.withdraw(leaver, strike=True)
            last = self.now.standings()[-1 - len(facts.struck) :]
            assert {(row.entrant, row.played) for row in last} >= {(leaver, 0)}

    def arrive(self):
        facts, kind = self.now.facts, self.now.format
        away = set(facts.entrants) - set(facts.active) if kind.drawn_by_round else ()
        entrant = min(away if self.now.rounds_left else (), default=len(facts.entrants) + 1)
        at_once = kind.paired_by_hand and self.chance.random() < 0.5
        too_late = errors.NoRoundsLeft, errors.NoByeToTake, errors.EntriesClosed, errors.Rematch
        with suppress(*too_late):
            self.leaving_play_alone(
                lambda begun: self.now.enter([entrant], begun=begun, now=at_once)
            )
            assert entrant in self.now.facts.active
            if not kind.drawn_by_round or at_once:
                draws = self.now.facts.draws
                placed = any(entrant in match.entrants for match in self.now.fixtures)
                assert placed or entrant in draws[-1].entrants
        # A return lifts the walkover of an old round whose result was taken back while away.
        for match in self.now.ready if kind.drawn_by_round else ():
            if match.round < len(facts.draws) and match.stage == 1:
                self.void_stale(self.now.record(match.key, self.outcome(match)))

    def swap(self):
        before = self.now
        if len(before.facts.active) < 2:
            return
        first, second = self.chance.sample(before.facts.active, 2)
        refusals = errors.NoMatchToSwap, errors.HasPlayedInLeague, errors.DifferentRounds
        with suppress(*refusals, errors.SameMatch, errors.Rematch, errors.AlreadyPlayed):
            self.leaving_play_alone(lambda begun: before.swap(first, second, begun=begun))
            other = {first: second, second: first}
            for match in before.ready:
                if match.round == before.ready[-1].round and match.section != "consolation":
                    expected = [other.get(entrant, entrant) for entrant in match.entrants]
                    assert self.now.by_key[match.key].entrants == expected
            if before.format.partners_drawn:  # A swap may repeat partners, which a draw must not.
                self.now = self.now.swap(first, second)
                assert self.now.facts == before.facts

    def change(self):
        facts = self.now.facts
        options = options_by_lot(facts.format, len(facts.entrants), self.chance)
        option = self.chance.choice(sorted(options))
        changes = {
            option: None if option == "cut" and self.chance.random() < 0.3 else options[option]
        }
        with suppress(errors.AlreadyPlayed, errors.OptionOutOfRange, errors.OptionNeedsCut):
            self.leaving_play_alone(lambda begun: self.now.change(changes, begun=begun))
            assert self.now.options[option] == (changes[option] or 0)

    def settle(self):
        before = ranks(self.now)
        entrant = self.chance.choice(self.now.facts.entrants)
        level = [other for other, rank in before.items() if rank == before[entrant]]
        order = self.chance.sample(level, min(len(level), 3))
        with suppress(errors.NotTied, errors.AlreadyPlayed):
            self.leaving_play_alone(lambda begun: self.now.settle(order, begun=begun))
            stage = self.now.facts.settled_ties[-1].stage
            rows = self.now.standings() if stage == 2 else self.now.first_stage_standings()
            places = [next(row.rank for row in rows if row.entrant == each) for each in order]
            assert places == sorted(set(places))

    def correct(self):
        if match := self.played_match():
            self.void_stale(self.now.record(match.key, self.outcome(match)))

    def retype(self):
        """Other points with the same places move nobody, unless points help to earn a place."""
        match = self.played_match()
        if match and isinstance(match.outcome, Played) and match.stage == self.now.stages:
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

    def leaving_play_alone(self, change):
        """Make a change while some matches are begun. Those must keep their keys and sides."""
        begun = {m.key: m.slots for m in self.now.ready if self.chance.random() < 0.3}
        away = {(left.entrant,) for left in self.now.facts.withdrawals if not left.returned}
        self.now = change(begun)
        for key, slots in begun.items():
            match = self.now.by_key[key]
            assert match.is_open
            # At a table of many, one who comes back may have their seat again.
            assert set(match.slots) - away == set(slots)

    def played_match(self):
        played = [match for match in self.now.fixtures if match.status is Status.DONE]
        return self.chance.choice(played) if played else None

    def void_stale(self, changed):
        self.now = with_outcomes(changed, dict.fromkeys(changed.stale))
        assert self.now.fixtures == changed.fixtures
