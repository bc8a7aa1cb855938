"""Why no round fits an account, in terms a player can check against the cards.

The search alone decides. These rules only explain its refusals, the plainest first.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, product

from engine.cards import Card, Rank
from engine.errors import RuleError
from engine.xeri.claims import Account, possible_results
from engine.xeri.rules import JACKS, Rules
from engine.xeri.search import fewest_cards
from engine.xeri.splits import splits_of


class Flaw(Enum):
    NO_XERIS = auto()
    NO_JACK_XERIS = auto()
    NO_CLUB_BONUS = auto()
    BOTH_MOST_CLUBS = auto()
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


@dataclass(eq=False)
class NoSuchRound(RuleError):
    flaw: Flaw
    side: int = 0
    figures: dict[str, int] = field(default_factory=dict)
    cards: list[Card] = field(default_factory=list)


def diagnose(account: Account) -> NoSuchRound:
    """The plainest flaw of an account that no round fits."""
    rules_of_thumb = (
        _foreign_items,
        _misplaced_cards,
        _beyond_the_pack,
        _wrong_sums,
        _wrong_totals,
        _too_many_xeris,
        _too_few_blanks,
        _wrong_worth,
        _small_piles,
        _missing_captures,
        _wrong_dealer,
    )
    found = chain.from_iterable(rule(account) for rule in rules_of_thumb)
    by_sums = account.rules.capture_by_sums or account.points_include_bonus
    by_figures = by_sums or any(said.total is not None for said in account.said)
    return next(found, NoSuchRound(Flaw.FIGURES_DISAGREE if by_figures else Flaw.NO_ORDER_OF_PLAY))


def _foreign_items(account: Account) -> Iterator[NoSuchRound]:
    rules = account.rules
    for said in account.said:
        if (said.xeris or said.jack_xeris) and not rules.has_xeris:
            yield NoSuchRound(Flaw.NO_XERIS)
        if said.jack_xeris and not rules.has_jack_xeris:
            yield NoSuchRound(Flaw.NO_JACK_XERIS)
        if said.most_clubs and not rules.most_clubs:
            yield NoSuchRound(Flaw.NO_CLUB_BONUS)
    if all(said.most_clubs for said in account.said):
        yield NoSuchRound(Flaw.BOTH_MOST_CLUBS)


def _misplaced_cards(account: Account) -> Iterator[NoSuchRound]:
    for side, said in enumerate(account.said):
        if twice := [card for card, count in Counter(said.listed).items() if count > 1]:
            yield NoSuchRound(Flaw.LISTED_TWICE, side, cards=twice)
    if in_both := set(account.said[0].listed).intersection(account.said[1].listed):
        yield NoSuchRound(Flaw.IN_BOTH_PILES, cards=sorted(in_both))
    if in_neither := account.ruled_out(0) & account.ruled_out(1):
        yield NoSuchRound(Flaw.IN_NEITHER_PILE, cards=sorted(in_neither))


def _beyond_the_pack(account: Account) -> Iterator[NoSuchRound]:
    pack = account.rules.pack
    for side, said in enumerate(account.said):
        listed, worth = len(said.listed), pack.points_in(said.listed)
        points = account.card_points(side) or 0
        if said.cards is not None and said.cards > pack.size:
            figures = {"cards": said.cards, "pack": pack.size}
            yield NoSuchRound(Flaw.MORE_CARDS_THAN_PACK, side, figures)
        if points > pack.points:
            figures = {"points": points, "pack": pack.points}
            yield NoSuchRound(Flaw.MORE_POINTS_THAN_PACK, side, figures)
        whole = account.lists_whole_pile(side)
        if said.cards is not None and (said.cards < listed or (whole and said.cards > listed)):
            figures = {"cards": said.cards, "listed": listed}
            yield NoSuchRound(Flaw.COUNT_AGAINST_LIST, side, figures)
        if listed and points != worth:
            yield NoSuchRound(Flaw.POINTS_AGAINST_LIST, side, {"points": points, "listed": worth})


def _wrong_sums(account: Account) -> Iterator[NoSuchRound]:
    pack = account.rules.pack
    counts = [sizes[0] if len(sizes) == 1 else None for sizes in map(account.sizes, (0, 1))]
    points = [account.card_points(side) for side in (0, 1)]
    for flaw, (first, second), whole in (
        (Flaw.COUNTS_SUM, counts, pack.size),
        (Flaw.POINTS_SUM, points, pack.points),
    ):
        if first is not None and second is not None and first + second != whole:
            figures = {"first": first, "second": second, "sum": first + second, "pack": whole}
            yield NoSuchRound(flaw, figures=figures)
    if not account.agreed_sizes(0):
        yield NoSuchRound(Flaw.MAJORITY, figures={"most": pack.half + 1, "half": pack.half})
    if account.points_include_bonus and _size(account, 0) == pack.half:
        figures = {"sum": account.rules.round_points, "pack": pack.points}
        yield NoSuchRound(Flaw.BONUS_ON_SPLIT, figures=figures)


def _size(account: Account, side: int) -> int | None:
    sizes = account.agreed_sizes(side)
    return sizes[0] if len(sizes) == 1 else None


def _worth(account: Account, side: int) -> int | None:
    ours, theirs = account.card_points(side), account.card_points(1 - side)
    return account.rules.pack.points - theirs if ours is None and theirs is not None else ours


def _wrong_totals(account: Account) -> Iterator[NoSuchRound]:
    rules = account.rules
    for side, said in enumerate(account.said):
        cards, points = _size(account, side), _worth(account, side)
        if said.total is None or cards is None or points is None or rules.most_clubs:
            continue
        items = rules.take(cards, points, said.xeris or 0, said.jack_xeris or 0).total
        if said.total - items not in _xeri_sums(rules, said.xeris is None, said.jack_xeris is None):
            yield NoSuchRound(Flaw.TOTAL_AGAINST_ITEMS, side, {"total": said.total, "sum": items})
    first, second = (said.total for said in account.said)
    if first is not None and second is not None:
        whole, level = rules.round_points, rules.round_points - rules.most_cards
        if not {first + second - whole, first + second - level} & _xeri_sums(rules, True, True):
            figures = {"first": first, "second": second, "sum": first + second}
            yield NoSuchRound(Flaw.TOTALS_SUM, figures=figures | {"whole": whole, "level": level})


def _xeri_sums(rules: Rules, plain: bool, by_jack: bool) -> set[int]:
    counts = product(range(rules.pack.half * plain + 1), range(JACKS // 2 * by_jack + 1))
    return {rules.xeri_points(*each) for each in counts}


def _xeris(account: Account, side: int) -> int:
    return (account.said[side].xeris or 0) + (account.said[side].jack_xeris or 0)


def _too_many_xeris(account: Account) -> Iterator[NoSuchRound]:
    jack_xeris = sum(said.jack_xeris or 0 for said in account.said)
    if 2 * jack_xeris > JACKS:
        yield NoSuchRound(Flaw.TOO_MANY_JACK_XERIS, figures={"jack_xeris": jack_xeris})
    xeris = [_xeris(account, side) for side in (0, 1)]
    if sum(fewest_cards(account.rules, each) for each in xeris) > account.rules.pack.size:
        yield NoSuchRound(Flaw.TOO_MANY_XERIS, figures={"xeris": sum(xeris)})


def _too_few_blanks(account: Account) -> Iterator[NoSuchRound]:
    for side in (0, 1):
        cards = account.agreed_sizes(side)[0]
        room = account.rules.pack.size - len(account.held(1 - side))
        if cards > room:
            yield NoSuchRound(Flaw.TOO_FEW_BLANKS, side, {"cards": cards, "most": room})


def _wrong_worth(account: Account) -> Iterator[NoSuchRound]:
    pack = account.rules.pack
    for side in sorted((0, 1), key=lambda side: account.card_points(side) is None):
        cards, points = _size(account, side), _worth(account, side)
        if cards is None or points is None:
            continue
        fewest, most = splits_of(pack, frozenset(), frozenset()).point_range(cards) or (0, 0)
        if not fewest <= points <= most:
            figures = {"cards": cards, "points": points, "fewest": fewest, "most": most}
            yield NoSuchRound(Flaw.POINTS_OUT_OF_REACH, side, figures)


def _small_piles(account: Account) -> Iterator[NoSuchRound]:
    by_sums = account.rules.capture_by_sums
    for side in (0, 1):
        most, xeris = account.agreed_sizes(side)[-1], _xeris(account, side)
        fewest = fewest_cards(account.rules, xeris)
        if most < fewest:
            flaw = Flaw.SWEEPS_NEED_CARDS if by_sums else Flaw.XERIS_NEED_CARDS
            yield NoSuchRound(flaw, side, {"fewest": fewest})
        if _size(account, side) in (1, 2) and not by_sums:
            yield NoSuchRound(Flaw.TINY_PILE, side, {"cards": most})


def _missing_captures(account: Account) -> Iterator[NoSuchRound]:
    rules = account.rules
    for side, said in enumerate(() if rules.capture_by_sums else account.said):
        pile = account.held(side)
        if pile and len(pile) == _size(account, side):
            counts = Counter(card.rank for card in pile)
        else:
            counts = Counter(card.rank for card in rules.pack.cards - account.held(1 - side))
        jacks, xeris = counts.pop(Rank.JACK, 0), said.xeris or 0
        pairs = sum(count // 2 for count in counts.values())
        spare_jacks = jacks - 2 * (said.jack_xeris or 0)
        if spare_jacks < 0:
            yield NoSuchRound(Flaw.XERIS_NEED_JACKS, side, {"jacks": jacks})
        if pairs + (spare_jacks if rules.jack_on_any_xeri else 0) < xeris:
            yield NoSuchRound(Flaw.XERIS_NEED_PAIRS, side, {"xeris": xeris, "pairs": pairs})
        if pile and pairs + spare_jacks <= xeris:
            yield NoSuchRound(Flaw.NOTHING_TO_CAPTURE_WITH, side)


def _wrong_dealer(account: Account) -> Iterator[NoSuchRound]:
    if account.dealer is not None and any(possible_results(account._replace(dealer=None))):
        yield NoSuchRound(Flaw.OTHER_DEALER, account.dealer)
