"""Explains why no round fits a claim, in terms that a player can check against the cards.

Only the search decides whether a round is possible. The checks here explain its refusals, and are
tried from the simplest to the hardest.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, product

from engine.cards import Card, Rank, Suit
from engine.errors import RuleError
from engine.xeri.claims import RoundClaim, possible_results
from engine.xeri.piles import Ranks, rank_counts, shared_range
from engine.xeri.rules import CLUBS, JACKS, Rules
from engine.xeri.search import fewest_cards
from engine.xeri.splits import splits_of


class Reason(Enum):
    NO_XERIS = auto()
    NO_JACK_XERIS = auto()
    NO_CLUB_BONUS = auto()
    BOTH_MOST_CLUBS = auto()
    CLUBS_DISAGREE = auto()
    MORE_OF_A_RANK_THAN_PACK = auto()
    TALLY_AGAINST_ITSELF = auto()
    TALLIES_SUM = auto()
    LISTED_TWICE = auto()
    IN_BOTH_PILES = auto()
    IN_NEITHER_PILE = auto()
    MORE_CARDS_THAN_PACK = auto()
    MORE_POINTS_THAN_PACK = auto()
    COUNT_AGAINST_LIST = auto()
    POINTS_AGAINST_LIST = auto()
    COUNTS_SUM = auto()
    POINTS_SUM = auto()
    MAJORITY = auto()
    BONUS_ON_SPLIT = auto()
    TOTAL_AGAINST_ITEMS = auto()
    TOTALS_SUM = auto()
    TOO_MANY_JACK_XERIS = auto()
    TOO_MANY_XERIS = auto()
    TOO_FEW_BLANKS = auto()
    POINTS_OUT_OF_REACH = auto()
    TINY_PILE = auto()
    XERIS_NEED_CARDS = auto()
    SWEEPS_NEED_CARDS = auto()
    XERIS_NEED_JACKS = auto()
    XERIS_NEED_PAIRS = auto()
    NOTHING_TO_CAPTURE_WITH = auto()
    OTHER_DEALER = auto()
    FIGURES_DISAGREE = auto()
    NO_ORDER_OF_PLAY = auto()
    # The rest arise only among three or four sides.
    TALLIES_SUM_AMONG = auto()
    IN_NO_PILE = auto()
    COUNTS_SUM_AMONG = auto()
    POINTS_SUM_AMONG = auto()
    TOTALS_SUM_AMONG = auto()
    MAJORITY_AMONG = auto()
    LONE_CARD = auto()
    OTHER_SEATING = auto()
    NO_ORDER_AMONG = auto()


@dataclass(eq=False)
class NoSuchRound(RuleError):
    reason: Reason
    side: int = 0
    figures: dict[str, int] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)
    ranks: Ranks = ()
    """The rank, or the faces, whose count is at fault."""
    other: int | None = None
    """The second side at fault, where there are more than two."""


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
        _small_piles,
        _missing_captures,
        _wrong_dealer,
    )
    found = chain.from_iterable(rule(claim) for rule in checks)
    by_sums = claim.rules.capture_by_sums or claim.points_include_bonus
    by_figures = by_sums or any(entry.total is not None for entry in claim.sides)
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
    if claim.points_include_bonus and _size(claim, 0) == pack.half:
        figures = {"sum": claim.rules.round_points, "pack": pack.points}
        yield NoSuchRound(Reason.BONUS_ON_SPLIT, figures=figures)


def _size(claim: RoundClaim, side: int) -> int | None:
    sizes = claim.agreed_sizes(side)
    return sizes[0] if len(sizes) == 1 else None


def _worth(claim: RoundClaim, side: int) -> int | None:
    ours, theirs = claim.card_points(side), claim.card_points(1 - side)
    return claim.rules.pack.points - theirs if ours is None and theirs is not None else ours


def _wrong_totals(claim: RoundClaim) -> Iterator[NoSuchRound]:
    rules = claim.rules
    for side, entry in enumerate(claim.sides):
        cards, points = _size(claim, side), _worth(claim, side)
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


def xeri_sums(rules: Rules, plain: bool, by_jack: bool) -> set[int]:
    """Return what the plain xeris or the Jack xeris of a round, or both, can add up to."""
    counts = product(range(rules.pack.half * plain + 1), range(JACKS // 2 * by_jack + 1))
    return {rules.xeri_points(*each) for each in counts}


def _xeris(claim: RoundClaim, side: int) -> int:
    return (claim.sides[side].xeris or 0) + (claim.sides[side].jack_xeris or 0)


def _too_many_xeris(claim: RoundClaim) -> Iterator[NoSuchRound]:
    jack_xeris = sum(entry.jack_xeris or 0 for entry in claim.sides)
    if 2 * jack_xeris > JACKS:
        yield NoSuchRound(Reason.TOO_MANY_JACK_XERIS, figures={"jack_xeris": jack_xeris})
    xeris = [_xeris(claim, side) for side in (0, 1)]
    if sum(fewest_cards(claim.rules, each) for each in xeris) > claim.rules.pack.size:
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
        cards, points = _size(claim, side), _worth(claim, side)
        if cards is None or points is None:
            continue
        fewest, most = splits_of(pack, frozenset(), frozenset()).point_range(cards) or (0, 0)
        if not fewest <= points <= most:
            figures = {"cards": cards, "points": points, "fewest": fewest, "most": most}
            yield NoSuchRound(Reason.POINTS_OUT_OF_REACH, side, figures)


def _small_piles(claim: RoundClaim) -> Iterator[NoSuchRound]:
    by_sums = claim.rules.capture_by_sums
    for side in (0, 1):
        most, xeris = claim.agreed_sizes(side)[-1], _xeris(claim, side)
        fewest = fewest_cards(claim.rules, xeris)
        if most < fewest:
            reason = Reason.SWEEPS_NEED_CARDS if by_sums else Reason.XERIS_NEED_CARDS
            yield NoSuchRound(reason, side, {"fewest": fewest})
        if _size(claim, side) in (1, 2) and not by_sums:
            yield NoSuchRound(Reason.TINY_PILE, side, {"cards": most})


def _missing_captures(claim: RoundClaim) -> Iterator[NoSuchRound]:
    rules = claim.rules
    for side, entry in enumerate(() if rules.capture_by_sums else claim.sides):
        pile = claim.held(side)
        if pile and len(pile) == _size(claim, side):
            counts = Counter(card.rank for card in pile)
        else:
            counts = Counter(card.rank for card in rules.pack.cards - claim.held(1 - side))
        tallies = [dict(each) for each in rank_counts(claim.pile(side), claim.pile(1 - side))]
        for rank in tallies[0] if tallies else ():
            counts[rank] = min(counts[rank], max(tally[rank] for tally in tallies))
        jacks, xeris = counts.pop(Rank.JACK, 0), entry.xeris or 0
        pairs = sum(count // 2 for count in counts.values())
        spare_jacks = jacks - 2 * (entry.jack_xeris or 0)
        if spare_jacks < 0:
            yield NoSuchRound(Reason.XERIS_NEED_JACKS, side, {"jacks": jacks})
        if pairs + (spare_jacks if rules.jack_on_any_xeri else 0) < xeris:
            yield NoSuchRound(Reason.XERIS_NEED_PAIRS, side, {"xeris": xeris, "pairs": pairs})
        if (pile or claim.pile(side).fewest) and pairs + spare_jacks <= xeris:
            yield NoSuchRound(Reason.NOTHING_TO_CAPTURE_WITH, side)


def _wrong_dealer(claim: RoundClaim) -> Iterator[NoSuchRound]:
    if claim.dealer is not None and any(possible_results(claim._replace(dealer=None))):
        yield NoSuchRound(Reason.OTHER_DEALER, claim.dealer)
