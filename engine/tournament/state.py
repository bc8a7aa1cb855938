"""A tournament as it stands, and the changes that an organiser can make to it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction

from engine.tournament import errors
from engine.tournament.changes import draws, entries, withdrawals
from engine.tournament.changes.guards import undisturbed
from engine.tournament.changes.options import with_options
from engine.tournament.changes.swaps import swapped
from engine.tournament.changes.ties import settled
from engine.tournament.checks import check_entrant_count, check_options
from engine.tournament.facts import Facts, Options
from engine.tournament.outcomes import Entrant, Outcome
from engine.tournament.progress import Progress


class Tournament(Progress):
    """A tournament that never changes. Each method checks a change and returns a new tournament.

    The facts do not say which matches are half played. A change that must leave those alone is
    told their keys in `begun`, and raises `AlreadyPlayed` if it would displace one of them or a
    match that is over.
    """

    @classmethod
    def create(
        cls, format_name: str, options: Options | None = None, entrants: Iterable[Entrant] = ()
    ) -> "Tournament":
        """Set up a tournament. If it has no entrants yet, their number is checked at the draw."""
        tournament = cls(Facts(format_name, options or Options()))
        check_options(tournament.format, tournament.facts.options)
        tournament = tournament.enter(entrants)
        if tournament.facts.entrants:
            check_entrant_count(tournament)
        return tournament

    def change(self, changes: Mapping[str, object], *, begun: Collection[str] = ()) -> "Tournament":
        """Change some options. None brings back an option's default, and 0 removes a later stage.

        Draws that no longer fit are taken back, so fewer `rounds` can end a Swiss at once.
        """
        return Tournament(with_options(self, changes, begun))

    def enter(
        self,
        entrants: Iterable[Entrant],
        *,
        begun: Collection[str] = (),
        now: bool = False,
        allow_rematch: bool = False,
    ) -> "Tournament":
        """Add entrants as the lowest seeds, or bring back some who withdrew.

        After the draw, a new entrant fills a bye in a knockout, joins the smallest group in a
        league, and elsewhere waits for the next round. With `now`, they join the Swiss round that
        is being played. Raises `NoByeToTake`, `NoRoundsLeft` or `EntriesClosed` if it is too late.
        """
        if now:
            facts = entries.paired_at_once(self, list(entrants), allow_rematch=allow_rematch)
            return Tournament(facts)
        return Tournament(entries.entered(self, list(entrants), begun))

    def withdraw(self, entrant: Entrant, *, strike: bool = False) -> "Tournament":
        """Withdraw an entrant, who forfeits every open match. Before the draw, just remove them.

        `strike` leaves their results out of the standings, even if they withdrew earlier.
        """
        return Tournament(withdrawals.withdrawn(self, entrant, strike=strike))

    def pair(self, first: Entrant, second: Entrant, *, allow_rematch: bool = False) -> "Tournament":
        """Fix one pairing of the next round."""
        return Tournament(draws.paired(self, first, second, allow_rematch=allow_rematch))

    def request_bye(self, entrant: Entrant, points: Fraction = Fraction(0)) -> "Tournament":
        """Excuse an entrant from the next round. Asking again changes the points."""
        return Tournament(draws.with_requested_bye(self, entrant, points))

    def draw(self, *, allow_rematch: bool = False) -> "Tournament":
        """Make the draw that is due. If none is, nothing changes."""
        return Tournament(draws.drawn(self, allow_rematch=allow_rematch)) if self.due else self

    def undraw(self, *, begun: Collection[str] = ()) -> "Tournament":
        """Take back the pairings and byes that wait for a draw, or else the newest draw.

        The byes that were requested for that round wait again, but its pairings by hand do not.
        """
        if self.facts.hand_pairings or self.facts.requested_byes:
            return Tournament(draws.without_arrangements(self.facts))
        if not self.started:
            raise errors.NothingDrawn
        return Tournament(undisturbed(self, draws.without_newest_draw(self.facts), begun))

    def swap(
        self,
        first: Entrant,
        second: Entrant,
        *,
        begun: Collection[str] = (),
        allow_rematch: bool = False,
    ) -> "Tournament":
        """Exchange two entrants' places in matches that have not begun.

        In a knockout they must be in the same round, and in a league neither may have played.
        """
        return Tournament(swapped(self, first, second, begun, allow_rematch=allow_rematch))

    def settle(self, order: Sequence[Entrant], *, begun: Collection[str] = ()) -> "Tournament":
        """Order entrants who share a rank, best first. Raises `NotTied` if they do not."""
        return Tournament(settled(self, order, begun))

    def record(self, key: str, outcome: Outcome) -> "Tournament":
        """Record or correct an outcome. After a correction, look at the new `stale`."""
        fixture = self.by_key.get(key)
        if fixture is None or not (fixture.is_open or fixture.outcome):
            raise errors.NotPlayable(key, fixture)
        after = Tournament(self.facts._replace(outcomes={**self.facts.outcomes, key: outcome}))
        if key in after.stale:
            raise errors.OutcomeDoesNotFit(fixture)
        return after
