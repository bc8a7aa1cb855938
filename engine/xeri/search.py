"""Whether some deal and some play lead to a result, and a round to show for it.

Any order of the pack with a legal opening is a round, since the hands can be dealt to fit. Once
it is fixed who captures first and how often the captures change side, the two piles no longer
depend on each other, and each is searched alone: by its counts, then if need be by its shape.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, zip_longest
from typing import NamedTuple

from engine.cards import Card
from engine.xeri.layouts import Layout, Role, Tally, layouts
from engine.xeri.ranks import Shape, can_fill, filled, is_ample
from engine.xeri.rules import JACKS, TABLE_CARDS, Result, Rules, Take
from engine.xeri.splits import Makeup, Splits

_LEADER_OPENS, _DEALER_OPENS = TABLE_CARDS + 1, TABLE_CARDS + 2


class Witness(NamedTuple):
    dealer: int
    order: list[Card]
    """The opening pile, bottom first, and then every play."""


class _Course(NamedTuple):
    """One way for a round to go that the counts of both piles allow."""

    dealer: int
    first: int
    makeup: Makeup
    roles: tuple[Role, Role]
    tallies: tuple[Tally, Tally]
    ample: bool


def is_possible(rules: Rules, splits: Splits, result: Result, dealer: int | None) -> bool:
    if rules.capture_by_sums:
        return _adds_up(rules, splits, result[0])
    return any(
        course.ample or any(_piles(rules, splits, result[0], course))
        for course in _courses(rules, splits, result, dealer)
    )


def witnesses(
    rules: Rules, splits: Splits, result: Result, dealer: int | None
) -> Iterator[Witness]:
    """Rounds with this result: at least one, if it is possible."""
    for course in _courses(rules, splits, result, dealer):
        for pile, (ours, theirs) in _piles(rules, splits, result[0], course):
            stints = filled(ours, pile), filled(theirs, sorted(rules.pack.cards.difference(pile)))
            turns = zip_longest(stints[course.first], stints[1 - course.first], fillvalue=())
            yield Witness(course.dealer, [card for turn in turns for card in chain(*turn)])


def fewest_cards(rules: Rules, xeris: int) -> int:
    """The smallest pile that holds so many xeris of either kind."""
    earlier_capture = 3 if xeris and not rules.capture_by_sums else 0
    return 2 * xeris + earlier_capture


def _adds_up(rules: Rules, splits: Splits, take: Take) -> bool:
    """All that is asked of the games that capture by sums."""
    clubs = splits.club_counts(take.cards, take.points)
    if not rules.most_clubs:
        return bool(clubs)
    in_pack = rules.pack.size // 4
    return any((2 * count > in_pack) == bool(take.most_clubs) for count in clubs)


def _courses(rules: Rules, splits: Splits, result: Result, dealer: int | None) -> Iterator[_Course]:
    ours, theirs = result
    for makeup in splits.makeups(ours.cards, ours.points):
        tallies = (
            _tally(ours, makeup.jacks, makeup.odd_ranks),
            _tally(theirs, JACKS - makeup.jacks, makeup.odd_ranks),
        )
        for first, roles in _roles(tallies, dealer):
            if (one := _first_layout(rules, roles[0], tallies[0])) is None:
                continue
            if (other := _first_layout(rules, roles[1], tallies[1])) is not None:
                deals = first if roles[first].opening == _DEALER_OPENS else 1 - first
                ample = is_ample(one) and is_ample(other)
                yield _Course(deals, first, makeup, roles, tallies, ample)


def _tally(take: Take, jacks: int, odd_ranks: int) -> Tally:
    pairs = (take.cards - jacks - odd_ranks) // 2
    return Tally(take.cards, jacks, pairs, take.xeris, take.jack_xeris)


def _roles(
    tallies: tuple[Tally, Tally], dealer: int | None
) -> Iterator[tuple[int, tuple[Role, Role]]]:
    """Who captures first, and each side's role, by rising number of changes of side."""
    most = tallies[0].most_stints, tallies[1].most_stints
    both_captured = tallies[0].cards > 0 and tallies[1].cards > 0
    for changes in range(both_captured, 2 * min(most) + 1):
        for first in (0, 1):
            if most[first] > changes // 2:
                for deals in (1, 0) if dealer is None else (dealer,):
                    opening = _DEALER_OPENS if first == deals else _LEADER_OPENS
                    opener = Role(opening, changes // 2, last=changes % 2 == 0)
                    other = Role(0, (changes + 1) // 2, last=changes % 2 == 1)
                    yield first, (other, opener) if first else (opener, other)


def _piles(
    rules: Rules, splits: Splits, take: Take, course: _Course
) -> Iterator[tuple[list[Card], tuple[Layout, Layout]]]:
    """The first side's piles that let the round take this course, with both layouts."""
    roles, tallies = course.roles, course.tallies
    for shape in splits.shapes(take.cards, course.makeup):
        if (ours := _fitting_layout(rules, roles[0], tallies[0], shape)) is None:
            continue
        if (theirs := _fitting_layout(rules, roles[1], tallies[1], shape.complement())) is None:
            continue
        if (pile := splits.pile(shape, course.makeup.jacks, take.points)) is not None:
            yield pile, (ours, theirs)


@lru_cache(maxsize=8192)
def _first_layout(rules: Rules, role: Role, tally: Tally) -> Layout | None:
    return next(layouts(rules, role, tally), None)


@lru_cache(maxsize=8192)
def _fitting_layout(rules: Rules, role: Role, tally: Tally, shape: Shape) -> Layout | None:
    return next((each for each in layouts(rules, role, tally) if can_fill(each, shape)), None)
