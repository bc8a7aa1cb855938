"""Puts what two sides say they took in Diloti or Kontsina to the search, and explains a refusal."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from engine.capture.budget import Budget, Undecided
from engine.capture.claims import RoundClaim
from engine.capture.piles import FACES, rank_counts, shared_range
from engine.capture.reasons import NoSuchRound, Reason
from engine.capture.results import ADVICE_STEPS, possible_results
from engine.capture.rules import CLUBS, Result
from engine.sums.examples import Example
from engine.sums.schedule import most_xeris
from engine.sums.scoring import SumRules
from engine.sums.search import Search
from engine.sums.shares import Goal, Shares


class SumReason(Enum):
    ODD_FACES = auto()
    NOT_CAPTURES = auto()
    XERIS_NEED_CAPTURES = auto()


@dataclass(frozen=True)
class CountedClaim(RoundClaim):
    """Asks only that the pack can be shared out as the sides say, with two cards for each xeri."""

    rules: SumRules

    def judge(self, budget: Budget) -> Callable[[Result], bool]:
        return lambda result: any(map(self._adds_up, self._goals(result)))

    def faults_of_play(self) -> Iterator[NoSuchRound]:
        for side in (0, 1):
            fewest = self.rules.fewest_cards(self.xeris(side))
            if self.agreed_sizes(side)[-1] < fewest:
                yield NoSuchRound(Reason.SWEEPS_NEED_CARDS, side, {"fewest": fewest})

    def _adds_up(self, goal: Goal) -> bool:
        return Shares.of(self.rules.pack, goal).exist()

    def _goals(self, result: Result) -> Iterator[Goal]:
        """Yield what the search must find, once for each way to share the tallied faces."""
        ours, theirs = result
        clubs = None
        if self.rules.most_clubs:
            most = self.rules.pack.size // 8 + 1
            clubs = range(most, CLUBS + 1) if ours.most_clubs else range(most)
            for count in self.club_counts():
                clubs = range(count, count + (count in clubs))
        xeris, held, lacked = (ours.xeris, theirs.xeris), self.held(0), self.held(1)
        for counts in rank_counts(self.pile(0), self.pile(1)):
            yield Goal(ours.cards, ours.points, xeris, self.dealer, clubs, held, lacked, counts)


@dataclass(frozen=True)
class SumClaim(CountedClaim):
    """Asks for a legal round."""

    def judge(self, budget: Budget) -> Callable[[Result], bool]:
        find = self.finder(budget)
        return lambda result: find(result) is not None

    def finder(self, budget: Budget) -> Callable[[Result], Example | None]:
        """Return a function that finds a round with a result, and may raise ``Undecided``."""
        search = Search(self.rules.play, self.rules.pack, budget)

        def find(result: Result) -> Example | None:
            is_open = False
            for goal in self._goals(result):
                try:
                    if example := search.find(goal):
                        return example
                except Undecided:
                    is_open = is_open or self._adds_up(goal)
            if is_open:
                raise Undecided
            return None

        return find

    def faults_of_play(self) -> Iterator[NoSuchRound]:
        yield from super().faults_of_play()
        for side in (0, 1):
            if self.size(side) == 1:
                yield NoSuchRound(Reason.LONE_CARD, side)
        yield from self._odd_faces()
        xeris = self.xeris(0) + self.xeris(1)
        if xeris > most_xeris(self.rules.play, by_leader=self.xeris(0) > 0 < self.xeris(1)):
            yield NoSuchRound(Reason.TOO_MANY_XERIS, figures={"xeris": xeris})
        undealt = replace(self, dealer=None)
        if all(entry.total is None for entry in self.sides) and not undealt._is_possible():
            yield from undealt._missing_captures()

    def _odd_faces(self) -> Iterator[NoSuchRound]:
        """One pile is all captures and so holds pairs of faces, leaving pairs for the other."""
        side = int(not (self.sides[0].listed or self.sides[0].tally))
        for ranks in (*((rank,) for rank in FACES), FACES):
            counts = shared_range(self.pile(side), self.pile(1 - side), ranks)
            if len(counts) == 1 and counts[0] % 2:
                yield NoSuchRound(SumReason.ODD_FACES, side, {"count": counts[0]}, ranks=ranks)

    def _missing_captures(self) -> Iterator[NoSuchRound]:
        ours, theirs = (entry._replace(xeris=None) for entry in self.sides)
        spare = [self.agreed_sizes(side)[-1] - 2 * self.xeris(side) for side in (0, 1)]
        claimants = [side for side in (0, 1) if self.xeris(side)]
        if claimants and replace(self, sides=(ours, theirs))._is_possible():
            side = min(claimants, key=spare.__getitem__)
            yield NoSuchRound(SumReason.XERIS_NEED_CAPTURES, side, {"xeris": self.xeris(side)})
        elif any(possible_results(CountedClaim(self.rules, (ours, theirs)))):
            smaller = self.agreed_sizes(1)[-1] < self.agreed_sizes(0)[-1]
            yield NoSuchRound(SumReason.NOT_CAPTURES, int(smaller))

    def _is_possible(self) -> bool:
        return any(possible_results(self, Budget(ADVICE_STEPS)))
