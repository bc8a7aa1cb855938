"""Lists the sizes that each side's captures could have, in one case of the search."""

from collections.abc import Iterator, Sequence

from engine.cards import Rank, Suit
from engine.sums.captures import Chooser, Sizes
from engine.sums.rules import PlayRules
from engine.sums.schedule import may_end_on_capture, may_end_on_xeri, most_xeris
from engine.sums.segments import DEALER, LEADER
from engine.sums.shares import ANY_SINGLES, Goal

_SHORTEST_LONG = 3


class Case:
    """Fixes who deals, who captures last, and how many of each face the first side captures.

    ``faces`` is empty in a game where faces need not be captured.
    """

    def __init__(
        self,
        rules: PlayRules,
        goal: Goal,
        faces: Sequence[tuple[Rank, int]],
        last: int,
        chooser: Chooser,
    ) -> None:
        self.dealer = goal.dealer or 0
        self.seats = (LEADER, DEALER) if self.dealer else (DEALER, LEADER)
        self.xeris = goal.xeris
        self.last = last
        self.chooser = chooser
        self.face_pairs = (
            [rank for rank, count in faces for _ in range(count // 2)],
            [rank for rank, count in faces for _ in range((len(Suit) - count) // 2)],
        )
        cards = goal.cards, len(rules.cards) - goal.cards
        self._rules = rules
        self._others = [cards[side] - 2 * len(self.face_pairs[side]) for side in (0, 1)]
        # A long capture uses at least one card more than a xeri needs.
        self._most_in_long = [
            min(self._others[side], _SHORTEST_LONG * (cards[side] - 2 * goal.xeris[side]))
            for side in (0, 1)
        ]
        self._sizes: dict[tuple[int, int], list[Sizes]] = {}

    def levels(self) -> Iterator[Iterator[tuple[Sizes, Sizes]]]:
        """Yield both sides' sizes of long captures, grouped by the number of cards in them."""
        most = self._most_in_long
        if sum(self.xeris) > most_xeris(self._rules, by_leader=self.xeris[1 - self.dealer] > 0):
            return
        small = int(most[1] < most[0])

        def level(total: int) -> Iterator[tuple[Sizes, Sizes]]:
            for share in range(max(0, total - most[1 - small]), min(total, most[small]) + 1):
                for few in self._sizes_of(small, share):
                    for many in self._sizes_of(1 - small, total - share):
                        yield (many, few) if small else (few, many)

        for total in range(sum(most) + 1 if min(most) >= 0 else 0):
            if total == most[small] + 1 and not any(self._sizes_of(small, n) for n in range(total)):
                return
            yield level(total)

    def pairs(self, side: int, sizes: Sizes) -> Sequence[int]:
        """Return how many pairs a side may have captured besides its faces, the fewest first."""
        most, odd = divmod(self.leftover(side, sizes, 0), 2)
        needed = self.xeris[side] - len(sizes) - len(self.face_pairs[side])
        if side != self.last:
            return [most] if most >= needed and not odd else []
        seat, choices = self.seats[side], []
        for pairs in range(max(0, needed), most + 1):
            leftover = self.leftover(side, sizes, pairs)
            on_xeri = self.xeris[side] and may_end_on_xeri(self._rules, seat, leftover)
            if on_xeri or (pairs > needed and may_end_on_capture(self._rules, seat, leftover)):
                choices.append(pairs)
        return choices

    def leftover(self, side: int, sizes: Sizes, pairs: int) -> int:
        return self._others[side] - sum(sizes) - 2 * pairs

    def _sizes_of(self, side: int, total: int) -> list[Sizes]:
        """Return the sizes of long captures, with so many cards in all, that suit a side alone."""
        if (side, total) not in self._sizes:
            fewest = self.xeris[side] - len(self.face_pairs[side])
            fewest -= (self._others[side] - total) // 2
            is_whole = side == self.last or (self._others[side] - total) % 2 == 0
            listed = _partitions(total, total, fewest) if is_whole else ()
            self._sizes[side, total] = [sizes for sizes in listed if self._suits(side, sizes)]
        return self._sizes[side, total]

    def _suits(self, side: int, sizes: Sizes) -> bool:
        self.chooser.budget.spend()
        if not (pairs := self.pairs(side, sizes)):
            return False
        both: list[Sizes] = [(), ()]
        singles = [ANY_SINGLES, ANY_SINGLES]
        both[side], singles[side] = sizes, self.leftover(side, sizes, pairs[0])
        return self.chooser.choose(both, singles) is not None


def _partitions(total: int, largest: int, fewest: int) -> Iterator[Sizes]:
    """Yield the ways to cut so many cards into at least ``fewest`` long captures, short first."""
    if not total and fewest <= 0:
        yield ()
    for size in range(
        _SHORTEST_LONG, min(largest, total - _SHORTEST_LONG * max(0, fewest - 1)) + 1
    ):
        for rest in _partitions(total - size, size, fewest - 1):
            yield (*rest, size)
