"""Puts what two sides say they took in a round of Xeri to the search, and explains a refusal."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from engine.capture.budget import Budget
from engine.capture.claims import RoundClaim
from engine.capture.piles import rank_counts
from engine.capture.reasons import NoSuchRound
from engine.capture.rules import Result
from engine.cards import Rank
from engine.xeri.rules import Rules
from engine.xeri.search import is_possible
from engine.xeri.splits import Splits, splits_of


class XeriReason(Enum):
    TINY_PILE = auto()
    XERIS_NEED_CARDS = auto()
    XERIS_NEED_JACKS = auto()
    XERIS_NEED_PAIRS = auto()
    NOTHING_TO_CAPTURE_WITH = auto()
    # The rest arise only among three or four sides.
    TALLIES_SUM_AMONG = auto()
    IN_NO_PILE = auto()
    COUNTS_SUM_AMONG = auto()
    POINTS_SUM_AMONG = auto()
    TOTALS_SUM_AMONG = auto()
    MAJORITY_AMONG = auto()
    OTHER_SEATING = auto()
    NO_ORDER_AMONG = auto()


@dataclass(frozen=True)
class XeriClaim(RoundClaim):
    rules: Rules

    @property
    def search_rules(self) -> Rules:
        """The rules to search under.

        With four players the shown bottom card rules out no result, because a partner can help.
        """
        return self.rules if self.seats == 2 else self.rules._replace(show_bottom_card=False)

    def splits(self) -> list[Splits]:
        """Return the ways to share the pack, with one item for each way to share the faces."""
        held, lacked = self.held(0), self.held(1)
        return [
            splits_of(self.rules.pack, held, lacked, counts)
            for counts in rank_counts(self.pile(0), self.pile(1))
        ]

    def judge(self, budget: Budget) -> Callable[[Result], bool]:
        """Return the exact check, which is always quick and so spends none of the budget."""
        rules, splits = self.search_rules, self.splits()
        return lambda result: any(is_possible(rules, each, result, self.dealer) for each in splits)

    def faults_of_play(self) -> Iterator[NoSuchRound]:
        yield from _small_piles(self)
        yield from _missing_captures(self)


def _small_piles(claim: XeriClaim) -> Iterator[NoSuchRound]:
    for side in (0, 1):
        most, fewest = claim.agreed_sizes(side)[-1], claim.rules.fewest_cards(claim.xeris(side))
        if most < fewest:
            yield NoSuchRound(XeriReason.XERIS_NEED_CARDS, side, {"fewest": fewest})
        if claim.size(side) in (1, 2):
            yield NoSuchRound(XeriReason.TINY_PILE, side, {"cards": most})


def _missing_captures(claim: XeriClaim) -> Iterator[NoSuchRound]:
    rules = claim.rules
    for side, entry in enumerate(claim.sides):
        pile = claim.held(side)
        if pile and len(pile) == claim.size(side):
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
            yield NoSuchRound(XeriReason.XERIS_NEED_JACKS, side, {"jacks": jacks})
        if pairs + (spare_jacks if rules.jack_on_any_xeri else 0) < xeris:
            yield NoSuchRound(XeriReason.XERIS_NEED_PAIRS, side, {"xeris": xeris, "pairs": pairs})
        if (pile or claim.pile(side).fewest) and pairs + spare_jacks <= xeris:
            yield NoSuchRound(XeriReason.NOTHING_TO_CAPTURE_WITH, side)
