"""Holds what the two sides say they took, and finds the results that agree with it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.cards import Card
from engine.xeri.piles import Pile, Tally, pile_of, rank_counts
from engine.xeri.rules import CLUBS, JACKS, Result, Rules
from engine.xeri.search import fewest_cards, is_possible
from engine.xeri.splits import Splits, splits_of


class SideClaim(NamedTuple):
    """Holds one side's entry. Whatever the entry does not mention keeps its default."""

    cards: int | None = None
    points: int | None = None
    xeris: int | None = None
    jack_xeris: int | None = None
    total: int | None = None
    listed: tuple[Card, ...] = ()
    most_cards: bool = False
    split: bool = False
    most_clubs: bool = False
    fewer_cards: bool = False
    clubs: int | None = None
    tally: Tally | None = None
    points_without_bonus: bool = False
    """Whether the entry says outright that ``points`` are only those in the cards."""


class KnownResult(NamedTuple):
    """Holds a side's result, with ``None`` wherever the possible results differ."""

    cards: int | None
    points: int | None
    xeris: int | None
    jack_xeris: int | None
    most_cards: int | None
    most_clubs: int | None
    total: int | None


class RoundClaim(NamedTuple):
    """Holds both sides' entries, with the rules and what is known about the table."""

    rules: Rules
    sides: tuple[SideClaim, SideClaim]
    dealer: int | None = None
    seats: int = 2

    @property
    def points_include_bonus(self) -> bool:
        """Whether the two ``points`` make a whole round, and so were counted with the bonus."""
        ours, theirs = self.sides[0].points, self.sides[1].points
        if ours is None or theirs is None or any(side.points_without_bonus for side in self.sides):
            return False
        return ours + theirs == self.rules.round_points > self.rules.pack.points

    @property
    def is_lone_total(self) -> bool:
        return any(
            ours.total is not None and ours == SideClaim(total=ours.total) and theirs == SideClaim()
            for ours, theirs in (self.sides, self.sides[::-1])
        )

    @property
    def search_rules(self) -> Rules:
        """The rules to search under.

        With four players the shown bottom card rules out no result, because a partner can help.
        """
        return self.rules if self.seats == 2 else self.rules._replace(show_bottom_card=False)

    def pile(self, side: int) -> Pile:
        """Return what the cards that a side lists or tallies say about its pile."""
        return pile_of(self.rules.pack, self.sides[side].listed, self.sides[side].tally)

    def held(self, side: int) -> frozenset[Card]:
        """Return the cards that a side is known to have."""
        return self.pile(side).held | self.pile(1 - side).ruled_out

    def club_counts(self) -> set[int]:
        """Return the first side's number of clubs according to each entry that gives one."""
        ours, theirs = (entry.clubs for entry in self.sides)
        return {
            count
            for count in (ours, None if theirs is None else CLUBS - theirs)
            if count is not None
        }

    def splits(self) -> list[Splits]:
        """Return the ways to share the pack, with one item for each way to share the faces."""
        if len(clubs := self.club_counts()) > 1:
            return []
        held, lacked = self.held(0), self.held(1)
        return [
            splits_of(self.rules.pack, held, lacked, counts, min(clubs, default=None))
            for counts in rank_counts(self.pile(0), self.pile(1))
        ]

    def sizes(self, side: int) -> range:
        """Return the numbers of cards that a side can have, going by its own entry."""
        entry, pack, pile = self.sides[side], self.rules.pack, self.pile(side)
        fewest = max(pile.fewest, pack.half + 1 if entry.most_cards else 0)
        most = pile.fewest if pile.is_whole else pack.size
        most = min(most, pack.half - 1) if entry.fewer_cards else most
        for exact in (entry.cards, pack.half if entry.split else None):
            if exact is not None:
                fewest, most = max(fewest, exact), min(most, exact)
        return range(fewest, most + 1)

    def agreed_sizes(self, side: int) -> range:
        """Return the numbers of cards that a side can have, going by both entries."""
        ours, theirs, end = self.sizes(side), self.sizes(1 - side), self.rules.pack.size + 1
        return range(max(ours.start, end - theirs.stop), min(ours.stop, end - theirs.start))

    def card_points(self, side: int) -> int | None:
        """Return the points in a side's cards, if its own entry gives them."""
        return card_points_of(self.sides[side], self.pile(side), self.points_include_bonus)


def card_points_of(entry: SideClaim, pile: Pile, points_include_bonus: bool) -> int | None:
    """Return the points in the cards of one entry, if it gives them."""
    if entry.points is not None and not points_include_bonus:
        return entry.points
    return pile.points[0] if len(pile.points) == 1 and (entry.listed or entry.tally) else None


class _Scoring(NamedTuple):
    """Stands for the results that differ only in the size of the first pile."""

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
                    rules.side_result(cards, self.points, *ours, self.clubs[0]),
                    rules.side_result(
                        pack.size - cards, pack.points - self.points, *theirs, self.clubs[1]
                    ),
                )


def possible_results(claim: RoundClaim) -> Iterator[Result]:
    """Yield every result that agrees with the claim and that real play can reach."""
    rules, splits = claim.search_rules, claim.splits()
    for scoring in _scorings(claim):
        for result in scoring.results(rules):
            if any(is_possible(rules, each, result, claim.dealer) for each in splits):
                yield result


@lru_cache(maxsize=4096)
def known_results(claim: RoundClaim) -> tuple[KnownResult, KnownResult] | None:
    """Return what all the possible results have in common, or ``None`` if there is none.

    The search stops as soon as two results score differently. One total is then ``None``, and the
    other figures must not be trusted.
    """
    rules, splits = claim.search_rules, claim.splits()
    shared: tuple[KnownResult, KnownResult] | None = None
    for scoring in _scorings(claim):
        for result in scoring.results(rules):
            merged = _shared(shared, result)
            if merged == shared:
                if merged[0].cards is None:
                    break  # The other sizes have nothing to add either.
            elif any(is_possible(rules, each, result, claim.dealer) for each in splits):
                shared = merged
                if shared[0].total is None or shared[1].total is None:
                    return shared
    return shared


def _shared(
    known: tuple[KnownResult, KnownResult] | None, result: Result
) -> tuple[KnownResult, KnownResult]:
    ours, theirs = (
        KnownResult(*[old if old == new else None for old, new in zip(side, take, strict=True)])
        for side, take in zip(known or result, result, strict=True)
    )
    return ours, theirs


def _scorings(claim: RoundClaim) -> Iterator[_Scoring]:
    rules, pack = claim.rules, claim.rules.pack
    if any(len(set(entry.listed)) < len(entry.listed) for entry in claim.sides):
        return
    for sizes, clubs in product(_sizes_by_majority(claim), _club_bonuses(claim)):
        ours = _ways_to_score(claim, 0, rules.majority_bonus(sizes[0]) + clubs[0])
        theirs = _ways_to_score(claim, 1, rules.majority_bonus(pack.size - sizes[0]) + clubs[1])
        # An even share comes first: it is the likeliest to be possible.
        for points in sorted(ours, key=lambda points: abs(2 * points - pack.points)):
            for xeris in product(ours[points], theirs.get(pack.points - points, ())):
                if 2 * (xeris[0][1] + xeris[1][1]) <= JACKS:
                    yield _Scoring(sizes, points, xeris, clubs)


def _sizes_by_majority(claim: RoundClaim) -> list[range]:
    """Group the first pile's sizes into ahead, behind and level, with the most even first."""
    sizes, half = claim.agreed_sizes(0), claim.rules.pack.half
    ahead = range(max(sizes.start, half + 1), sizes.stop)
    behind = range(sizes.start, min(sizes.stop, half))[::-1]
    level = range(half, half + (half in sizes))
    return [each for each in (ahead, behind, level) if each]


def _club_bonuses(claim: RoundClaim) -> list[tuple[int, int]]:
    bonus, (ours, theirs) = claim.rules.most_clubs, claim.sides
    if not bonus:
        return [] if ours.most_clubs or theirs.most_clubs else [(0, 0)]
    return [(bonus, 0)] * (not theirs.most_clubs) + [(0, bonus)] * (not ours.most_clubs)


def _ways_to_score(claim: RoundClaim, side: int, bonus: int) -> dict[int, list[tuple[int, int]]]:
    rules, entry = claim.rules, claim.sides[side]
    points = claim.pile(side).points
    if entry.points is not None:
        points = only(entry.points - (bonus if claim.points_include_bonus else 0), points)
    return ways_to_score(rules, entry, points, bonus, claim.is_lone_total)


def ways_to_score(
    rules: Rules, entry: SideClaim, points: range, bonus: int, only_totals: bool
) -> dict[int, list[tuple[int, int]]]:
    """Map each of these card points to the counts of plain and Jack xeris that fit an entry.

    With ``only_totals``, nobody has counted xeris, so a side without an entry may have some.
    """
    xeris = list(_xeri_counts(rules, entry, only_totals))
    if entry.total is None:
        return dict.fromkeys(points if xeris else (), xeris)
    ways: dict[int, list[tuple[int, int]]] = {}
    for counts in xeris:
        if (rest := entry.total - bonus - rules.xeri_points(*counts)) in points:
            ways.setdefault(rest, []).append(counts)
    return ways


def _xeri_counts(rules: Rules, entry: SideClaim, only_totals: bool) -> Iterable[tuple[int, int]]:
    most = rules.pack.half
    if entry.total is not None and rules.xeri:
        most = min(most, entry.total // rules.xeri)
    plain, by_jack = range(most + 1), range(JACKS // 2 + 1)
    omitted_is_unknown = entry.total is not None or only_totals
    return product(
        _counts(entry.xeris, plain if rules.has_xeris else range(1), omitted_is_unknown),
        _counts(
            entry.jack_xeris, by_jack if rules.has_jack_xeris else range(1), omitted_is_unknown
        ),
    )


def _counts(entry: int | None, conceivable: range, omitted_is_unknown: bool) -> range:
    return conceivable if entry is None and omitted_is_unknown else only(entry or 0, conceivable)


def only(number: int, among: range) -> range:
    """Narrow a range to one number, or to nothing if the number is not in it."""
    return range(number, number + (number in among))
