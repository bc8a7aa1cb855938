"""Holds what three or four players say they took, and finds the results that agree with it."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations, product
from typing import NamedTuple

from engine.capture.budget import Budget, Undecided
from engine.capture.claims import SideClaim, card_points_of
from engine.capture.piles import Pile, pile_of
from engine.capture.results import KnownResult, only, ways_to_score
from engine.capture.rules import JACKS, TABLE_CARDS
from engine.xeri.alone.plans import Seating, fewest_cards_for
from engine.xeri.alone.shares import FoundRound, Shares, Take
from engine.xeri.play import Round
from engine.xeri.rules import Rules

_STEPS = 100_000


class TableClaim(NamedTuple):
    """Holds every player's entry.

    If the dealer is known, the players sit in the order of ``sides``. If not, they may sit anyhow.
    """

    rules: Rules
    sides: tuple[SideClaim, ...]
    dealer: int | None = None

    @property
    def points_include_bonus(self) -> bool:
        """Whether the ``points`` make a whole round, and so were counted with the bonus."""
        points = [side.points for side in self.sides if not side.points_without_bonus]
        whole = sum(filter(None, points)) == self.rules.round_points > self.rules.pack.points
        return whole and None not in points and len(points) == len(self.sides)

    @property
    def has_only_totals(self) -> bool:
        return all(side == SideClaim(total=side.total) for side in self.sides)

    def pile(self, side: int) -> Pile:
        return pile_of(self.rules.pack, self.sides[side].listed, self.sides[side].tally)

    def sizes(self, side: int) -> range:
        """Return the numbers of cards that a side can have, going by its own entry."""
        pile, cards = self.pile(side), self.sides[side].cards
        sizes = range(pile.fewest, (pile.fewest if pile.is_whole else pile.most) + 1)
        return sizes if cards is None else only(cards, sizes)

    def cards(self, side: int) -> int | None:
        """Return the number of a side's cards, if its own entry gives it."""
        pile, cards = self.pile(side), self.sides[side].cards
        return pile.fewest if cards is None and pile.is_whole else cards

    def card_points(self, side: int) -> int | None:
        """Return the points in a side's cards, if its own entry gives them."""
        return card_points_of(self.sides[side], self.pile(side), self.points_include_bonus)

    def seatings(self) -> list[Seating]:
        sides = range(len(self.sides))
        if self.dealer is None:
            return list(permutations(sides))
        return [(*sides[self.dealer + 1 :], *sides[: self.dealer + 1])]


class Finding(NamedTuple):
    """Holds what the possible results have in common. Totals that differ are ``None``."""

    sides: tuple[KnownResult, ...]
    example: FoundRound | None
    """A round with such a result, unless the search ran out of steps before it could tell."""


class _Scoring(NamedTuple):
    """Stands for the results that differ only in the sizes of the piles."""

    most_cards: int | None
    """The side that has more cards than each of the others."""
    takes: tuple[Take, ...]
    sizes: tuple[Sequence[int], ...]

    def known(self, rules: Rules) -> tuple[KnownResult, ...]:
        fewest, most = (sum(sizes[end] for sizes in self.sizes) for end in (0, -1))
        known = []
        for side, (take, sizes) in enumerate(zip(self.takes, self.sizes, strict=True)):
            low = max(sizes[0], rules.pack.size - most + sizes[-1])
            high = min(sizes[-1], rules.pack.size - fewest + sizes[0])
            bonus = rules.most_cards * (side == self.most_cards)
            total = take.points + bonus + rules.xeri_points(take.xeris, take.jack_xeris)
            known.append(KnownResult(low if low == high else None, *take[1:], bonus, 0, total))
        return tuple(known)


@lru_cache(maxsize=1024)
def check(claim: TableClaim, steps: int = _STEPS) -> Finding | None:
    """Return what the possible results have in common, or ``None`` if there is none.

    The search stops as soon as two results score differently. If it runs out of steps, whatever
    adds up is taken to be possible.
    """
    rules = claim.rules
    shares = Shares(
        rules, list(map(claim.pile, range(len(claim.sides)))), claim.seatings(), Budget(steps)
    )
    finding: Finding | None = None
    for scoring in _scorings(claim, shares):
        known = scoring.known(rules)
        sizes = _size_lists(claim, scoring)
        if finding and all(
            old.total == new.total for old, new in zip(finding.sides, known, strict=True)
        ):
            # It cannot change the score, so it only makes the figures that differ unknown.
            if next(sizes, None):
                finding = finding._replace(sides=_shared(finding.sides, known))
            continue
        try:
            found = (shares.find_round(_sized(scoring.takes, each)) for each in sizes)
            if (example := next(filter(None, found), None)) is None:
                continue
        except Undecided:
            example = None
        if finding:
            return finding._replace(sides=_shared(finding.sides, known))
        finding = Finding(known, example)
    return finding


def replayed(rules: Rules, found: FoundRound) -> Round:
    """Play a round that the search found. Its sides are numbered by their seats."""
    seats = len(found.seating)
    game = Round(rules, seats, found.order[:TABLE_CARDS], sides=seats)
    for card in found.order[TABLE_CARDS:]:
        game.play(card)
    return game


def _shared(ours: Sequence[KnownResult], theirs: Sequence[KnownResult]) -> tuple[KnownResult, ...]:
    return tuple(
        KnownResult(*(old if old == new else None for old, new in zip(one, other, strict=True)))
        for one, other in zip(ours, theirs, strict=True)
    )


def _sized(takes: Sequence[Take], sizes: Sequence[int]) -> list[Take]:
    return [take._replace(cards=cards) for take, cards in zip(takes, sizes, strict=True)]


def _scorings(claim: TableClaim, shares: Shares) -> Iterator[_Scoring]:
    listed = [card for entry in claim.sides for card in entry.listed]
    if len(set(listed)) < len(listed) or any(entry.most_clubs for entry in claim.sides):
        return
    sides, pack = range(len(claim.sides)), claim.rules.pack

    @cache
    def sizes(side: int, take: Take) -> list[int]:
        return [n for n in claim.sizes(side) if shares.can_hold(side, take._replace(cards=n))]

    for most_cards in _who_may_have_most(claim):
        ways = [_ways(claim, side, side == most_cards) for side in sides]
        for points in _adding_up([list(each) for each in ways], pack.points):
            for xeris in product(*(each[held] for each, held in zip(ways, points, strict=True))):
                takes = tuple(
                    Take(0, held, *made) for held, made in zip(points, xeris, strict=True)
                )
                enough_cards = fewest_cards_for(list(map(sum, xeris))) <= pack.size
                if enough_cards and 2 * sum(take.jack_xeris for take in takes) <= JACKS:
                    possible = tuple(map(sizes, sides, takes))
                    if all(possible):
                        yield _Scoring(most_cards, takes, possible)


def _who_may_have_most(claim: TableClaim) -> list[int | None]:
    claimed = {side for side, entry in enumerate(claim.sides) if entry.most_cards}
    tied = any(entry.split for entry in claim.sides)
    ahead = [side for side, entry in enumerate(claim.sides) if not (entry.fewer_cards or tied)]
    return [side for side in (*ahead, None) if claimed <= {side}]


def _ways(claim: TableClaim, side: int, has_most: bool) -> dict[int, list[tuple[int, int]]]:
    entry, points = claim.sides[side], claim.pile(side).points
    bonus = claim.rules.most_cards * has_most
    if entry.points is not None:
        points = only(entry.points - bonus * claim.points_include_bonus, points)
    return ways_to_score(claim.rules, entry, points, bonus, claim.has_only_totals)


def _size_lists(claim: TableClaim, scoring: _Scoring) -> Iterator[tuple[int, ...]]:
    """Yield the sizes that the piles can have, with the most even first."""
    size, leader = claim.rules.pack.size, scoring.most_cards
    for top in range(size // len(claim.sides), size + 1):
        options = [
            [
                cards
                for cards in reversed(sizes)
                if (
                    cards == top
                    if side == leader or entry.split
                    else cards < top + (leader is None)
                )
            ]
            for side, (entry, sizes) in enumerate(zip(claim.sides, scoring.sizes, strict=True))
        ]
        for each in _adding_up(options, size):
            if leader is not None or each.count(top) > 1:
                yield each


def _adding_up(options: Sequence[Sequence[int]], total: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to take one number from every list so that they make the total."""
    if not all(options):
        return
    first, *others = options
    if not others:
        yield from [(total,)] if total in first else []
        return
    low, high = sum(map(min, others)), sum(map(max, others))
    for number in sorted(first, key=lambda number: abs(number * len(options) - total)):
        if low <= total - number <= high:
            yield from ((number, *rest) for rest in _adding_up(others, total - number))
