"""Decides whether some deal and some play lead to a result, and finds such a round.

Any order of the pack with a legal opening is a round, since the hands can be dealt to fit. Once it
is fixed who captures first and how often the captures change side, the two piles no longer depend
on each other. Each is then searched alone, first by its counts and, if that is not enough, by its
shape.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, zip_longest
from typing import NamedTuple

from engine.capture.rules import JACKS, TABLE_CARDS, Result, SideResult
from engine.cards import Card
from engine.xeri.layouts import Layout, PileCounts, Role, layouts
from engine.xeri.ranks import Shape, can_fill, filled, fits_any_shape
from engine.xeri.rules import Rules
from engine.xeri.splits import Composition, Splits

_LEADER_OPENS, _DEALER_OPENS = TABLE_CARDS + 1, TABLE_CARDS + 2


class ExampleRound(NamedTuple):
    dealer: int
    order: list[Card]
    """The opening pile, bottom first, and then every play."""


class _Plan(NamedTuple):
    """Describes one way for a round to go that the counts of both piles allow."""

    dealer: int
    first: int
    composition: Composition
    roles: tuple[Role, Role]
    counts: tuple[PileCounts, PileCounts]
    any_shape_fits: bool


def is_possible(rules: Rules, splits: Splits, result: Result, dealer: int | None) -> bool:
    return any(
        plan.any_shape_fits or any(_piles(rules, splits, result[0], plan))
        for plan in _plans(rules, splits, result, dealer)
    )


def example_rounds(
    rules: Rules, splits: Splits, result: Result, dealer: int | None
) -> Iterator[ExampleRound]:
    """Yield rounds with this result. There is at least one if the result is possible."""
    for plan in _plans(rules, splits, result, dealer):
        for pile, (ours, theirs) in _piles(rules, splits, result[0], plan):
            streaks = filled(ours, pile), filled(theirs, sorted(rules.pack.cards.difference(pile)))
            turns = zip_longest(streaks[plan.first], streaks[1 - plan.first], fillvalue=())
            yield ExampleRound(plan.dealer, [card for turn in turns for card in chain(*turn)])


def _plans(rules: Rules, splits: Splits, result: Result, dealer: int | None) -> Iterator[_Plan]:
    ours, theirs = result
    for composition in splits.compositions(ours.cards, ours.points):
        counts = (
            _pile_counts(ours, composition.jacks, composition.odd_ranks),
            _pile_counts(theirs, JACKS - composition.jacks, composition.odd_ranks),
        )
        for first, roles in _roles(counts, dealer):
            if (one := _first_layout(rules, roles[0], counts[0])) is None:
                continue
            if (other := _first_layout(rules, roles[1], counts[1])) is not None:
                deals = first if roles[first].opening == _DEALER_OPENS else 1 - first
                any_shape_fits = fits_any_shape(one) and fits_any_shape(other)
                yield _Plan(deals, first, composition, roles, counts, any_shape_fits)


def _pile_counts(take: SideResult, jacks: int, odd_ranks: int) -> PileCounts:
    pairs = (take.cards - jacks - odd_ranks) // 2
    return PileCounts(take.cards, jacks, pairs, take.xeris, take.jack_xeris)


def _roles(
    counts: tuple[PileCounts, PileCounts], dealer: int | None
) -> Iterator[tuple[int, tuple[Role, Role]]]:
    """Yield who captures first and each side's role, with the fewest changes of side first."""
    most = counts[0].most_streaks, counts[1].most_streaks
    both_captured = counts[0].cards > 0 and counts[1].cards > 0
    for changes in range(both_captured, 2 * min(most) + 1):
        for first in (0, 1):
            if most[first] > changes // 2:
                for deals in (1, 0) if dealer is None else (dealer,):
                    opening = _DEALER_OPENS if first == deals else _LEADER_OPENS
                    opener = Role(opening, changes // 2, last=changes % 2 == 0)
                    other = Role(0, (changes + 1) // 2, last=changes % 2 == 1)
                    yield first, (other, opener) if first else (opener, other)


def _piles(
    rules: Rules, splits: Splits, take: SideResult, plan: _Plan
) -> Iterator[tuple[list[Card], tuple[Layout, Layout]]]:
    """Yield the first side's piles that let the round follow this plan, with both layouts."""
    roles, counts = plan.roles, plan.counts
    for shape in splits.shapes(take.cards, plan.composition):
        if (ours := _fitting_layout(rules, roles[0], counts[0], shape)) is None:
            continue
        if (theirs := _fitting_layout(rules, roles[1], counts[1], shape.complement())) is None:
            continue
        if (pile := splits.pile(shape, plan.composition.jacks, take.points)) is not None:
            yield pile, (ours, theirs)


@lru_cache(maxsize=8192)
def _first_layout(rules: Rules, role: Role, counts: PileCounts) -> Layout | None:
    return next(layouts(rules, role, counts), None)


@lru_cache(maxsize=8192)
def _fitting_layout(rules: Rules, role: Role, counts: PileCounts, shape: Shape) -> Layout | None:
    return next((each for each in layouts(rules, role, counts) if can_fill(each, shape)), None)
