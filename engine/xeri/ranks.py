"""Gives ranks to the cards of a layout, so that no card captures too early."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.cards import Card, Rank
from engine.xeri.layouts import XERI, Layout, singles_in

# No rank has more than four cards, so seven single cards can always be kept apart.
_ENOUGH_SINGLES = 7


class Shape(NamedTuple):
    """Counts the ranks, other than the Jack, that a pile holds never, once, twice and so on."""

    never: int
    once: int
    twice: int
    thrice: int
    four_times: int

    def complement(self) -> "Shape":
        return Shape(*reversed(self))

    def counts(self) -> list[int]:
        return [count for count in (4, 3, 2, 1) for _ in range(self[count])]


def fits_any_shape(layout: Layout) -> bool:
    """Tell whether every pile with the right counts can fill the layout, whatever its shape."""
    return not layout or singles_in(_joined(layout)) >= _ENOUGH_SINGLES


def can_fill(layout: Layout, shape: Shape) -> bool:
    return fits_any_shape(layout) or _Filler(layout, shape.counts()).fill() is not None


def filled(layout: Layout, pile: Sequence[Card]) -> list[list[Card]]:
    """Return the pile's cards in playing order, streak by streak. The pile must fit the layout."""
    jacks = [card for card in pile if card.rank is Rank.JACK]
    ranks = [[card for card in pile if card.rank is rank] for rank in Rank if rank is not Rank.JACK]
    chosen = iter(_Filler(layout, [len(cards) for cards in ranks]).fill() or ())
    placed = {
        (streak, index): [card for sign in pattern for card in _draw(sign, jacks, ranks, chosen)]
        for streak, patterns in enumerate(layout)
        for index, pattern in enumerate(patterns)
        if pattern != XERI
    }
    paired = iter(card for cards in ranks for card in cards)
    return [
        [
            card
            for index, pattern in enumerate(patterns)
            for card in ([next(paired), next(paired)] if pattern == XERI else placed[streak, index])
        ]
        for streak, patterns in enumerate(layout)
    ]


def _draw(
    sign: str, jacks: list[Card], ranks: list[list[Card]], chosen: Iterator[int]
) -> list[Card]:
    if sign == "J":
        return [jacks.pop()]
    cards = ranks[next(chosen)]
    return [cards.pop() for _ in range(_width(sign))]


def _width(sign: str) -> int:
    return 2 if sign.isupper() else 1


def _joined(layout: Layout) -> str:
    """Join a layout's patterns, without the xeris, since any remaining pairs will do for those."""
    return "".join(pattern for streak in layout for pattern in streak if pattern != XERI)


class _Filler:
    """Searches depth first, treating ranks with equally many cards left as interchangeable."""

    def __init__(self, layout: Layout, counts: list[int]) -> None:
        self._signs = _joined(layout).replace("Jd", "Jx").replace("JD", "JX").replace("J", "")
        self._left = counts
        self._dead_ends: set[tuple[int, ...]] = set()

    def fill(self, at: int = 0, previous: int = -1) -> list[int] | None:
        """Return the index of a rank for each sign from ``at`` on, leaving out the Jacks."""
        left = self._left
        if sum(count % 2 for count in left) > singles_in(self._signs[at:]):
            return None
        if at == len(self._signs):
            return []
        sign = self._signs[at]
        barred = previous if sign in "dD" else -1
        state = (at, left[barred] if barred >= 0 else 0, *sorted(left))
        if state in self._dead_ends:
            return None
        width = _width(sign)
        ranks = {count: rank for rank, count in enumerate(left) if rank != barred}
        for count, rank in sorted(ranks.items(), reverse=True):
            if count >= width:
                left[rank] -= width
                rest = self.fill(at + 1, rank)
                left[rank] += width
                if rest is not None:
                    return [rank, *rest]
        self._dead_ends.add(state)
        return None
