"""A tournament as it stands, and the changes that an organiser can make to it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from engine.tournament import errors
from engine.tournament.checks import check_entrant_count, check_options
from engine.tournament.facts import Facts, Options, RequestedBye, Withdrawal
from engine.tournament.formats import format_named
from engine.tournament.outcomes import Entrant, Outcome, Side
from engine.tournament.schedule import Fixture, Schedule, Status
from engine.tournament.standings import Standing

BYE_POINTS = (Fraction(0), Fraction(1, 2), Fraction(1))


class Tournament:
    """Immutable, and derived only as far as it is asked. Every verb returns a new one."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.format = format_named(facts.format)

    @classmethod
    def create(
        cls, format_name: str, options: Options | None = None, entrants: Iterable[Entrant] = ()
    ) -> "Tournament":
        """With no entrants, whether the field suits the options is checked at the draw."""
        tournament = cls(Facts(format_name, options or Options()))
        check_options(tournament.format, tournament.facts.options)
        tournament = tournament.enter(entrants)
        if tournament.facts.entrants:
            tournament._check_entrant_count()
        return tournament

    @cached_property
    def options(self) -> Options:
        """The options with their defaults, which late entries do not move."""
        first_round = self.facts.draws[0].entrants if self.started else ()
        size = max(len(first_round or self.facts.entrants), self.format.least_entrants)
        return self.format.defaults(size) | self.facts.options

    @cached_property
    def schedule(self) -> Schedule:
        return self.format.schedule(self._with_defaults) if self.started else Schedule()

    @property
    def fixtures(self) -> Sequence[Fixture]:
        return self.schedule.fixtures

    @cached_property
    def by_key(self) -> dict[str, Fixture]:
        return {fixture.key: fixture for fixture in self.fixtures}

    @cached_property
    def ready(self) -> list[Fixture]:
        """The matches to play now, in the order in which they should get a table."""
        ready = Status.READY
        return [fixture for fixture in self.fixtures if fixture.status is ready]

    @cached_property
    def stale(self) -> tuple[str, ...]:
        """The keys of recorded outcomes that have no place in the schedule."""
        done = Status.DONE
        kept = {fixture.key for fixture in self.fixtures if fixture.status is done}
        return tuple(key for key in self.facts.outcomes if key not in kept)

    def holds(self, key: str, sides: Iterable[Side]) -> bool:
        """Whether a match between these sides, finished or not, has its place under this key."""
        fixture = self.by_key.get(key)
        if fixture is None or not (fixture.is_open or fixture.outcome):
            return False
        seated, slots = set(sides), set(fixture.slots)
        left_the_table = {(left.entrant,) for left in self.facts.withdrawals}
        return slots <= seated <= slots | left_the_table

    @property
    def started(self) -> bool:
        return bool(self.facts.draws)

    @property
    def draws_left(self) -> int:
        return self.format.draws(self.options) - len(self.facts.draws)

    @property
    def due(self) -> bool:
        """Whether it is time for a draw."""
        if not self.started:
            return True
        if self.ready or not self.draws_left:
            return False
        return not self.format.late_entry or len(self.facts.active) >= self.format.least_entrants

    @property
    def finished(self) -> bool:
        """Everything is played, or too few are left to pair another round."""
        return not self.ready and not self.due

    @cached_property
    def champion(self) -> Entrant | None:
        """None until the end, and if first place is shared."""
        first = self.format.leaders(self._with_defaults, self.schedule) if self.finished else []
        return first[0] if len(first) == 1 else None

    def standings(self) -> list[Standing]:
        return self.format.standings(self._with_defaults, self.schedule)

    def group_standings(self) -> dict[int, list[Standing]]:
        """Each group's table by its number; empty if there are no groups."""
        if not self.started:
            return {}
        return self.format.group_standings(self._with_defaults, self.schedule)

    def enter(self, entrants: Iterable[Entrant]) -> "Tournament":
        """Add entrants as the lowest seeds, or bring back some who withdrew."""
        if self.started and not self.format.late_entry:
            raise errors.EntriesClosed
        if not self.draws_left:
            raise errors.NoRoundsLeft
        active, field = set(self.facts.active), dict.fromkeys(self.facts.entrants)
        for entrant in entrants:
            if entrant in active:
                raise errors.AlreadyEntered(entrant)
            active.add(entrant)
            field[entrant] = None
        if len(field) > self.format.most_entrants:
            raise errors.TooManyEntrants(len(field), self.format.most_entrants)
        withdrawals = tuple(self._after_returns(active))
        return Tournament(self.facts._replace(entrants=tuple(field), withdrawals=withdrawals))

    def reinstate(self, entrant: Entrant) -> "Tournament":
        """Strike out a withdrawal, and with it the walkovers that followed from it."""
        if self.format.late_entry and entrant in self.facts.gone_before(len(self.facts.draws)):
            raise errors.NoRoundsLeft
        kept = (left for left in self.facts.withdrawals if left.entrant != entrant or left.returned)
        return Tournament(self.facts._replace(withdrawals=tuple(kept)))

    def withdraw(self, entrant: Entrant) -> "Tournament":
        """Before the first draw, the entrant is simply struck off."""
        self._check_active(entrant)
        if self.finished:
            raise errors.AlreadyFinished
        facts = self.facts
        return Tournament(
            _without_early_leavers(
                facts._replace(
                    withdrawals=(*facts.withdrawals, Withdrawal(entrant, len(facts.draws))),
                    hand_pairings=tuple(p for p in facts.hand_pairings if entrant not in p),
                    requested_byes=self._byes_without(entrant),
                )
            )
        )

    def pair(self, first: Entrant, second: Entrant, *, allow_rematch: bool = False) -> "Tournament":
        """Fix one pairing of the next round."""
        excused = {bye.entrant for bye in self.facts.requested_byes}
        for entrant in (first, second):
            self._check_unpaired(entrant)
            if entrant in excused or first == second:
                raise errors.AlreadyPaired(entrant)
        sides = {(first,), (second,)}
        if not allow_rematch and any(sides == set(match.slots) for match in self.fixtures):
            raise errors.Rematch(first, second)
        pairings = (*self.facts.hand_pairings, (first, second))
        return Tournament(self.facts._replace(hand_pairings=pairings))

    def request_bye(self, entrant: Entrant, points: Fraction = Fraction(0)) -> "Tournament":
        """Excuse an entrant from the next round. Asking again changes the points."""
        self._check_unpaired(entrant)
        if points not in BYE_POINTS:
            raise errors.BadByePoints(points, BYE_POINTS)
        byes = (*self._byes_without(entrant), RequestedBye(entrant, points))
        return Tournament(self.facts._replace(requested_byes=byes))

    def draw(self, *, allow_rematch: bool = False) -> "Tournament":
        """Make the draw that is due. If none is, nothing changes."""
        if not self.due:
            return self
        if not self.started:
            self._check_entrant_count()
        draw = self.format.draw(self._with_defaults, self.schedule, allow_rematch=allow_rematch)
        draws = (*self.facts.draws, draw)
        return Tournament(self.facts._replace(draws=draws, hand_pairings=(), requested_byes=()))

    def undraw(self) -> "Tournament":
        """Take back the hand pairings and byes that wait for a draw, or else the newest draw.

        The byes requested for that round wait again; its hand pairings go with it.
        """
        facts = self.facts
        if facts.hand_pairings or facts.requested_byes:
            return Tournament(facts._replace(hand_pairings=(), requested_byes=()))
        if not self.started:
            raise errors.NothingDrawn
        *draws, newest = facts.draws
        active = set(facts.active)
        facts = facts._replace(
            draws=tuple(draws),
            withdrawals=tuple(
                left._replace(draws=min(left.draws, len(draws)))
                for left in facts.withdrawals
                if not left.returned or left.draws <= len(draws)
            ),
            requested_byes=tuple(bye for bye in newest.requested_byes if bye.entrant in active),
        )
        earlier = Tournament(_without_early_leavers(facts))
        already_stale = set(self.stale)
        if played := tuple(key for key in earlier.stale if key not in already_stale):
            raise errors.AlreadyPlayed(played)
        return earlier

    def record(self, key: str, outcome: Outcome) -> "Tournament":
        """Record or correct an outcome. After a correction, look at the new `stale`."""
        fixture = self.by_key.get(key)
        if fixture is None or not (fixture.is_open or fixture.outcome):
            raise errors.NotPlayable(key, fixture)
        after = Tournament(self.facts._replace(outcomes={**self.facts.outcomes, key: outcome}))
        if key in after.stale:
            raise errors.OutcomeDoesNotFit(fixture)
        return after

    @property
    def _with_defaults(self) -> Facts:
        return self.facts._replace(options=self.options)

    def _after_returns(self, active: Container[Entrant]) -> Iterator[Withdrawal]:
        """A withdrawal outlasts a return only for the sake of a walkover that it caused."""
        forfeits = {
            (entrant, fixture.round)
            for fixture in self.fixtures
            if fixture.status is Status.FORFEITED
            for side in fixture.sides
            for entrant in side
        }
        for left in self.facts.withdrawals:
            if left.returned or left.entrant not in active:
                yield left
            elif (left.entrant, left.draws) in forfeits:
                yield left._replace(returned=True)

    def _byes_without(self, entrant: Entrant) -> tuple[RequestedBye, ...]:
        return tuple(bye for bye in self.facts.requested_byes if bye.entrant != entrant)

    def _check_entrant_count(self) -> None:
        check_entrant_count(self.format, self.facts.options, len(self.facts.entrants))

    def _check_active(self, entrant: Entrant) -> None:
        if entrant not in self.facts.entrants:
            raise errors.NotEntered(entrant)
        if entrant not in self.facts.active:
            raise errors.AlreadyWithdrawn(entrant)

    def _check_unpaired(self, entrant: Entrant) -> None:
        if not self.format.paired_by_hand:
            raise errors.NotPairedByHand
        if not self.draws_left:
            raise errors.NoRoundsLeft
        self._check_active(entrant)
        if any(entrant in pairing for pairing in self.facts.hand_pairings):
            raise errors.AlreadyPaired(entrant)


def _without_early_leavers(facts: Facts) -> Facts:
    """Until there is a draw, nobody who left has a place in the field or the standings."""
    return facts if facts.draws else facts._replace(entrants=tuple(facts.active), withdrawals=())
