"""Adds up a claim that is taken on trust, without the exact check."""

from engine.capture.claims import RoundClaim
from engine.capture.results import KnownResult
from engine.capture.rules import CLUBS


def unchecked_results(claim: RoundClaim) -> tuple[KnownResult, KnownResult]:
    """Return each side's own figures, with any gaps filled from the other side's entry.

    A total that cannot be worked out is ``None``.
    """
    return _side(claim, 0), _side(claim, 1)


def _side(claim: RoundClaim, side: int) -> KnownResult:
    rules, entry, other = claim.rules, claim.sides[side], claim.sides[1 - side]
    cards = _own_or_rest(_count(claim, side), _count(claim, 1 - side), rules.pack.size)
    points = _own_or_rest(claim.card_points(side), claim.card_points(1 - side), rules.pack.points)
    bonus = None if cards is None else rules.majority_bonus(cards)
    if entry.most_cards or (other.fewer_cards and cards is None):
        bonus = rules.most_cards
    elif cards is None and (other.most_cards or entry.fewer_cards):
        bonus = 0
    club_count = _own_or_rest(entry.clubs, other.clubs, CLUBS) or 0
    clubs = rules.most_clubs if entry.most_clubs or 2 * club_count > CLUBS else 0
    if entry.total is not None:
        return KnownResult(cards, points, entry.xeris, entry.jack_xeris, bonus, clubs, entry.total)
    xeris, jack_xeris = entry.xeris or 0, entry.jack_xeris or 0
    if claim.points_include_bonus:
        in_cards = entry.points
    elif points is None or (bonus is None and claim.card_points(side) is None):
        in_cards = None
    else:
        in_cards = points + (bonus or 0) + clubs
    total = None if in_cards is None else in_cards + rules.xeri_points(xeris, jack_xeris)
    return KnownResult(cards, points, xeris, jack_xeris, bonus, clubs, total)


def _count(claim: RoundClaim, side: int) -> int | None:
    entry = claim.sides[side]
    if entry.cards is not None:
        return entry.cards
    if (pile := claim.pile(side)).is_whole:
        return pile.fewest
    return claim.rules.pack.half if entry.split else None


def _own_or_rest(own: int | None, other: int | None, whole: int) -> int | None:
    return whole - other if own is None and other is not None and other <= whole else own
