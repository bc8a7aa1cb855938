"""Decides whether some deal and some play lead to a result, and finds such a round.

Any order of the pack can be dealt, and a declaration adds no result, since its cards could have
been laid instead. A round is therefore a set of captures, some leftover cards, and an order. The
search lists the sizes that the captures could have, with the fewest cards in long captures first.
For each list it asks ``schedule`` for an order and ``captures`` for the ranks.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product, zip_longest

from engine.capture.budget import Budget, Undecided
from engine.capture.rules import Pack
from engine.cards import Suit
from engine.sums.captures import Catalogue, Chooser, Sizes
from engine.sums.cases import Case
from engine.sums.examples import Example, Outline, in_order
from engine.sums.rules import PlayRules
from engine.sums.schedule import Schedule, Scheduler
from engine.sums.segments import Segment, Shape
from engine.sums.shares import ANY_SINGLES, Goal, Shares
from engine.sums.table import HIGHEST_VALUE

_LEVELS_AT_A_TIME = 4
_TIDY_LEFTOVERS = 5
_FORCED_TRIES = 60


class Search:
    """Looks for rounds under one set of rules, within one budget."""

    def __init__(self, rules: PlayRules, pack: Pack, budget: Budget) -> None:
        self._rules = rules
        self._pack = pack
        self._budget = budget
        self._scheduler = Scheduler(rules, budget)
        self._catalogue = Catalogue(rules.takes_several_parts, budget)

    def find(self, goal: Goal) -> Example | None:
        """Return a round that ends as the goal says, or ``None`` if there is none.

        Raises ``Undecided`` if the budget runs out first.
        """
        outline = next(self._outlines(goal, self._catalogue, tidy=False), None)
        if outline is None or not self._rules.must_capture:
            return outline and in_order(outline)
        from engine.sums.forced import in_forced_order

        # Two cards of a rank cannot both be laid, so half the effort goes to captures without them.
        unlike = Catalogue(self._rules.takes_several_parts, self._budget, most_alike=1)
        outlines = (self._outlines(goal, each, tidy=True) for each in (unlike, self._catalogue))
        for turn in islice(zip_longest(*outlines), _FORCED_TRIES):
            for outline in filter(None, turn):
                if example := in_forced_order(outline, self._budget):
                    return example
        raise Undecided

    def _outlines(self, goal: Goal, catalogue: Catalogue, tidy: bool) -> Iterator[Outline]:
        """Yield outlines of rounds. With ``tidy``, few cards are left over at the end.

        The cases take turns, and join one by one, so that a hopeless one holds up no other.
        """
        if any(goal.xeris) and not self._rules.has_xeris:
            return
        waiting = self._cases(goal, catalogue)
        active = {case: case.levels() for case in islice(waiting, 2)}
        while active:
            for _, (case, levels) in product(range(_LEVELS_AT_A_TIME), list(active.items())):
                if (level := next(levels, None)) is None:
                    active.pop(case, None)
                for sizes in level or ():
                    yield from self._outlines_with(case, sizes, tidy)
            active |= {case: case.levels() for case in islice(waiting, 2)}

    def _cases(self, goal: Goal, catalogue: Catalogue) -> Iterator[Case]:
        self._budget.spend(10)
        # One pile is all captures and so has its faces in pairs, which leaves pairs for the other.
        shares = Shares.of(self._pack, goal).with_faces_in_pairs()
        # A capture of one part is worth twice its card, and each rank's four cards are even too.
        if not (self._rules.takes_several_parts or shares.may_have_even_sum()):
            return
        paired = self._rules.faces_must_capture
        ranks = [rank for rank in shares.options if paired and rank > HIGHEST_VALUE]
        even = [[count for count in (2, 0, 4) if count in shares.options[rank]] for rank in ranks]
        seen = set()
        for counts in product(*even):
            faces = tuple(zip(ranks, counts, strict=True))
            figures = sorted((count, *shares.options[rank][count]) for rank, count in faces)
            if (key := tuple(figures)) not in seen:
                seen.add(key)
                self._budget.spend(6)
                chooser = Chooser(shares.with_counts(faces), catalogue, self._budget)
                dealers = (1, 0) if goal.dealer is None else (goal.dealer,)
                can_share = chooser.choose(((), ()), (ANY_SINGLES, ANY_SINGLES)) is not None
                for dealer, last in product(dealers, (0, 1)) if can_share else ():
                    yield Case(self._rules, goal._replace(dealer=dealer), faces, last, chooser)

    def _outlines_with(self, case: Case, sizes: Sequence[Sizes], tidy: bool) -> Iterator[Outline]:
        last, other = case.last, 1 - case.last
        choices = case.pairs(last, sizes[last])
        pairs, singles = [0, 0], [0, 0]
        pairs[other] = case.pairs(other, sizes[other])[0]
        for pairs[last] in choices[::-1][:_TIDY_LEFTOVERS] if tidy else choices:
            singles[last] = case.leftover(last, sizes[last], pairs[last])
            if tidy and singles[last] > sum(map(sum, sizes)):
                return  # Only a card in a long capture leaves another of its rank without a pair.
            captures = [sizes[side] + (2,) * pairs[side] for side in (0, 1)]
            schedule = self._schedule(case, captures, singles[last])
            if schedule and (chosen := case.chooser.choose(sizes, singles)) is not None:
                used = [sum(each for maker, each in chosen if maker == side) for side in (0, 1)]
                pile = case.chooser.shares.pile(used, singles, self._budget)
                piles = sorted(pile), sorted(self._pack.cards - pile)
                yield Outline(case.dealer, piles, chosen, schedule)
            elif schedule and not tidy:
                return  # More pairs would only be harder to find.

    def _schedule(self, case: Case, captures: Sequence[Sizes], leftover: int) -> Schedule | None:
        seats, xeris = case.seats, case.xeris if case.dealer else case.xeris[::-1]
        if xeris[0] and not any(size % 2 for side in captures for size in side):
            return None  # The leader can only clear the table after an odd number of cards.
        numerals = [Shape(size, seats[side]) for side in (0, 1) for size in captures[side]]
        pairs = [Shape(2, seats[side], rank) for side in (0, 1) for rank in case.face_pairs[side]]
        for faces in self._face_captures(pairs):
            whole = Segment(1, tuple(sorted(numerals + faces)), seats[case.last], leftover)
            if schedule := self._scheduler.schedule(whole, xeris):
                return schedule
        return None

    def _face_captures(self, pairs: list[Shape]) -> Iterator[list[Shape]]:
        """Yield the faces as pairs, and then with each rank that could have gone in one capture."""
        yield pairs
        for pair in dict.fromkeys(pairs) if self._rules.three_faces_stay else ():
            if pairs.count(pair) > 1:
                yield [pair._replace(size=len(Suit)), *(each for each in pairs if each != pair)]
