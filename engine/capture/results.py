"""Lists the results that agree with a claim, and finds what the possible ones have in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.capture.budget import Budget, Undecided
from engine.capture.claims import RoundClaim, SideClaim
from engine.capture.rules import JACKS, CaptureRules, Result

SEARCH_STEPS = 20_000
ADVICE_STEPS = 1_500
"""The budget for trying out a correction. One that is hard to prove is unlikely to be right."""


class KnownResult(NamedTuple):
    """Holds a side's result, with ``None`` wherever the possible results differ."""

    cards: int | None
    points: int | None
    xeris: int | None
    jack_xeris: int | None
    most_cards: int | None
    most_clubs: int | None
    total: int | None


class Verdict(NamedTuple):
    sides: tuple[KnownResult, KnownResult]
    is_proved: bool
    """Whether a round was found. If not, the search ran out of steps before it could tell."""


class _Scoring(NamedTuple):
    """Stands for the results that differ only in the size of the first pile."""

    sizes: Sequence[int]
    points: int
    xeris: tuple[tuple[int, int], tuple[int, int]]
    clubs: tuple[int, int]

    def results(self, rules: CaptureRules) -> Iterator[Result]:
        pack, (ours, theirs) = rules.pack, self.xeris
        fewest, most = rules.fewest_cards(sum(ours)), pack.size - rules.fewest_cards(sum(theirs))
        for cards in self.sizes:
            if fewest <= cards <= most:
                yield (
                    rules.side_result(cards, self.points, *ours, self.clubs[0]),
                    rules.side_result(
                        pack.size - cards, pack.points - self.points, *theirs, self.clubs[1]
                    ),
                )


def candidate_results(claim: RoundClaim) -> Iterator[Result]:
    """Yield every result that agrees with the claim, whether or not it could be played."""
    for scoring in _scorings(claim):
        yield from scoring.results(claim.rules)


def possible_results(claim: RoundClaim, budget: Budget | None = None) -> Iterator[Result]:
    """Yield every result that agrees with the claim and that real play is known to reach."""
    is_possible = claim.judge(budget or Budget(SEARCH_STEPS))
    for result in candidate_results(claim):
        with suppress(Undecided):
            if is_possible(result):
                yield result


@lru_cache(maxsize=4096)
def verdict(claim: RoundClaim) -> Verdict | None:
    """Return what all the possible results have in common, or ``None`` if there is none.

    The search stops as soon as two results score differently. One total is then ``None``, and the
    other figures must not be trusted. A result that the search cannot decide counts as possible.
    """
    is_possible, is_proved = claim.judge(Budget(SEARCH_STEPS)), False
    shared: tuple[KnownResult, KnownResult] | None = None
    for scoring in _scorings(claim):
        for result in scoring.results(claim.rules):
            merged = _shared(shared, result)
            if merged == shared and is_proved:
                if merged[0].cards is None:
                    break  # The other sizes have nothing to add either.
                continue
            with suppress(Undecided):
                if not is_possible(result):
                    continue
                is_proved = True
            shared = merged
            if shared[0].total is None or shared[1].total is None:
                return Verdict(shared, is_proved)
    return shared and Verdict(shared, is_proved)


def known_results(claim: RoundClaim) -> tuple[KnownResult, KnownResult] | None:
    """Return the sides' results from the claim's ``verdict``, if it has one."""
    found = verdict(claim)
    return found.sides if found else None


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
    rules: CaptureRules, entry: SideClaim, points: range, bonus: int, only_totals: bool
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


def _xeri_counts(
    rules: CaptureRules, entry: SideClaim, only_totals: bool
) -> Iterable[tuple[int, int]]:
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
