"""What the two sides say they took, and the results that agree with it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.cards import Card
from engine.xeri.rules import JACKS, Result, Rules
from engine.xeri.search import fewest_cards, is_possible
from engine.xeri.splits import Splits, splits_of


class Said(NamedTuple):
    """One side's entry. Whatever it does not mention keeps its default."""

    cards: int | None = None
    points: int | None = None
    xeris: int | None = None
    jack_xeris: int | None = None
    total: int | None = None
    listed: tuple[Card, ...] = ()
    most_cards: bool = False
    split: bool = False
    most_clubs: bool = False


class Known(NamedTuple):
    """A side's take, with ``None`` wherever the possible results differ."""

    cards: int | None
    points: int | None
    xeris: int | None
    jack_xeris: int | None
    most_cards: int | None
    most_clubs: int | None
    total: int | None


class Account(NamedTuple):
    rules: Rules
    said: tuple[Said, Said]
    dealer: int | None = None
    seats: int = 2

    @property
    def points_include_bonus(self) -> bool:
        """Two ``points`` that make up a whole round were counted with the bonus."""
        ours, theirs = self.said[0].points, self.said[1].points
        if ours is None or theirs is None:
            return False
        return ours + theirs == self.rules.round_points > self.rules.pack.points

    @property
    def is_lone_total(self) -> bool:
        return any(
            ours.total is not None and ours == Said(total=ours.total) and theirs == Said()
            for ours, theirs in (self.said, self.said[::-1])
        )

    @property
    def search_rules(self) -> Rules:
        """With four at the table the shown card rules out no result, as a partner can help."""
        return self.rules if self.seats == 2 else self.rules._replace(show_bottom_card=False)

    def lists_whole_pile(self, side: int) -> bool:
        return not self.rules.pack.scoring.issuperset(self.said[side].listed)

    def ruled_out(self, side: int) -> frozenset[Card]:
        """The cards that a side would have listed if it had them."""
        pack, listed = self.rules.pack, self.said[side].listed
        if not listed:
            return frozenset()
        return (pack.cards if self.lists_whole_pile(side) else pack.scoring).difference(listed)

    def held(self, side: int) -> frozenset[Card]:
        """The cards that a side is known to have."""
        return self.ruled_out(1 - side).union(self.said[side].listed)

    def splits(self) -> Splits:
        return splits_of(self.rules.pack, self.held(0), self.held(1))

    def sizes(self, side: int) -> range:
        """How many cards a side can have by its own entry."""
        said, pack = self.said[side], self.rules.pack
        fewest = max(len(said.listed), pack.half + 1 if said.most_cards else 0)
        most = len(said.listed) if self.lists_whole_pile(side) else pack.size
        for exact in (said.cards, pack.half if said.split else None):
            if exact is not None:
                fewest, most = max(fewest, exact), min(most, exact)
        return range(fewest, most + 1)

    def agreed_sizes(self, side: int) -> range:
        """How many cards a side can have by both entries."""
        ours, theirs, end = self.sizes(side), self.sizes(1 - side), self.rules.pack.size + 1
        return range(max(ours.start, end - theirs.stop), min(ours.stop, end - theirs.start))

    def card_points(self, side: int) -> int | None:
        """The points in a side's cards, where its own entry gives them."""
        said = self.said[side]
        if said.points is not None and not self.points_include_bonus:
            return said.points
        return self.rules.pack.points_in(said.listed) if said.listed else None


class _Scoring(NamedTuple):
    """A result but for the size of the first pile, which is one of ``sizes``."""

    sizes: Sequence[int]
    points: int
    xeris: tuple[tuple[int, int], tuple[int, int]]
    clubs: tuple[int, int]

    def results(self, rules: Rules) -> Iterator[Result]:
        pack, (ours, theirs) = rules.pack, self.xeris
        fewest, most = fewest_cards(rules, sum(ours)), pack.size - fewest_cards(rules, sum(theirs))
        for cards in self.sizes:
            if fewest <= cards <= most:
                yield (
                    rules.take(cards, self.points, *ours, self.clubs[0]),
                    rules.take(
                        pack.size - cards, pack.points - self.points, *theirs, self.clubs[1]
                    ),
                )


def possible_results(account: Account) -> Iterator[Result]:
    rules, splits = account.search_rules, account.splits()
    for scoring in _scorings(account):
        for result in scoring.results(rules):
            if is_possible(rules, splits, result, account.dealer):
                yield result


@lru_cache(maxsize=4096)
def settle(account: Account) -> tuple[Known, Known] | None:
    """What all the possible results share, or ``None`` if there is none.

    It stops as soon as two of them score differently, and then only the totals can be trusted.
    """
    rules, splits = account.search_rules, account.splits()
    shared: tuple[Known, Known] | None = None
    for scoring in _scorings(account):
        for result in scoring.results(rules):
            merged = _shared(shared, result)
            if merged == shared:
                if merged[0].cards is None:
                    break  # The other sizes have nothing to add either.
            elif is_possible(rules, splits, result, account.dealer):
                shared = merged
                if shared[0].total is None or shared[1].total is None:
                    return shared
    return shared


def _shared(known: tuple[Known, Known] | None, result: Result) -> tuple[Known, Known]:
    ours, theirs = (
        Known(*[old if old == new else None for old, new in zip(side, take, strict=True)])
        for side, take in zip(known or result, result, strict=True)
    )
    return ours, theirs


def _scorings(account: Account) -> Iterator[_Scoring]:
    rules, pack = account.rules, account.rules.pack
    if any(len(set(said.listed)) < len(said.listed) for said in account.said):
        return
    for sizes, clubs in product(_sizes_by_majority(account), _club_bonuses(account)):
        ours = _ways_to_score(account, 0, rules.majority_bonus(sizes[0]) + clubs[0])
        theirs = _ways_to_score(account, 1, rules.majority_bonus(pack.size - sizes[0]) + clubs[1])
        # An even share comes first: it is the likeliest to be possible.
        for points in sorted(ours, key=lambda points: abs(2 * points - pack.points)):
            for xeris in product(ours[points], theirs.get(pack.points - points, ())):
                if 2 * (xeris[0][1] + xeris[1][1]) <= JACKS:
                    yield _Scoring(sizes, points, xeris, clubs)


def _sizes_by_majority(account: Account) -> list[range]:
    """The first pile's sizes, ahead, behind and level, each from the most even outwards."""
    sizes, half = account.agreed_sizes(0), account.rules.pack.half
    ahead = range(max(sizes.start, half + 1), sizes.stop)
    behind = range(sizes.start, min(sizes.stop, half))[::-1]
    level = range(half, half + (half in sizes))
    return [each for each in (ahead, behind, level) if each]


def _club_bonuses(account: Account) -> list[tuple[int, int]]:
    bonus, (ours, theirs) = account.rules.most_clubs, account.said
    if not bonus:
        return [] if ours.most_clubs or theirs.most_clubs else [(0, 0)]
    return [(bonus, 0)] * (not theirs.most_clubs) + [(0, bonus)] * (not ours.most_clubs)


def _ways_to_score(account: Account, side: int, bonus: int) -> dict[int, list[tuple[int, int]]]:
    """By card points, the counts of plain and Jack xeris that agree with a side's entry."""
    rules, said = account.rules, account.said[side]
    points = range(rules.pack.points + 1)
    if said.listed:
        points = _only(rules.pack.points_in(said.listed), points)
    if said.points is not None:
        points = _only(said.points - (bonus if account.points_include_bonus else 0), points)
    xeris = list(_xeri_counts(account, side))
    if said.total is None:
        return dict.fromkeys(points if xeris else (), xeris)
    ways: dict[int, list[tuple[int, int]]] = {}
    for counts in xeris:
        if (rest := said.total - bonus - rules.xeri_points(*counts)) in points:
            ways.setdefault(rest, []).append(counts)
    return ways


def _xeri_counts(account: Account, side: int) -> Iterable[tuple[int, int]]:
    rules, said = account.rules, account.said[side]
    most = rules.pack.half
    if said.total is not None and rules.xeri:
        most = min(most, said.total // rules.xeri)
    plain, by_jack = range(most + 1), range(JACKS // 2 + 1)
    unsaid_is_open = said.total is not None or account.is_lone_total
    return product(
        _counts(said.xeris, plain if rules.has_xeris else range(1), unsaid_is_open),
        _counts(said.jack_xeris, by_jack if rules.has_jack_xeris else range(1), unsaid_is_open),
    )


def _counts(said: int | None, conceivable: range, unsaid_is_open: bool) -> range:
    return conceivable if said is None and unsaid_is_open else _only(said or 0, conceivable)


def _only(number: int, among: range) -> range:
    return range(number, number + (number in among))
