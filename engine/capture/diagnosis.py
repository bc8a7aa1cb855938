"""Explains why no round fits a claim, in terms that a player can check against the cards.

Only the search decides whether a round is possible. The checks here explain its refusals, and are
tried from the simplest to the hardest.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from engine.capture.budget import Budget
from engine.capture.claims import RoundClaim
from engine.capture.piles import shared_range
from engine.capture.reasons import NoSuchRound, Reason
from engine.capture.results import ADVICE_STEPS, possible_results
from engine.capture.rules import CLUBS, JACKS, CaptureRules
from engine.cards import Suit


def diagnose(claim: RoundClaim) -> NoSuchRound:
    """Return the simplest reason why no round fits the claim."""
    checks = (
        _items_not_in_rules,
        _wrong_clubs,
        _wrong_tallies,
        _misplaced_cards,
        _more_than_the_pack,
        _wrong_sums,
        _wrong_totals,
        _too_many_xeris,
        _too_few_blanks,
        _points_out_of_reach,
        type(claim).faults_of_play,
        _wrong_dealer,
    )
    found = chain.from_iterable(rule(claim) for rule in checks)
    by_figures = claim.points_include_bonus or any(entry.total is not None for entry in claim.sides)
    return next(
        found, NoSuchRound(Reason.FIGURES_DISAGREE if by_figures else Reason.NO_ORDER_OF_PLAY)
    )


def _items_not_in_rules(claim: RoundClaim) -> Iterator[NoSuchRound]:
    rules = claim.rules
    for entry in claim.sides:
        if (entry.xeris or entry.jack_xeris) and not rules.has_xeris:
            yield NoSuchRound(Reason.NO_XERIS)
        if entry.jack_xeris and not rules.has_jack_xeris:
            yield NoSuchRound(Reason.NO_JACK_XERIS)
        if entry.most_clubs and not rules.most_clubs:
            yield NoSuchRound(Reason.NO_CLUB_BONUS)
    if all(entry.most_clubs for entry in claim.sides):
        yield NoSuchRound(Reason.BOTH_MOST_CLUBS)


def _wrong_clubs(claim: RoundClaim) -> Iterator[NoSuchRound]:
    counts = claim.club_counts()
    for count in counts:
        without_most = claim.sides[2 * count > CLUBS]
        if len(counts) > 1 or not 0 <= count <= CLUBS or without_most.most_clubs:
            yield NoSuchRound(Reason.CLUBS_DISAGREE)


def _wrong_tallies(claim: RoundClaim) -> Iterator[NoSuchRound]:
    piles = claim.pile(0), claim.pile(1)
    tallied = [(side, *each) for side in (0, 1) for each in piles[side].counts.items()]
    for side, ranks, count in tallied:
        figures = {"count": count, "pack": len(Suit) * len(ranks)}
        if count > figures["pack"]:
            yield NoSuchRound(Reason.MORE_OF_A_RANK_THAN_PACK, side, figures, ranks=ranks)
    for side, ranks, count in tallied:
        if not piles[side].count_range(ranks):
            yield NoSuchRound(Reason.TALLY_AGAINST_ITSELF, side, {"count": count}, ranks=ranks)
    for side, ranks, count in tallied:
        if not shared_range(piles[side], piles[1 - side], ranks):
            rest = len(Suit) * len(ranks) - count
            figures = {"count": count, "rest": rest}
            yield NoSuchRound(Reason.TALLIES_SUM, side, figures, ranks=ranks)


def _misplaced_cards(claim: RoundClaim) -> Iterator[NoSuchRound]:
    for side, entry in enumerate(claim.sides):
        if twice := [card for card, count in Counter(entry.listed).items() if count > 1]:
            yield NoSuchRound(Reason.LISTED_TWICE, side, cards=twice)
    if in_both := set(claim.sides[0].listed).intersection(claim.sides[1].listed):
        yield NoSuchRound(Reason.IN_BOTH_PILES, cards=sorted(in_both))
    if in_neither := claim.pile(0).ruled_out & claim.pile(1).ruled_out:
        yield NoSuchRound(Reason.IN_NEITHER_PILE, cards=sorted(in_neither))


def _more_than_the_pack(claim: RoundClaim) -> Iterator[NoSuchRound]:
    pack = claim.rules.pack
    for side, entry in enumerate(claim.sides):
        pile = claim.pile(side)
        listed = pile.fewest
        points = claim.card_points(side) or 0
        if entry.cards is not None and entry.cards > pack.size:
            figures = {"cards": entry.cards, "pack": pack.size}
            yield NoSuchRound(Reason.MORE_CARDS_THAN_PACK, side, figures)
        if points > pack.points:
            figures = {"points": points, "pack": pack.points}
            yield NoSuchRound(Reason.MORE_POINTS_THAN_PACK, side, figures)
        whole = pile.is_whole
        if entry.cards is not None and (entry.cards < listed or (whole and entry.cards > listed)):
            figures = {"cards": entry.cards, "listed": listed}
            yield NoSuchRound(Reason.COUNT_AGAINST_LIST, side, figures)
        if claim.card_points(side) is not None and points not in pile.points:
            yield NoSuchRound(
                Reason.POINTS_AGAINST_LIST, side, {"points": points, "listed": pile.points[0]}
            )


def _wrong_sums(claim: RoundClaim) -> Iterator[NoSuchRound]:
    pack = claim.rules.pack
    counts = [sizes[0] if len(sizes) == 1 else None for sizes in map(claim.sizes, (0, 1))]
    points = [claim.card_points(side) for side in (0, 1)]
    for reason, (first, second), whole in (
        (Reason.COUNTS_SUM, counts, pack.size),
        (Reason.POINTS_SUM, points, pack.points),
    ):
        if first is not None and second is not None and first + second != whole:
            figures = {"first": first, "second": second, "sum": first + second, "pack": whole}
            yield NoSuchRound(reason, figures=figures)
    if not claim.agreed_sizes(0):
        yield NoSuchRound(Reason.MAJORITY, figures={"most": pack.half + 1, "half": pack.half})
    if claim.points_include_bonus and claim.size(0) == pack.half:
        figures = {"sum": claim.rules.round_points, "pack": pack.points}
        yield NoSuchRound(Reason.BONUS_ON_SPLIT, figures=figures)


def _worth(claim: RoundClaim, side: int) -> int | None:
    ours, theirs = claim.card_points(side), claim.card_points(1 - side)
    return claim.rules.pack.points - theirs if ours is None and theirs is not None else ours


def _wrong_totals(claim: RoundClaim) -> Iterator[NoSuchRound]:
    rules = claim.rules
    for side, entry in enumerate(claim.sides):
        cards, points = claim.size(side), _worth(claim, side)
        if entry.total is None or cards is None or points is None or rules.most_clubs:
            continue
        items = rules.side_result(cards, points, entry.xeris or 0, entry.jack_xeris or 0).total
        if entry.total - items not in xeri_sums(
            rules, entry.xeris is None, entry.jack_xeris is None
        ):
            yield NoSuchRound(
                Reason.TOTAL_AGAINST_ITEMS, side, {"total": entry.total, "sum": items}
            )
    first, second = (entry.total for entry in claim.sides)
    if first is not None and second is not None:
        whole, level = rules.round_points, rules.round_points - rules.most_cards
        if not {first + second - whole, first + second - level} & xeri_sums(rules, True, True):
            figures = {"first": first, "second": second, "sum": first + second}
            yield NoSuchRound(Reason.TOTALS_SUM, figures=figures | {"whole": whole, "level": level})


def xeri_sums(rules: CaptureRules, plain: bool, by_jack: bool) -> set[int]:
    """Return what the plain xeris or the Jack xeris of a round, or both, can add up to."""
    counts = product(range(rules.pack.half * plain + 1), range(JACKS // 2 * by_jack + 1))
    return {rules.xeri_points(*each) for each in counts}


def _too_many_xeris(claim: RoundClaim) -> Iterator[NoSuchRound]:
    jack_xeris = sum(entry.jack_xeris or 0 for entry in claim.sides)
    if 2 * jack_xeris > JACKS:
        yield NoSuchRound(Reason.TOO_MANY_JACK_XERIS, figures={"jack_xeris": jack_xeris})
    xeris = [claim.xeris(side) for side in (0, 1)]
    if sum(claim.rules.fewest_cards(each) for each in xeris) > claim.rules.pack.size:
        yield NoSuchRound(Reason.TOO_MANY_XERIS, figures={"xeris": sum(xeris)})


def _too_few_blanks(claim: RoundClaim) -> Iterator[NoSuchRound]:
    for side in (0, 1):
        cards = claim.agreed_sizes(side)[0]
        room = min(claim.pile(side).most, claim.rules.pack.size - len(claim.held(1 - side)))
        if cards > room:
            yield NoSuchRound(Reason.TOO_FEW_BLANKS, side, {"cards": cards, "most": room})


def _points_out_of_reach(claim: RoundClaim) -> Iterator[NoSuchRound]:
    pack = claim.rules.pack
    for side in sorted((0, 1), key=lambda side: claim.card_points(side) is None):
        cards, points = claim.size(side), _worth(claim, side)
        if cards is None or points is None:
            continue
        fewest, most = pack.point_range(cards)
        if not fewest <= points <= most:
            figures = {"cards": cards, "points": points, "fewest": fewest, "most": most}
            yield NoSuchRound(Reason.POINTS_OUT_OF_REACH, side, figures)


def _wrong_dealer(claim: RoundClaim) -> Iterator[NoSuchRound]:
    if claim.dealer is not None and any(
        possible_results(replace(claim, dealer=None), Budget(ADVICE_STEPS))
    ):
        yield NoSuchRound(Reason.OTHER_DEALER, claim.dealer)
