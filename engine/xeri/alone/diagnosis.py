"""Explains why no round among three or four players fits a claim.

Only the search decides. The checks here explain its refusals, from the simplest to the hardest.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations

from engine.capture.diagnosis import xeri_sums
from engine.capture.reasons import NoSuchRound, Reason
from engine.capture.rules import JACKS
from engine.cards import Suit
from engine.xeri.alone.claims import TableClaim, check
from engine.xeri.claims import XeriReason


def diagnose(claim: TableClaim) -> NoSuchRound:
    """Return the simplest reason why no round fits the claim."""
    own = (fault for side in range(len(claim.sides)) for fault in _own_faults(claim, side))
    checks = (_misplaced_cards, _wrong_sums, _wrong_totals, _wrong_majority, _small_piles, _seating)
    found = chain(own, chain.from_iterable(rule(claim) for rule in checks))
    by_totals = any(entry.total is not None for entry in claim.sides)
    return next(
        found, NoSuchRound(Reason.FIGURES_DISAGREE if by_totals else XeriReason.NO_ORDER_AMONG)
    )


def _own_faults(claim: TableClaim, side: int) -> Iterator[NoSuchRound]:
    entry, pile = claim.sides[side], claim.pile(side)
    if entry.most_clubs:
        yield NoSuchRound(Reason.NO_CLUB_BONUS, side)
    if twice := [card for card, count in Counter(entry.listed).items() if count > 1]:
        yield NoSuchRound(Reason.LISTED_TWICE, side, cards=twice)
    for ranks, count in pile.counts.items():
        figures = {"count": count, "pack": len(Suit) * len(ranks)}
        if count > figures["pack"]:
            yield NoSuchRound(Reason.MORE_OF_A_RANK_THAN_PACK, side, figures, ranks=ranks)
        if not pile.count_range(ranks):
            yield NoSuchRound(Reason.TALLY_AGAINST_ITSELF, side, figures, ranks=ranks)
    yield from _wrong_figures(claim, side)


def _wrong_figures(claim: TableClaim, side: int) -> Iterator[NoSuchRound]:
    pile, pack = claim.pile(side), claim.rules.pack
    cards, points = claim.sides[side].cards, claim.card_points(side)
    if cards is not None and cards > pack.size:
        yield NoSuchRound(Reason.MORE_CARDS_THAN_PACK, side, {"cards": cards, "pack": pack.size})
    if cards is not None and not claim.sizes(side):
        too_many = cards > pile.most and not pile.is_whole
        reason = Reason.TOO_FEW_BLANKS if too_many else Reason.COUNT_AGAINST_LIST
        yield NoSuchRound(reason, side, {"cards": cards, "listed": pile.fewest, "most": pile.most})
    if points is None:
        return
    figures = {"points": points, "pack": pack.points, "listed": pile.points.start}
    if points > pack.points:
        yield NoSuchRound(Reason.MORE_POINTS_THAN_PACK, side, figures)
    if points not in pile.points:
        yield NoSuchRound(Reason.POINTS_AGAINST_LIST, side, figures)
    if cards is not None:
        fewest, most = pack.point_range(cards)
        if not fewest <= points <= most:
            figures = {"cards": cards, "points": points, "fewest": fewest, "most": most}
            yield NoSuchRound(Reason.POINTS_OUT_OF_REACH, side, figures)


def _misplaced_cards(claim: TableClaim) -> Iterator[NoSuchRound]:
    piles = [claim.pile(side) for side in range(len(claim.sides))]
    for one, other in combinations(range(len(piles)), 2):
        if in_both := piles[one].held & piles[other].held:
            yield NoSuchRound(Reason.IN_BOTH_PILES, one, cards=sorted(in_both), other=other)
    for ranks in dict.fromkeys(ranks for pile in piles for ranks in pile.counts):
        counts, whole = [pile.count_range(ranks) for pile in piles], len(Suit) * len(ranks)
        fewest, most = (sum(each[end] for each in counts) for end in (0, -1))
        if not fewest <= whole <= most:
            figures = {"count": fewest if fewest > whole else most, "pack": whole}
            yield NoSuchRound(XeriReason.TALLIES_SUM_AMONG, figures=figures, ranks=ranks)
    if unlisted := frozenset.intersection(*(pile.ruled_out for pile in piles)):
        yield NoSuchRound(XeriReason.IN_NO_PILE, cards=sorted(unlisted))


def _wrong_sums(claim: TableClaim) -> Iterator[NoSuchRound]:
    pack, sides = claim.rules.pack, range(len(claim.sides))
    for reason, told, whole in (
        (XeriReason.COUNTS_SUM_AMONG, list(map(claim.cards, sides)), pack.size),
        (XeriReason.POINTS_SUM_AMONG, list(map(claim.card_points, sides)), pack.points),
    ):
        counted = sum(filter(None, told))
        if counted > whole or (counted < whole and None not in told):
            yield NoSuchRound(reason, figures={"sum": counted, "pack": whole})


def _wrong_totals(claim: TableClaim) -> Iterator[NoSuchRound]:
    rules, totals = claim.rules, [entry.total for entry in claim.sides]
    jack_xeris = sum(entry.jack_xeris or 0 for entry in claim.sides)
    if 2 * jack_xeris > JACKS:
        yield NoSuchRound(Reason.TOO_MANY_JACK_XERIS, figures={"jack_xeris": jack_xeris})
    counted, whole, level = sum(filter(None, totals)), rules.round_points, rules.pack.points
    if None not in totals and not {counted - whole, counted - level} & xeri_sums(rules, True, True):
        figures = {"sum": counted, "whole": whole, "level": level}
        yield NoSuchRound(XeriReason.TOTALS_SUM_AMONG, figures=figures)


def _wrong_majority(claim: TableClaim) -> Iterator[NoSuchRound]:
    silent = [
        side._replace(most_cards=False, fewer_cards=False, split=False) for side in claim.sides
    ]
    if check(claim._replace(sides=tuple(silent))):
        yield NoSuchRound(XeriReason.MAJORITY_AMONG)


def _small_piles(claim: TableClaim) -> Iterator[NoSuchRound]:
    counts = [claim.cards(side) for side in range(len(claim.sides))]
    rest = claim.rules.pack.size - sum(filter(None, counts)) if counts.count(None) == 1 else None
    for side, entry in enumerate(claim.sides):
        cards = rest if counts[side] is None else counts[side]
        fewest = 2 * ((entry.xeris or 0) + (entry.jack_xeris or 0))
        if cards is not None and cards < fewest:
            yield NoSuchRound(Reason.SWEEPS_NEED_CARDS, side, {"fewest": fewest})
        if cards == 1:
            yield NoSuchRound(Reason.LONE_CARD, side)


def _seating(claim: TableClaim) -> Iterator[NoSuchRound]:
    if claim.dealer is not None and check(claim._replace(dealer=None)):
        yield NoSuchRound(XeriReason.OTHER_SEATING, claim.dealer)
