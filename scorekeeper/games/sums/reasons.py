"""Words the reasons for refusing a round that belong to Diloti and Kontsina."""

from collections.abc import Mapping
from enum import Enum

from engine.sums.claims import SumReason
from scorekeeper.i18n import N_

REASONS: Mapping[Enum, str] = {
    SumReason.ODD_FACES: N_(
        "No round ends this way: a face card can only be captured by another of its rank, "
        "so {side} cannot have {count}."
    ),
    SumReason.NOT_CAPTURES: N_(
        "No round ends this way: a card takes its own rank or cards that add up to it, and only "
        "the last side to capture gets what is left. {side} cannot have won such a pile."
    ),
    SumReason.XERIS_NEED_CAPTURES: N_(
        "No round ends this way: each xeri is a capture of its own that clears the table, "
        "and no order of play gives {side} {xeris} with such a pile."
    ),
}
