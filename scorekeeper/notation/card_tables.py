"""Reads a rule file's table whose keys are ranks or cards, such as ``[points]``."""

from collections.abc import Callable
from typing import TypeVar

from engine.cards import CARD_BY_CODE, PACK, RANK_BY_CODE, Card, Rank
from scorekeeper.errors import Refusal
from scorekeeper.i18n import _
from scorekeeper.notation.cards import read_cards
from scorekeeper.notation.settings import Settings

_Value = TypeVar("_Value")


def by_card(table: Settings, read: Callable[[Settings, str], _Value]) -> dict[Card, _Value]:
    """Return the value for each card that the table covers. A card overrides its rank."""
    given = {_rank_or_card(table, key): read(table, key) for key in table}
    by_rank = {card: given[card.rank] for card in PACK if card.rank in given}
    return by_rank | {card: given[card] for card in PACK if card in given}


def _rank_or_card(table: Settings, key: str) -> Card | Rank:
    if known := CARD_BY_CODE.get(key.upper()) or RANK_BY_CODE.get(key.upper()):
        return known
    try:
        (card,) = read_cards(key)
    except (Refusal, ValueError):
        raise table.unknown_key(key, [*RANK_BY_CODE, *CARD_BY_CODE]).followed_by(
            _("A key there is a rank, such as K or 10, or a card, such as 10D."),
            _("Any other key goes above the first [table]."),
        ) from None
    return card
