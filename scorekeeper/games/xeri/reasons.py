"""Words the reasons for refusing a round that belong to Xeri alone."""

from collections.abc import Mapping
from enum import Enum

from engine.xeri.claims import XeriReason
from scorekeeper.i18n import N_

REASONS: Mapping[Enum, str] = {
    XeriReason.TINY_PILE: N_(
        "No round ends this way: a side's first capture takes three cards or more, "
        "so {side} cannot have {cards}."
    ),
    XeriReason.XERIS_NEED_CARDS: N_(
        "No round ends this way: a xeri follows an earlier capture by the same side, "
        "so {side} needs at least {fewest} cards."
    ),
    XeriReason.XERIS_NEED_JACKS: N_(
        "No round ends this way: a Jack xeri takes two Jacks, and {side} has only {jacks}."
    ),
    XeriReason.XERIS_NEED_PAIRS: N_(
        "No round ends this way: each xeri takes a pair of one rank, "
        "and {side} has {xeris} but pairs for only {pairs}."
    ),
    XeriReason.NOTHING_TO_CAPTURE_WITH: N_(
        "No round ends this way: a side's first capture is never a xeri and takes a Jack "
        "or a pair, and {side} has neither to spare for it."
    ),
    XeriReason.TALLIES_SUM_AMONG: N_(
        "The entries make {count}, but the pack has {pack}. Count again."
    ),
    XeriReason.IN_NO_PILE: N_("Nobody lists {named}. Look for what is missing."),
    XeriReason.COUNTS_SUM_AMONG: N_(
        "The piles make {sum} cards, but the pack has {pack}. Count again."
    ),
    XeriReason.POINTS_SUM_AMONG: N_(
        "The piles make {sum} points, but the cards hold {pack}. Count again."
    ),
    XeriReason.TOTALS_SUM_AMONG: N_(
        "The totals make {sum}, but a round gives {whole} ({level} if nobody has most cards) "
        "plus any xeris. Count again."
    ),
    XeriReason.MAJORITY_AMONG: N_(
        "The counts of cards disagree: most cards means more than each of the others."
    ),
    XeriReason.OTHER_SEATING: N_(
        "No round ends this way when {side} deals and the players sit in the order of their names "
        "on the sheet. Check who dealt, and who sat where."
    ),
    XeriReason.NO_ORDER_AMONG: N_(
        "No round ends this way: no order of play gives the players these cards and xeris."
    ),
}
